"""Taking a colleague's backup into a case, and taking it out again."""
