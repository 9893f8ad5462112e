"""Centrality, and the search for paths. Placeholders take no part in either."""
