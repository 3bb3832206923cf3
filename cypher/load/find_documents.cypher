// The stored documents with a record under any of these keys, each with all of its records.
// $id, $doi, $pmid, $title: lists of keys. $document: a list of documents' own ids.
CALL () {
  MATCH (record:Record) WHERE record.id IN $id RETURN record
  UNION MATCH (record:Record)-[:DESCRIBES]->(document:Document) WHERE document.id IN $document RETURN record
  UNION MATCH (record:Record) WHERE record.doi IN $doi RETURN record
  UNION MATCH (record:Record) WHERE record.pmid IN $pmid RETURN record
  UNION MATCH (record:Record) WHERE record.title IN $title RETURN record
}
MATCH (record)-[:DESCRIBES]->(document:Document)
WITH DISTINCT document
RETURN document.id AS id, document.data AS data,
  [(record:Record)-[:DESCRIBES]->(document) | [record.source, record.data, record.loaded]] AS records
