// name: has_gds
RETURN gds.version() AS version;

// A view is not stored, so its nodes are numbers. Each is listed, as some have no edge.
// name: project_pairs
CALL () {
  UNWIND range(0, size($starts) - 1) AS source RETURN source, null AS target
  UNION ALL
  UNWIND range(0, size($sources) - 1) AS n RETURN $sources[n] AS source, $targets[n] AS target
}
RETURN gds.graph.project($graph, source, target,
  {sourceNodeProperties: {start: $starts[source]}, targetNodeProperties: {start: $starts[target]}},
  {undirectedRelationshipTypes: ['*'], readConcurrency: 1}).nodeCount AS nodes;

// name: pagerank
CALL gds.pageRank.stream($graph, {maxIterations: 100, logProgress: false}) YIELD nodeId, score
WITH score ORDER BY nodeId RETURN collect(score) AS values;

// name: degree
CALL gds.degree.stream($graph, {logProgress: false}) YIELD nodeId, score
WITH score ORDER BY nodeId RETURN collect(score) AS values;

// On one thread, Louvain gives the same communities every time.
// name: communities
CALL gds.louvain.stream($graph, {seedProperty: 'start', concurrency: 1, logProgress: false})
YIELD nodeId, communityId
WITH communityId ORDER BY nodeId RETURN collect(communityId) AS values;

// name: drop_projection
CALL gds.graph.drop($graph, false) YIELD graphName RETURN graphName;
