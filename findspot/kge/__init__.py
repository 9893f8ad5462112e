"""Embedding geometries and their one trainer."""
