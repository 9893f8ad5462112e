"""Relations that a language model reads in a passage, and the checks on them."""
