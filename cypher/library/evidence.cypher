// What holds each person together: their SAME_AS edges with the evidence in log-odds, the weakest first.
// $who: list of person ids
MATCH (person:Person)<-[:REFERS_TO]-(mention)-[link:SAME_AS]->(antecedent)
WHERE person.id IN $who
RETURN person.id AS person, mention.id AS mention, antecedent.id AS antecedent,
  link.probability AS probability, link.method AS method, link.evidence AS evidence
ORDER BY person, probability, mention
