// Which of these ids have ever been issued. $ids: a list.
CALL () {
  MATCH (person:Person) WHERE person.id IN $ids RETURN person.id AS id
  UNION ALL MATCH (former:FormerId) WHERE former.id IN $ids RETURN former.id AS id
}
RETURN collect(id) AS ids
