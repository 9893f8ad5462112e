"""From prose to claims, each with its quotation."""
