// Writes the CITES that are missing. A reference may name a document that was loaded later.
// $since: the revision up to which they are written. $names: what references may call the documents since.
MATCH (document:Document) WHERE document.references IS NOT NULL
UNWIND document.references AS reference
WITH document, reference WHERE reference IN $names OR 0 < $since < document.revision
CALL (reference) {
  WITH reference WHERE reference STARTS WITH '10.' MATCH (record:Record {doi: reference}) RETURN record
  UNION ALL
  WITH reference WHERE reference STARTS WITH 'pmid:' MATCH (record:Record {pmid: substring(reference, 5)}) RETURN record
  UNION ALL
  WITH reference WHERE NOT reference STARTS WITH '10.'
  MATCH (record:Record) WHERE record.id = reference OR record.source_id = reference RETURN record
}
MATCH (record)-[:DESCRIBES]->(cited:Document) WHERE cited <> document
WITH DISTINCT document, cited
MERGE (document)-[:CITES]->(cited)
