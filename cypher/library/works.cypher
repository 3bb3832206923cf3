// Each person's works, the newest first.
// $who: list of person ids
UNWIND range(0, size($who) - 1) AS place
MATCH (person:Person {id: $who[place]})<-[reference:REFERS_TO]-(mention)-[:APPEARS_IN]->(document)
OPTIONAL MATCH (document)-[:PUBLISHED_IN]->(venue)
RETURN person.id AS person, person.name AS person_name, document.year AS year,
  coalesce(document.title, document.text) AS title, venue.name AS venue, document.doi AS doi,
  document.id AS document_id, mention.position AS position, reference.confidence AS confidence
ORDER BY place, year IS NULL, year DESC, document_id, position
