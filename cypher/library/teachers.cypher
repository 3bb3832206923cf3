// Whom each narrator heard from: the next name in a chain.
// $who: list of person ids
MATCH (person:Person)<-[:REFERS_TO]-(mention)-[:APPEARS_IN]->(chain {kind: 'chain'}),
  (mention)-[:CO_OCCURS]->(neighbour)-[:REFERS_TO]->(teacher)
WHERE person.id IN $who AND neighbour.position = mention.position + 1
WITH person, teacher, count(DISTINCT chain) AS chains
RETURN person.id AS person, teacher.id AS teacher, teacher.name AS name, chains
ORDER BY person, chains DESC, name, teacher
