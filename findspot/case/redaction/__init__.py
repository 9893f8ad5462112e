"""Pseudonyms for those who may be living, and what else must go with their names."""
