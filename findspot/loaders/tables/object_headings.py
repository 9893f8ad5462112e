"""The headings that show whether a record is an object with its provenance, or a dealing."""

STATEMENTS = r"provenance(?:text|statement|history)?|provenienz|ownershiphistory"
PARTIES = r"seller|buyer|vendor|purchaser|consignor"
