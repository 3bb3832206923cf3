// The person that each of these leads to, or null if it is retired or unresolved. An unknown one has no row.
// $ids: people's ids, former ids and mentions' ids.
UNWIND $ids AS id
CALL (id) {
  MATCH (person:Person {id: id}) RETURN person, 'person' AS kind
  UNION ALL
  MATCH (former:FormerId {id: id}) OPTIONAL MATCH (former)-[:BECAME]->(person:Person) RETURN person, 'former' AS kind
  UNION ALL
  MATCH (mention:Mention {id: id}) OPTIONAL MATCH (mention)-[:REFERS_TO]->(person:Person) RETURN person, 'mention' AS kind
}
RETURN id, kind, person.id AS person
