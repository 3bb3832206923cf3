// Each person in brief, with what tells namesakes apart: years, affiliations, venues and coauthors.
// $who: list of person ids
UNWIND $who AS id
MATCH (person:Person {id: id})
CALL (person) {
  MATCH (person)<-[:REFERS_TO]-()-[:APPEARS_IN]->(document)
  RETURN count(DISTINCT document) AS works, min(document.year) AS first_year, max(document.year) AS last_year
}
RETURN person.id AS person, person.name AS name, person.names AS names, person.orcid AS orcid,
  works, first_year, last_year,
  COLLECT {
    MATCH (person)<-[:REFERS_TO]-(mention) WHERE mention.affiliation IS NOT NULL
    WITH mention.affiliation AS affiliation, count(*) AS times
    RETURN affiliation ORDER BY times DESC, affiliation LIMIT 3
  } AS affiliations,
  COLLECT {
    MATCH (person)<-[:REFERS_TO]-()-[:APPEARS_IN]->()-[:PUBLISHED_IN]->(venue)
    WITH venue, count(*) AS times
    RETURN venue.name ORDER BY times DESC, venue.name LIMIT 3
  } AS venues,
  COLLECT {
    MATCH (person)<-[:REFERS_TO]-()-[:CO_OCCURS]-()-[:REFERS_TO]->(coauthor) WHERE coauthor <> person
    WITH coauthor, count(*) AS times
    RETURN coauthor.name ORDER BY times DESC, coauthor.name LIMIT 5
  } AS coauthors
