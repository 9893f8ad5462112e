"""The public calls and their results, one module a feature."""
