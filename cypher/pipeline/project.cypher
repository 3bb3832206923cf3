// Projects weighted edges into GDS, in the order given. Their ends are numbers, and not stored nodes.
// $projection: its name. $pair, $score: parallel lists; a pair is one end times 2^32, plus the other.
WITH {undirectedRelationshipTypes: ['*'], readConcurrency: 1} AS configuration
UNWIND range(0, size($pair) - 1) AS i
WITH gds.graph.project(
  $projection, $pair[i] / 4294967296, $pair[i] % 4294967296,
  {relationshipProperties: {weight: $score[i]}}, configuration
) AS projected
RETURN projected.nodeCount AS nodes
