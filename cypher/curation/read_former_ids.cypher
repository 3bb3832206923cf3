// Every former id, those that lead anywhere but to one person, and how many ids were ever issued. No parameters.
OPTIONAL MATCH (mark:Namesakes)
RETURN coalesce(mark.issued, 0) AS issued, COLLECT { MATCH (former:FormerId) RETURN former.id } AS ids,
  COLLECT {
    MATCH (former:FormerId)
    WHERE COUNT { (former)-[:BECAME]->() } > 1 OR EXISTS { (former)-[:BECAME]->(:!Person) }
    RETURN former.id
  } AS astray
