// Projects weighted edges into GDS, in the order given.
// $projection: its name. $a, $b, $score: parallel lists, whose ends are numbers and not stored nodes.
UNWIND range(0, size($a) - 1) AS i
WITH gds.graph.project(
  $projection, $a[i], $b[i],
  {relationshipProperties: {weight: $score[i]}},
  {undirectedRelationshipTypes: ['*'], readConcurrency: 1}
) AS projected
RETURN projected.nodeCount AS nodes
