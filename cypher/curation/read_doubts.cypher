// The joins and near misses with most at stake, and the people who look impossible. $limit: of each sort.
CALL () {
  MATCH (a)-[link:SAME_AS]->(b) WHERE link.stake > 0
  RETURN a, b, link, 'join' AS kind ORDER BY link.stake DESC LIMIT $limit
  UNION ALL
  MATCH (a)-[link:NEAR_MISS]->(b) WHERE link.stake > 0
  RETURN a, b, link, 'near miss' AS kind ORDER BY link.stake DESC LIMIT $limit
}
MATCH (a)-[:REFERS_TO]->(ours:Person), (b)-[:REFERS_TO]->(theirs:Person)
RETURN kind, a.id AS a, b.id AS b, ours.id AS ours, theirs.id AS theirs, link.stake AS stake,
  link.probability AS probability, link.evidence AS evidence
UNION ALL
MATCH (person:Person) WHERE person.odd IS NOT NULL
RETURN person.odd AS kind, null AS a, null AS b, person.id AS ours, person.id AS theirs,
  toFloat(person.mentions) AS stake, null AS probability, null AS evidence
ORDER BY stake DESC LIMIT $limit
