// How many nodes the database holds, of any label. No parameters.
MATCH (node)
RETURN count(node) AS nodes
