// The names that the most people bear. It reads every person. $limit: how many.
MATCH (person:Person)
WITH person.name AS name, count(*) AS people, sum(person.mentions) AS mentions
RETURN name, people, mentions ORDER BY people DESC, mentions DESC, name LIMIT $limit
