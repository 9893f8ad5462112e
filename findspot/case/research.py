"""Which objects a person has researched, and which of their reasons have come up since."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from findspot.case.audits import Audited, Reason
from findspot.cypher.reader import Reader
from findspot.record.decision import RESEARCHED, Decision


class Research(NamedTuple):
    """An object's latest mark, with all its notes, and the gist of each reason that was covered."""

    mark: Decision
    seen: frozenset[str]

    def new_reasons(self, own: Audited) -> list[Reason]:
        return [reason for reason in own["reasons"] if reason["gist"] not in self.seen]


def research_by_key(reader: Reader) -> dict[str, Research]:
    """Return the research on each merged object, the latest last."""
    marks, rules = defaultdict(list), reader.rules
    for mark in (each for each in reader.decisions if each.kind == RESEARCHED):
        marks[rules.merges.head(mark.about[0])].append(mark)
    return {
        key: Research(_with_all_notes(own), frozenset(gist for mark in own for gist in _seen(mark)))
        for key, own in sorted(marks.items(), key=lambda pair: pair[1][-1].sequence)
    }


def is_open(own: Audited, research: dict[str, Research]) -> bool:
    """Return whether an object has a reason that no one has researched."""
    done = research.get(own["key"])
    return bool(done.new_reasons(own) if done else own["reasons"])


def details_of(own: Audited) -> str:
    """Return what a mark keeps of its object."""
    reasons = {reason["gist"] for reason in own["reasons"]}
    return json.dumps({"number": own["number"], "reasons": sorted(reasons)})


def _with_all_notes(marks: Sequence[Decision]) -> Decision:
    *earlier, last = marks
    signed = (f"{each.note} ({each.by}, {each.at[:10]})" for each in earlier if each.note)
    return last._replace(note="\n".join(filter(None, (last.note, *signed))) or None)


def _seen(mark: Decision) -> list[str]:
    return [*mark.detail["reasons"]]
