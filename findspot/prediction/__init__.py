"""Experts, their combiner, back-tests and evidence."""
