// The people whom a name may mean, each as [id, names, mentions]: authors, and narrators in chains.
// $authors, $narrators: Lucene, made of folded words. Of the authors with that family name, those are kept
// whose terms match the pattern $given, or who have a name that opens with one of the capitals in $initials.
CALL () {
  WITH $authors AS search WHERE search <> ''
  CALL db.index.fulltext.queryNodes('namesakes_person_terms', search) YIELD node AS person
  WHERE person.terms =~ $given OR any(name IN person.names WHERE left(name, 1) IN $initials OR name >= '\u0080')
  RETURN collect(person) AS authors
}
CALL () {
  WITH $narrators AS search WHERE search <> ''
  CALL db.index.fulltext.queryNodes('namesakes_person_terms', search) YIELD node AS person
  RETURN collect(person) AS narrators
}
RETURN
  [person IN authors WHERE EXISTS { (person)<-[:REFERS_TO]-()-[:APPEARS_IN]->({kind: 'paper'}) }
    | [person.id, person.names, person.mentions]] AS authors,
  [person IN narrators WHERE EXISTS { (person)<-[:REFERS_TO]-()-[:APPEARS_IN]->({kind: 'chain'}) }
    | [person.id, person.names, person.mentions]] AS narrators
