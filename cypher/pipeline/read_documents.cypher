// Every document as JSON, in one row. One that is just its one record holds no copy of it. No parameters.
MATCH (document:Document)
RETURN collect(coalesce(document.data, [(record:Record)-[:DESCRIBES]->(document) | record.data][0])) AS data,
  collect(document.revision) AS revisions
