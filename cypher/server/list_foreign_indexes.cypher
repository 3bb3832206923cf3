// The indexes that are neither ours nor Neo4j's own. No parameters.
SHOW INDEXES YIELD name, type
WHERE type <> 'LOOKUP' AND NOT name STARTS WITH 'namesakes_'
RETURN name
