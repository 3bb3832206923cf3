// Writes SIMILAR_TO. $a, $b: internal ids, and $score, as parallel lists.
UNWIND range(0, size($a) - 1) AS i
MATCH (a) WHERE id(a) = $a[i]
MATCH (b) WHERE id(b) = $b[i]
CREATE (a)-[:SIMILAR_TO {score: $score[i]}]->(b)
