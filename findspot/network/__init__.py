"""Centrality and paths on a Graph. Placeholders take no part in either."""
