"""One module a page. A folder called `pages` would have Streamlit list them by itself."""
