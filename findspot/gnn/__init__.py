"""MiniLM features and GraphSAGE."""
