// The experts on a topic, by the summed relevance of their works' titles and keywords.
// $topic: text
// $limit: integer = 20
// Only letters and digits reach Lucene, and in lower case none of them is an operator.
WITH split(reduce(kept = '', letter IN split(toLower(left($topic, 500)), '') | kept + CASE
  WHEN letter =~ '[\\p{L}\\p{M}\\p{N}]' THEN letter ELSE ' ' END), ' ') AS words
WITH reduce(q = '', word IN [word IN words WHERE word <> ''] | q + ' +' + word) AS search WHERE search <> ''
CALL db.index.fulltext.queryNodes('namesakes_document_topic', search, {limit: 1000}) YIELD node, score
MATCH (node)<-[:APPEARS_IN]-()-[:REFERS_TO]->(person)
WITH person, sum(score) AS score, count(*) AS works, head(collect(node)) AS best
ORDER BY score DESC, person.id LIMIT $limit
RETURN person.id AS person, person.name AS name, round(score, 2) AS score, works, best.title AS example
