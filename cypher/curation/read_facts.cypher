// What the invariants are checked on, as tables of parallel lists in one row.
// $resolved: the last revision whose mentions should all have people.
CALL () {
  MATCH (mention:Mention)-[:APPEARS_IN]->(document)
  RETURN {
    node: collect(id(mention)), id: collect(mention.id), orcid: collect(coalesce(mention.orcid, '')),
    paper: collect(CASE document.kind WHEN 'chain' THEN id(mention) ELSE id(document) END),
    due: collect(document.revision <= $resolved)
  } AS mentions
}
CALL () {
  MATCH (person:Person)
  RETURN {node: collect(id(person)), id: collect(coalesce(person.id, '')), stale: collect(person.stale IS NOT NULL)} AS people
}
CALL () {
  MATCH (mention)-[:REFERS_TO]->(person)
  RETURN {mention: collect(id(mention)), person: collect(id(person))} AS references
}
CALL () {
  MATCH (a)-[:SAME_AS]->(b)
  RETURN {a: collect(id(a)), b: collect(id(b))} AS links
}
RETURN mentions, people, references, links
