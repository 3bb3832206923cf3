// What an algorithm left on the nodes of a projection, in one row.
// $projection: its name. $property: the algorithm's mutate property.
CALL gds.graph.nodeProperty.stream($projection, $property, ['*'], {concurrency: 1})
YIELD nodeId, propertyValue
RETURN collect(nodeId) AS nodes, collect(propertyValue) AS values
