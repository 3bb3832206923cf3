// The SAME_AS that hold the selected people together. $nodes: element ids.
MATCH path = (person:Person)<-[:REFERS_TO]-()-[:SAME_AS]->() WHERE elementId(person) IN $nodes
RETURN path LIMIT 1000
