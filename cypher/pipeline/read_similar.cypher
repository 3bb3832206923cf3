// SIMILAR_TO by internal ids, in one row. No parameters.
MATCH (a)-[edge:SIMILAR_TO]->(b)
RETURN collect(id(a)) AS a, collect(id(b)) AS b, collect(coalesce(edge.score, 0.0)) AS score
