"""Any table to claims, through a mapping that says what its columns mean."""
