"""How a diagram looks, on a page and in a figure: its style, its layout and its labels."""
