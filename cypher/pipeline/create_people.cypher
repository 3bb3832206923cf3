// Writes new people. $people: a list of [properties, internal ids of mentions, their confidences].
UNWIND $people AS row
CREATE (person:Person)
SET person = row[0]
WITH row, person
UNWIND range(0, size(row[1]) - 1) AS i
MATCH (mention) WHERE id(mention) = row[1][i]
CREATE (mention)-[:REFERS_TO {confidence: row[2][i]}]->(person)
