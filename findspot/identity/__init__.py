"""Duplicates within a case, between two tables, and in authorities."""
