// Each projected vector's nearest by cosine, approximately, in one row. A seed needs a concurrency of 1.
// $projection: its name. $k: how many.
CALL gds.knn.stream($projection, {
  nodeProperties: {vector: 'COSINE'}, topK: $k, randomSeed: 0, concurrency: 1, logProgress: false
})
YIELD node1, node2
RETURN collect(node1) AS a, collect(node2) AS b
