"""Listing and editing the names that stand for no one in particular."""

from typing import TypedDict

import numpy as np

from findspot.case.case import Case
from findspot.case.files import PLACEHOLDERS, text_of
from findspot.case.scopes import degrees
from findspot.record.keys import fold
from findspot.record.placeholders import KEEP, may_be_generic
from findspot.util.files import replace_text
from findspot.util.results import Results, Strings, listed


class Placeholder(TypedDict):
    """A name, with the number of facts in which it stands."""

    name: str
    facts: int


class PlaceholderList(TypedDict):
    """The names that are placeholders, and those that are `proposed` for `add`."""

    placeholders: Results[Placeholder]
    proposed: Results[Placeholder]


def placeholders(case: Case, *, add: Strings = (), keep: Strings = ()) -> PlaceholderList:
    """List the placeholders, which are names for no one in particular, and change the list.

    No path, lead or measure of centrality goes through a placeholder such as "Private collection".

    Args:
        add: Names to treat as placeholders from now on.
        keep: Names to treat as real entities, although they look like placeholders.

    Returns:
        The case's placeholders, and other names that may be such. The most used come first.

    Example:
        >>> findspot.placeholders(case, add="Swiss market")["proposed"]
    """
    if lines := [*listed(add), *(KEEP + name for name in listed(keep))]:
        with case.writing():
            path = case.folder / PLACEHOLDERS
            lines = [*text_of(path).splitlines(), *(" ".join(line.split()) for line in lines)]
            replace_text(path, "\n".join(lines) + "\n")
    record = case.record()
    graph, rules = record.view().graph, record.rules
    facts = degrees(graph)
    # Lower case marks a common noun only where names are otherwise capitalised.
    uses_capitals = 2 * sum(name.islower() for name in graph.names) < len(graph.names)
    found = PlaceholderList(placeholders=Results(), proposed=Results())
    for entity in np.argsort(-facts, kind="stable"):
        name = graph.names[entity]
        row = Placeholder(name=name, facts=int(facts[entity]))
        looks_generic = may_be_generic(name) or (uses_capitals and name.islower())
        if graph.placeholder[entity]:
            found["placeholders"].append(row)
        elif looks_generic and row["facts"] > 1 and fold(name) not in rules.placeholders.kept:
            found["proposed"].append(row)
    return found
