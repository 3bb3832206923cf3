// Writes NEAR_MISS, between people who were almost joined. Parameters as for create_same_as.
UNWIND range(0, size($mention) - 1) AS i
MATCH (mention) WHERE id(mention) = $mention[i]
MATCH (antecedent) WHERE id(antecedent) = $antecedent[i]
CREATE (mention)-[:NEAR_MISS {probability: $probability[i], evidence: $evidence[i], stake: $stake[i]}]->(antecedent)
