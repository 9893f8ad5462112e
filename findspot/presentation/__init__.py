"""Results in words and pictures, as the terminal, the pages and the reports show them."""
