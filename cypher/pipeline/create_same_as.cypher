// Writes SAME_AS. $mention, $antecedent: internal ids; $probability, $method, $evidence, $stake: parallel lists.
UNWIND range(0, size($mention) - 1) AS i
MATCH (mention) WHERE id(mention) = $mention[i]
MATCH (antecedent) WHERE id(antecedent) = $antecedent[i]
CREATE (mention)-[:SAME_AS {probability: $probability[i], method: $method[i], evidence: $evidence[i], stake: $stake[i]}]->(antecedent)
