// Shortest chains of coauthors, between the five most prolific on each side. $a, $b: lists of person ids.
UNWIND $a[..5] AS one
UNWIND $b[..5] AS other
MATCH (a:Person {id: one}), (b:Person {id: other}) WHERE a <> b
MATCH path = shortestPath((a)-[:REFERS_TO|APPEARS_IN*..24]-(b))
RETURN path
