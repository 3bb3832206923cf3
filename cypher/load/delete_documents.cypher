// Deletes documents with their records and mentions, and any venue left empty. $ids: a list.
// Returns whom each of the mentions referred to.
MATCH (document:Document) WHERE document.id IN $ids
WITH document,
  [(document)<-[:APPEARS_IN]-(mention:Mention)-[:REFERS_TO]->(person:Person) | [mention.id, person.id]] AS referred,
  [(document)<-[:APPEARS_IN|DESCRIBES]-(part:Mention|Record) | part] AS parts,
  [(document)-[:PUBLISHED_IN]->(venue:Venue) | venue][0] AS venue
FOREACH (node IN parts + document | DETACH DELETE node)
WITH venue, collect(referred) AS lists
CALL (venue) {
  WITH venue WHERE venue IS NOT NULL AND NOT EXISTS { (venue)--() }
  DELETE venue
}
UNWIND lists AS referred
UNWIND referred AS pair
RETURN pair[0] AS mention, pair[1] AS person
