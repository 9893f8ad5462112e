"""What a case records, and the graph that follows from it. No I/O."""
