"""The Python API. Each workflow joins the store to one kind of analysis or file."""
