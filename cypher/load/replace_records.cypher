// Changes which records stand behind documents that are themselves unchanged.
// $documents: a list of {id, data, records}.
UNWIND $documents AS row
MATCH (document:Document {id: row.id})
SET document.data = row.data
WITH row, document
CALL (document) {
  MATCH (record:Record)-[:DESCRIBES]->(document)
  DETACH DELETE record
}
FOREACH (properties IN row.records | CREATE (record:Record)-[:DESCRIBES]->(document) SET record = properties)
