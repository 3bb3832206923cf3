// Whom each person wrote with, and when, the most frequent first.
// $who: list of person ids
MATCH (person:Person)<-[:REFERS_TO]-()-[:APPEARS_IN]->(document)<-[:APPEARS_IN]-()-[:REFERS_TO]->(coauthor)
WHERE person.id IN $who AND coauthor <> person
WITH person, coauthor, count(DISTINCT document) AS works,
  min(document.year) AS first_year, max(document.year) AS last_year
RETURN person.id AS person, coauthor.id AS coauthor, coauthor.name AS name, works, first_year, last_year
ORDER BY person, works DESC, name, coauthor
