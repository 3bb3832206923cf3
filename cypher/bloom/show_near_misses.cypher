// The people whom the selected people were almost joined with. $nodes: element ids.
MATCH path = (person:Person)<-[:REFERS_TO]-()-[:NEAR_MISS]-()-[:REFERS_TO]->(other)
WHERE elementId(person) IN $nodes AND other <> person
RETURN path LIMIT 100
