// Writes decisions, new or changed. $decisions: a list of their properties.
UNWIND $decisions AS properties
MERGE (decision:Decision {id: properties.id})
SET decision = properties
