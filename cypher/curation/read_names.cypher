// The names under which some people are shown. $ids: a list.
MATCH (person:Person) WHERE person.id IN $ids
RETURN person.id AS id, coalesce(person.name, '') AS name, coalesce(person.names, []) AS names, person.stale AS stale
