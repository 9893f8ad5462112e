"""A case's pictures: their index, the pairs that were found alike, and how they are shown."""
