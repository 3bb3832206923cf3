// How each person's name was spelled, and when.
// $who: list of person ids
MATCH (person:Person)<-[:REFERS_TO]-(mention)-[:APPEARS_IN]->(document) WHERE person.id IN $who
WITH person, document, coalesce(mention.given, '') AS given, mention.family AS family, coalesce(mention.suffix, '') AS suffix
WITH person, document, [text IN [given + family + suffix, family + given] | toLower(replace(text, ' ', ''))] AS printed
// A name that a curator hid is still on its mentions, but not among the person's names.
UNWIND [name IN person.names WHERE toLower(replace(name, ' ', '')) IN printed][..1] AS spelling
RETURN person.id AS person, spelling, count(*) AS works, min(document.year) AS first_year, max(document.year) AS last_year
ORDER BY person, first_year, works DESC, spelling
