"""Tables of text, and the headings, dates, numbers and marks in their cells."""
