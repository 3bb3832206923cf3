// Replaces absorbed people by ids that lead on. $pairs: a list of [absorbed id, id of the absorber].
UNWIND $pairs AS pair
MATCH (absorbed:Person {id: pair[0]}), (person:Person {id: pair[1]})
CREATE (:FormerId {id: pair[0]})-[:BECAME]->(person)
FOREACH (former IN [(earlier:FormerId)-[:BECAME]->(absorbed) | earlier] |
  CREATE (former)-[:BECAME]->(person)
  SET former.through = coalesce(former.through, []) + pair[0])
DETACH DELETE absorbed
