"""A private Neo4j server for each case, with no Docker and no Java install."""
