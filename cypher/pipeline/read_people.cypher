// Every person, and whom each resolved mention refers to, in one row. No parameters.
CALL () {
  MATCH (person:Person)
  RETURN collect(id(person)) AS nodes, collect(person.id) AS ids, collect(person.name) AS names,
    collect(person.stale IS NOT NULL) AS stale
}
CALL () {
  MATCH (mention)-[reference:REFERS_TO]->(person)
  RETURN collect(id(mention)) AS mentions, collect(id(person)) AS people,
    collect(coalesce(reference.confidence, -1.0)) AS confidence
}
RETURN nodes, ids, names, stale, mentions, people, confidence
