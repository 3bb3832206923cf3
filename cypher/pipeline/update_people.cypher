// Rewrites people who keep their ids. $people: a list of [properties, internal ids of the mentions that
// are to refer to them, their confidences].
UNWIND $people AS row
MATCH (person:Person {id: row[0].id})
SET person += row[0]
REMOVE person.stale
WITH row, person
UNWIND range(0, size(row[1]) - 1) AS i
MATCH (mention) WHERE id(mention) = row[1][i]
CREATE (mention)-[:REFERS_TO {confidence: row[2][i]}]->(person)
