// The authors of documents in order, each with their person's names, for citing them. $ids: of the documents.
MATCH (document:Document) WHERE document.id IN $ids
RETURN document.id AS id, document.organisations AS organisations, COLLECT {
  MATCH (document)<-[:APPEARS_IN]-(mention)
  OPTIONAL MATCH (mention)-[:REFERS_TO]->(person)
  RETURN {given: coalesce(mention.given, ''), family: coalesce(mention.family, ''),
    suffix: coalesce(mention.suffix, ''), names: person.names}
  ORDER BY mention.position
} AS authors
