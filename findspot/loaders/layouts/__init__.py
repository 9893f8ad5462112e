"""Tables whose headings say what they hold, and so need no mapping."""
