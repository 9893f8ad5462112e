"""The button by which any page offers what it shows to the case's report."""

from typing import Any

from findspot import Case
from findspot.api import outlines
from findspot.dashboards import text


def add_to_report(case: Case, *keys: str, **options: Any) -> None:
    """Offer a finding, or link to the report if it is there. It takes what the call does."""
    id = outlines.finding_of(case, *keys, **options).id
    if any(row["id"] == id for row in outlines.outline(case)["findings"]):
        text.html("in_the_report")
    elif text.action("Add to the report", f"add {id} to the report"):
        added = outlines.add_to_report(case, *keys, **options)
        text.conclude(f"“{added['title']}” is now part {added['place']} of the report.")
