// The people with this id, old id, ORCID iD or name, found in Cypher alone, for use in Neo4j Browser.
// $name: text
// It may have initials, any letter case and accents, and the order "Family, Given".
WITH trim($name) AS text
CALL (text) {
  MATCH (person:Person {id: text}) RETURN person
  UNION
  MATCH (:FormerId {id: text})-[:BECAME]->(person) RETURN person
  UNION
  MATCH (:Mention {orcid: toUpper(right(text, 19))})-[:REFERS_TO]->(person) RETURN person
  UNION
  // Only letters and digits reach Lucene, and in lower case none of them is an operator.
  WITH [word IN split(reduce(kept = '', letter IN split(toLower(normalize(text, NFKD)), '') | kept + CASE
    WHEN letter =~ '\\p{M}' THEN '' WHEN letter =~ '[\\p{L}\\p{N}]' THEN letter ELSE ' ' END), ' ')
    WHERE word <> ''] AS words
  WITH [word IN words WHERE size(word) > 1] AS spelled, [word IN words WHERE size(word) = 1] AS initials
  WHERE 0 < size(spelled) < 100
  CALL db.index.fulltext.queryNodes('namesakes_person_terms', reduce(q = '', word IN spelled | q + ' +' + word))
  YIELD node AS person
  WITH person, initials, toLower(normalize(person.name, NFKD)) AS name
  WHERE size(initials) = 0 OR left(name, 1) = initials[0]
    OR any(word IN spelled WHERE name STARTS WITH word + ' ') AND name CONTAINS ' ' + initials[0]
  RETURN person
}
RETURN person.id AS person, person.name AS name, person.names AS names, person.mentions AS mentions
ORDER BY mentions DESC, person
