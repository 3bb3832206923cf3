// The people whom a name may mean, as [id, names, mentions, whether they are a narrator].
// $search: Lucene, made of folded words. $family: the words of the family name.
// $initials: the letters that a given name may begin with; empty for any.
CALL db.index.fulltext.queryNodes('namesakes_person_terms', $search) YIELD node AS person
WITH person
WHERE size($initials) = 0
  OR any(term IN split(person.terms, ' ') WHERE left(term, 1) IN $initials AND NOT term IN $family)
  OR any(name IN person.names WHERE toLower(left(name, 1)) IN $initials OR name >= '\u0080')
RETURN collect([person.id, person.names, person.mentions, head(COLLECT {
  MATCH (person)<-[:REFERS_TO]-()-[:APPEARS_IN]->(document) RETURN document.kind = 'chain' LIMIT 1
})]) AS people
