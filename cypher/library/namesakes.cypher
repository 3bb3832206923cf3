// Everyone who shares a spelling with these people, and the people themselves.
// $who: list of person ids
MATCH (person:Person) WHERE person.id IN $who
UNWIND person.names AS spelling
WITH collect(DISTINCT spelling) AS spellings, collect(DISTINCT person) AS people
UNWIND people AS person
// Whoever shares a name shares its words. Those of these people's names are all letters and digits.
UNWIND [word IN split(person.terms, ' ') WHERE word =~ '[\\p{Ll}\\p{Lo}\\p{N}]+'
  AND (word = split(person.terms, ' ')[0] OR size(person.names) > 1)] AS word
WITH spellings, collect(DISTINCT word)[..500] AS words
CALL db.index.fulltext.queryNodes('namesakes_person_terms', reduce(q = '', word IN words | q + ' ' + word))
YIELD node AS other
WITH other, [spelling IN other.names WHERE spelling IN spellings] AS shared WHERE size(shared) > 0
RETURN other.id AS person, other.name AS name, shared, other.mentions AS mentions
ORDER BY mentions DESC, person
