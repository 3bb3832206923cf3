// What references may call the documents whose records changed after a revision, in one row. $since: it.
MATCH (record:Record)-[:DESCRIBES]->(document:Document) WHERE coalesce(document.recorded, document.revision) > $since
UNWIND [record.id, record.doi, 'pmid:' + record.pmid, record.source_id] AS name
RETURN collect(DISTINCT name) AS names
