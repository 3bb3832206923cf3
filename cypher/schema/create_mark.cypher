// Marks the database as ours. $schema: the version of the graph's layout.
MERGE (mark:Namesakes {id: 'namesakes'})
ON CREATE SET mark.schema = $schema, mark.revision = 0, mark.stamp = randomUUID()
