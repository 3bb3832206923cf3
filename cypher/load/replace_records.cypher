// Changes which records stand behind documents that are themselves unchanged.
// $documents: a list of {id, data, records}. $revision: the graph's, as of this write.
UNWIND $documents AS row
MATCH (document:Document {id: row.id})
SET document.data = row.data, document.recorded = $revision
WITH row, document
CALL (document) {
  MATCH (record:Record)-[:DESCRIBES]->(document)
  DETACH DELETE record
}
CALL (document) {
  MATCH (:Document)-[citation:CITES]->(document)
  DELETE citation
}
FOREACH (properties IN row.records | CREATE (record:Record)-[:DESCRIBES]->(document) SET record = properties)
