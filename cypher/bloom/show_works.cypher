// The works of the selected people. $nodes: element ids.
MATCH path = (person:Person)<-[:REFERS_TO]-()-[:APPEARS_IN]->() WHERE elementId(person) IN $nodes
RETURN path LIMIT 500
