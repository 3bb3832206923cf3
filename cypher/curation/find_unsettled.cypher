// The standing decisions that wait for a document, or are on one of these. $documents: a list of ids.
MATCH (decision:Decision)
WHERE decision.undone IS NULL AND (decision.waiting OR any(id IN decision.documents WHERE id IN $documents))
RETURN decision.data AS data
