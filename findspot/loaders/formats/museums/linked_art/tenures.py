"""Provenance as the Getty writes it, where each acquisition stands for a whole tenure.

Its date is then the time for which someone held the object, and its statement says how they parted
with it. So the entries are put together again as the statement that the museum shows.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from findspot.loaders.formats.museums.linked_art.dates import when_of
from findspot.loaders.formats.museums.linked_art.nodes import DOUBT, Node
from findspot.loaders.formats.museums.linked_art.parties import described
from findspot.loaders.tables.events import event_label
from findspot.record.claim import Claim
from findspot.record.documents import PROVENANCE


def is_tenure(entry: Node) -> bool:
    return any(own.label.startswith("Provenance Activity for") for own in entry.peek("part_of"))


def tenures(entries: Sequence[Node], base: Claim) -> Iterator[Claim]:
    """Yield each holder's years, and the whole statement."""
    lines, notes = [], list[str]()
    for number, group in enumerate(_joint(_in_order(entries))):
        wholes = [whole for entry in group for whole in entry.all("part_of")]
        holders = [(entry, own) for entry in group for own in entry.all("transferred_title_to")]
        names = " ".join(_written(*pair, is_first=not at) for at, pair in enumerate(holders))
        statements = [own for whole in wholes for own in whole.statements()]
        places = dict.fromkeys(own.content for own in statements if own.is_a("location"))
        said = dict.fromkeys(own.content for own in statements if not own.is_a("location|biograph"))
        # What carries on the entry's own sentence starts in lower case. The rest are notes.
        cited = [words for words in said if words[0].isupper()]
        notes += [words for words in cited if words not in notes]
        parts = [names + "".join(f" ({place})" for place in places)]
        parts += (words for words in said if words not in cited)
        clause = ": ".join(filter(None, (_years(wholes), ", ".join(filter(None, parts)))))
        marks = "".join(f" [{notes.index(own) + 1}]" for own in cited)
        lines.append(f"{clause.rstrip('.')}{marks}.")
        doubt = DOUBT.search(names)
        held = base._replace(
            predicate="owned",
            object=base.subject,
            when=when_of(*wholes),
            certainty=doubt[0].lower() if doubt else None,
            event=event_label("tenure", f"{base.locator} {number}"),
            quote=clause,
            # They only repeat the statement, and are no second account of the chain.
            method=PROVENANCE,
        )
        for _, node in holders:
            if party := node.party():
                yield held._replace(subject=party)
                yield from described(node, party, base)
    footnotes = ["Notes:", *(f"[{n}] {words}" for n, words in enumerate(notes, start=1))]
    if lines:
        yield base._replace(predicate=PROVENANCE, value="\n".join(lines + footnotes * bool(notes)))


def _joint(entries: Sequence[Node]) -> list[list[Node]]:
    """Return the entries of each tenure. A joint holder's starts with "and", and has no date."""
    groups: list[list[Node]] = []
    for entry in entries:
        entry.all("transferred_title_from")
        if groups and _affix(entry, "prefix") == "and" and not when_of(*entry.all("part_of")):
            groups[-1].append(entry)
        else:
            groups.append([entry])
    return groups


def _written(entry: Node, holder: Node, *, is_first: bool) -> str:
    prefix = _affix(holder, "prefix") or _affix(entry, "prefix") or ("" if is_first else "and")
    suffix = _affix(holder, "suffix") or _affix(entry, "suffix")
    return " ".join(filter(None, (prefix, holder.name, suffix)))


def _years(wholes: Sequence[Node]) -> str:
    names = (name for own in wholes for span in own.peek("timespan") for name in span.names)
    when = when_of(*wholes)
    # A dash at the start of a line would pass for a bullet.
    return re.sub(r"^[-–] *", "until ", next(names, when.text if when else ""))


def _affix(node: Node, kind: str) -> str:
    return " ".join(own.content for own in node.statements() if own.is_a(kind))


def _in_order(entries: Sequence[Node]) -> list[Node]:
    """Return the entries as each says that it follows another, or else as the file lists them."""
    wholes = [entry.peek("part_of")[0] for entry in entries]
    places = {whole.id: number for number, whole in enumerate(wholes)}
    order = TopologicalSorter(dict.fromkeys(range(len(entries)), ()))
    for number, whole in enumerate(wholes):
        order.add(
            number, *(places[x.id] for x in whole.all("starts_after_the_end_of") if x.id in places)
        )
        for later in (x for x in whole.all("ends_before_the_start_of") if x.id in places):
            order.add(places[later.id], number)
    with suppress(CycleError):
        order.prepare()
        found, ready = [], set[int]()
        while ready := ready | {*order.get_ready()}:
            ready.remove(first := min(ready))
            order.done(first)
            found.append(entries[first])
        return found
    return [*entries]
