// Keeps people whole after they lost a mention, until the next resolve looks at them again. $ids: a list.
// Their mentions are joined in a row, and the id of a person with none left is retired.
MATCH (person:Person) WHERE person.id IN $ids
WITH person, COLLECT { MATCH (mention:Mention)-[:REFERS_TO]->(person) RETURN mention ORDER BY mention.id } AS mentions
SET person.stale = true, person.mentions = size(mentions)
WITH person, mentions
CALL (mentions) {
  UNWIND mentions AS mention
  MATCH (mention)-[link:SAME_AS]->()
  DELETE link
}
CALL (mentions) {
  UNWIND range(1, size(mentions) - 1) AS i
  WITH mentions[i] AS mention, mentions[i - 1] AS antecedent
  CREATE (mention)-[:SAME_AS {method: 'kept'}]->(antecedent)
}
WITH person WHERE size(mentions) = 0
CREATE (:FormerId {id: person.id})
DETACH DELETE person
