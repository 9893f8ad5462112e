"""What museums publish of their collections: Linked Art, and the records of their own APIs."""
