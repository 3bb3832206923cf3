// Writes what a decision changes. $people: a list of properties. $moves: a list of [mention, person, confidence].
// $cut, $made: SAME_AS, each as [mention, antecedent, method, probability, evidence, stake].
CALL () {
  UNWIND $people AS properties
  MERGE (person:Person {id: properties.id})
  SET person += properties
}
CALL () {
  UNWIND $moves AS move
  MATCH (mention:Mention {id: move[0]})-[reference:REFERS_TO]->()
  MATCH (person:Person {id: move[1]})
  DELETE reference
  CREATE (mention)-[:REFERS_TO {confidence: move[2]}]->(person)
}
CALL () {
  UNWIND $cut AS row
  MATCH (:Mention {id: row[0]})-[link:SAME_AS]->(antecedent) WHERE antecedent.id = row[1]
  DELETE link
}
CALL () {
  UNWIND $made AS row
  MATCH (mention:Mention {id: row[0]})
  MATCH (antecedent:Mention {id: row[1]})
  CREATE (mention)-[:SAME_AS {method: row[2], probability: row[3], evidence: row[4], stake: row[5]}]->(antecedent)
}
