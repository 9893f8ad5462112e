"""Ranked lists of leads: which queries to ask, and which answers to show."""
