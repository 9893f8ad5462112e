"""What the shape of a model's vectors says: maps, clusters, gaps and what-if algebra."""
