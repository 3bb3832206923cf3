// Where each person worked, and when.
// $who: list of person ids
MATCH (person:Person)<-[:REFERS_TO]-(mention)-[:APPEARS_IN]->(document)
WHERE person.id IN $who AND mention.affiliation IS NOT NULL
RETURN person.id AS person, mention.affiliation AS affiliation, count(*) AS works,
  min(document.year) AS first_year, max(document.year) AS last_year
ORDER BY person, first_year, works DESC, affiliation
