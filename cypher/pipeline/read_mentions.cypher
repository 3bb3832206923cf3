// Every mention's id and internal id, in one row. No parameters.
MATCH (mention:Mention)
RETURN collect(mention.id) AS ids, collect(id(mention)) AS nodes
