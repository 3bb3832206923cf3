// The people with an id or an old id, or whom a mention or an ORCID iD refers to, and whether the id is
// retired. $id, $orcid: text.
RETURN COLLECT {
    MATCH (person:Person {id: $id}) RETURN person.id AS id
    UNION
    MATCH (:FormerId {id: $id})-[:BECAME]->(person) RETURN person.id AS id
    UNION
    MATCH (:Mention {id: $id})-[:REFERS_TO]->(person) RETURN person.id AS id
    UNION
    MATCH (:Mention {orcid: $orcid})-[:REFERS_TO]->(person) RETURN person.id AS id
  } AS people,
  EXISTS { (:FormerId {id: $id}) } AS former
