"""Fitting and testing on facts that were hidden from the experts."""
