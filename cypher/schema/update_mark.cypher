// Changes the mark, and holds its lock until the transaction ends. $changes: a map; null removes.
// Returns the stamp as it was, which shows whether another writer came between.
MATCH (mark:Namesakes)
SET mark.id = mark.id
WITH mark, mark.stamp AS stamp
SET mark += $changes
RETURN stamp
