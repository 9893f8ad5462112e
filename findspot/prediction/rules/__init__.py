"""Horn rules: mining them, and showing them as evidence."""
