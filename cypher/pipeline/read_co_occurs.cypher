// CO_OCCURS by internal ids, in one row. No parameters.
MATCH (a)-[:CO_OCCURS]->(b)
RETURN collect(id(a)) AS a, collect(id(b)) AS b
