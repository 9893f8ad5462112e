"""What the user has picked for the case's report, in their order.

A finding is kept as its question, so the report always gives the case's present answer.
"""

from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel, Field

from findspot.case.kept import Kept
from findspot.record.keys import digest
from findspot.record.scope import Scope
from findspot.util.results import listed
from findspot.util.words import in_words

Kind = Literal[
    "dossier", "connection", "lead", "leads", "audit", "view", "totals", "centrality", "text"
]


class Finding(BaseModel):
    """One part of a report."""

    kind: Kind
    keys: list[str] = []
    names: list[str] = []
    """Those of the `keys` when it was picked. For a saved view or a text, its own name."""
    predicate: str | None = None
    top: int | None = None
    avoid: list[str] = []
    in_time_order: bool = False
    limits: dict[str, Any] | None = None
    periods: list[str] = []
    options: dict[str, Any] = {}
    """For totals and centrality, what the call is given, with keys in place of names."""
    text: str = ""
    """The user's own words, which stand before it."""
    id: str = ""

    def model_post_init(self, _: object) -> None:
        # The same question has the same id, so asking twice adds it once.
        asked = self.model_dump_json(exclude={"id", "text", "names"})
        named = [] if self.keys else self.names
        self.id = self.id or digest(asked, *named, self.text * (self.kind == "text"))[:8]

    @property
    def scope(self) -> Scope | None:
        # If its source has gone, the whole case is no answer.
        return replace(Scope.from_json(self.limits), is_saved=False) if self.limits else None

    @property
    def title(self) -> str:
        one, other, *_ = *self.names, "", ""
        by = " and ".join(listed(self.options.get("by") or ()))
        grouped = f" by {by}" * bool(by) + f", for “{self.predicate}”" * bool(self.predicate)
        named = " and ".join(filter(None, self.names))
        return {
            "totals": f"Totals{grouped}" + f": {named}" * bool(named),
            "centrality": f"Brokers{grouped}" + f", without {named}" * bool(named),
            "connection": f"How {one} is connected to {other}",
            "lead": f"Lead: {one} {in_words(self.predicate or '')} {other}?",
            "leads": "Leads: hypotheses to check",
            "audit": f"Questions on the provenance of {one}",
        }.get(self.kind, one)


class Outline(Kept):
    """A report's own words, and its findings."""

    file = "report.json"

    title: str = ""
    question: str = ""
    limits: str = ""
    findings: list[Finding] = Field(default_factory=list)
    name_words: list[str] = Field(default_factory=list)
    """Those that redaction took out of its text. They stay out if their source is withdrawn."""
