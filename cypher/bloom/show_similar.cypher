// The nearest mentions to the selected ones, and whose they are. $nodes: element ids.
MATCH path = (mention:Mention)-[:SIMILAR_TO]-()-[:REFERS_TO]->() WHERE elementId(mention) IN $nodes
RETURN path LIMIT 100
