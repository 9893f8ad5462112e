"""Passages: their index in Neo4j, the terms that it holds, and finding the best of them."""
