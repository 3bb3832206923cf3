// Projects vectors into GDS, as nodes numbered from 0 with no edges. $projection: its name. $vectors: lists of floats.
UNWIND range(0, size($vectors) - 1) AS i
WITH gds.graph.project(
  $projection, i, null,
  {sourceNodeProperties: {vector: $vectors[i]}, targetNodeProperties: null},
  {readConcurrency: 1}
) AS projected
RETURN projected.nodeCount AS nodes
