"""Pages that are pictures, and their text by optical character recognition (OCR)."""
