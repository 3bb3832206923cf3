// A community's members, those with the most mentions in it first.
// $community: integer
// $limit: integer = 50
MATCH (:Mention {community: $community})-[:REFERS_TO]->(person)
WITH person, count(*) AS mentions
RETURN person.id AS person, person.name AS name, mentions
ORDER BY mentions DESC, person LIMIT $limit
