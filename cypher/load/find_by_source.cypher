// The ids of the documents with a record from one of these files, in one row. $sources: a list.
MATCH (record:Record)-[:DESCRIBES]->(document:Document) WHERE record.source IN $sources
WITH DISTINCT document.id AS id ORDER BY id
RETURN collect(id) AS ids
