// Makes former ids people again. The ids that had led to them lead to them once more. $ids: a list.
MATCH (former:FormerId) WHERE former.id IN $ids
CREATE (person:Person {id: former.id})
WITH former, person
CALL (former, person) {
  MATCH (former)-[:BECAME]->(:Person)<-[became:BECAME]-(earlier:FormerId)
  WHERE former.id IN earlier.through AND NOT earlier.id IN $ids
  DELETE became
  CREATE (earlier)-[:BECAME]->(person)
  SET earlier.through = earlier.through[..[i IN range(0, size(earlier.through)) WHERE earlier.through[i] = former.id][0]]
}
DETACH DELETE former
