"""Photographs: decoding them, describing them, and finding the same object in another."""
