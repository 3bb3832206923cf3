// Drops a GDS projection, if there is one. $projection: its name.
CALL gds.graph.drop($projection, false) YIELD graphName
RETURN graphName
