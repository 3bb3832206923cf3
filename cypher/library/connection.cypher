// How two people are connected: a shortest chain of coauthors, of up to six steps.
// $a: person id
// $b: person id
MATCH (a:Person {id: $a}), (b:Person {id: $b}) WHERE a <> b
MATCH path = shortestPath((a)-[:REFERS_TO|APPEARS_IN*..24]-(b))
// A step is four edges: person, mention, document, mention, person.
UNWIND range(0, length(path) - 4, 4) AS place
WITH place, nodes(path)[place] AS person, nodes(path)[place + 2] AS document, nodes(path)[place + 4] AS coauthor
RETURN place / 4 + 1 AS step, person.id AS person, person.name AS name,
  coauthor.id AS coauthor, coauthor.name AS coauthor_name,
  document.year AS year, coalesce(document.title, document.text) AS title, document.id AS document_id
