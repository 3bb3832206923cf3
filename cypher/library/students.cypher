// Who heard from each narrator: the name before in a chain.
// $who: list of person ids
MATCH (person:Person)<-[:REFERS_TO]-(mention)-[:APPEARS_IN]->(chain {kind: 'chain'}),
  (mention)<-[:CO_OCCURS]-(neighbour)-[:REFERS_TO]->(student)
WHERE person.id IN $who AND neighbour.position = mention.position - 1
WITH person, student, count(DISTINCT chain) AS chains
RETURN person.id AS person, student.id AS student, student.name AS name, chains
ORDER BY person, chains DESC, name, student
