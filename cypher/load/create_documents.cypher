// Writes documents with their records, mentions and CO_OCCURS. $revision: the graph's, as of this write.
// $documents: a list of [properties, venue, records, mentions, pairs], where `pairs` is a place in $pairs,
// which lists for each length of byline the places of the mentions that CO_OCCURS joins.
UNWIND $documents AS row
CREATE (document:Document)
SET document = row[0], document.revision = $revision
FOREACH (properties IN row[2] | CREATE (record:Record)-[:DESCRIBES]->(document) SET record = properties)
WITH row, document
CALL (row, document) {
  MATCH (venue:Venue {name: row[1]})
  CREATE (document)-[:PUBLISHED_IN]->(venue)
}
CALL (row, document) {
  UNWIND row[3] AS properties
  CREATE (mention:Mention)-[:APPEARS_IN]->(document)
  SET mention = properties
  WITH row, collect(mention) AS byline
  UNWIND $pairs[row[4]] AS pair
  WITH byline[pair[0]] AS earlier, byline[pair[1]] AS later
  CREATE (earlier)-[:CO_OCCURS]->(later)
}
