"""Listing and editing the names that stand for no one in particular."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from findspot.case.case import Case
from findspot.case.files import PLACEHOLDERS, text_of
from findspot.case.scopes import degrees
from findspot.record.keys import fold
from findspot.record.placeholders import KEEP, may_be_generic
from findspot.util.files import replace_text


class Placeholder(TypedDict):
    name: str
    facts: int


class PlaceholderList(TypedDict):
    placeholders: list[Placeholder]
    proposed: list[Placeholder]


def placeholders(
    case: Case, *, add: Sequence[str] = (), keep: Sequence[str] = ()
) -> PlaceholderList:
    """The placeholders in a case and more that may be, after adding or excepting some names."""
    if lines := [*add, *(KEEP + name for name in keep)]:
        with case.writing():
            path = case.folder / PLACEHOLDERS
            lines = [*text_of(path).splitlines(), *(" ".join(line.split()) for line in lines)]
            replace_text(path, "\n".join(lines) + "\n")
    record = case.record()
    graph, rules = record.view().graph, record.rules
    facts = degrees(graph)
    # Lower case marks a common noun only where names are otherwise capitalised.
    uses_capitals = 2 * sum(name.islower() for name in graph.names) < len(graph.names)
    found = PlaceholderList(placeholders=[], proposed=[])
    for entity in np.argsort(-facts, kind="stable"):
        name = graph.names[entity]
        row = Placeholder(name=name, facts=int(facts[entity]))
        looks_generic = may_be_generic(name) or (uses_capitals and name.islower())
        if graph.placeholder[entity]:
            found["placeholders"].append(row)
        elif looks_generic and row["facts"] > 1 and fold(name) not in rules.placeholders.kept:
            found["proposed"].append(row)
    return found
