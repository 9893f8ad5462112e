"""Findspot: a knowledge-graph workbench for heritage crime, provenance and hidden networks."""
