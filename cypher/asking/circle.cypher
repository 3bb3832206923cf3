// A person's most frequent coauthors, each with their usual community and the works that the two share.
// $person: an id. $limit: how many.
MATCH (person:Person {id: $person})<-[:REFERS_TO]-()-[:APPEARS_IN]->(document)<-[:APPEARS_IN]-()-[:REFERS_TO]->(coauthor)
WHERE coauthor <> person
WITH coauthor, collect(DISTINCT document.id) AS documents
ORDER BY size(documents) DESC, coauthor.mentions DESC, coauthor.id LIMIT $limit
CALL (coauthor) {
  MATCH (coauthor)<-[:REFERS_TO]-(mention)
  WITH mention.community AS community, count(*) AS times
  RETURN community ORDER BY times DESC, community LIMIT 1
}
RETURN coauthor.id AS person, coauthor.name AS name, documents, community
