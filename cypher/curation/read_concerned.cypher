// Some people, each with their mentions, those mentions' documents as JSON, and their SAME_AS. $ids: a list.
MATCH (person:Person) WHERE person.id IN $ids
RETURN properties(person) AS person,
  COLLECT {
    MATCH (person)<-[:REFERS_TO]-(mention:Mention)-[:APPEARS_IN]->(document:Document)
    RETURN [mention.id, coalesce(document.data, [(record:Record)-[:DESCRIBES]->(document) | record.data][0])]
  } AS mentions,
  [(person)<-[:REFERS_TO]-(mention:Mention)-[link:SAME_AS]->(antecedent:Mention) |
    [mention.id, antecedent.id, link.method, link.probability, link.evidence, link.stake]] AS links
