// The communities that each person's mentions are in, and when.
// $who: list of person ids
MATCH (person:Person)<-[:REFERS_TO]-(mention)-[:APPEARS_IN]->(document)
WHERE person.id IN $who AND mention.community IS NOT NULL
RETURN person.id AS person, mention.community AS community, count(*) AS works,
  min(document.year) AS first_year, max(document.year) AS last_year
ORDER BY person, works DESC, community
