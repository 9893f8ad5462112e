"""How a workbook shows its numbers and dates, which the reader of its values does not say."""
