// The ORCID iDs that each person was last believed to have, as [person, iD] pairs in one row. No parameters.
MATCH (person:Person) WHERE person.orcid IS NOT NULL
UNWIND coalesce(person.orcids, [person.orcid]) AS orcid
RETURN collect([person.id, orcid]) AS pairs
