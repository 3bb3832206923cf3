// The 30 most frequent coauthors of the selected people, each by one shared work. $nodes: element ids.
MATCH path = (person:Person)<-[:REFERS_TO]-()-[:CO_OCCURS]-()-[:REFERS_TO]->(coauthor)
WHERE elementId(person) IN $nodes AND coauthor <> person
WITH person, coauthor, collect(path) AS paths
RETURN paths[0] AS path ORDER BY size(paths) DESC LIMIT 30
