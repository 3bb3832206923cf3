// All that is known of the mentions of the people whom two mentions refer to. $ids: the two mentions' ids.
MATCH (asked:Mention)-[:REFERS_TO]->(person:Person) WHERE asked.id IN $ids
WITH DISTINCT person
MATCH (person)<-[:REFERS_TO]-(mention:Mention)-[:APPEARS_IN]->(document:Document)
RETURN mention.id AS id, person.id AS person, person.orcid AS orcid, mention.name AS name,
  coalesce(mention.given, '') AS given, coalesce(mention.family, '') AS family,
  mention.suffix AS suffix, mention.dates AS dates,
  mention.affiliation AS affiliation, mention.email AS email, mention.community AS community,
  document.id AS document, document.kind AS kind, document.title AS title, document.year AS year,
  document.references AS references,
  [(document)-[:PUBLISHED_IN]->(venue:Venue) | venue.name][0] AS venue,
  [(mention)-[:CO_OCCURS]-(:Mention)-[:REFERS_TO]->(other:Person) | other.name] AS coauthors,
  [(mention)-[link:SAME_AS|NEAR_MISS]->(antecedent:Mention) |
    {antecedent: antecedent.id, made: type(link) = 'SAME_AS', probability: link.probability,
     method: link.method, evidence: link.evidence}] AS links
ORDER BY id
