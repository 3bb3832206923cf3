// The years of each person's works. $who: a list of person ids.
MATCH (person:Person)<-[:REFERS_TO]-()-[:APPEARS_IN]->(document) WHERE person.id IN $who
RETURN person.id AS person, collect(document.year) AS years
