"""A case: its folder, its locks, its caches, and the steps that the public calls share."""
