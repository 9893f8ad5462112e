"""Museums' provenance statements: from their text to a chain of holders, and its gaps."""
