// Waits until some indexes can be used. $names: a list.
UNWIND $names AS name
CALL db.awaitIndex(name, 86400)
