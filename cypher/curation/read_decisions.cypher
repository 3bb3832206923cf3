// Whole decisions as JSON, oldest first, the undone too. $ids: a list, or null for all.
MATCH (decision:Decision) WHERE $ids IS NULL OR decision.id IN $ids
RETURN decision.data AS data
ORDER BY decision.when, decision.id
