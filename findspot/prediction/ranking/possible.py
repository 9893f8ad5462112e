"""Links that cannot be: between the wrong kinds, or between parties of different times."""

import re
from functools import cached_property

import numpy as np

from findspot.kge.triples import QueryBatch, Triples
from findspot.record.graph import Flags, Floats, Graph
from findspot.record.kinds import BASIC_KINDS, PARTIES

# Two parties can have dealt if this many years or fewer lie between their records.
YEARS_APART = 20
LONGEST_LIFE = 100
# A predicate of which more facts than this span such a gap, as "descends from" does, is no dealing.
MOST_ACROSS = 0.1
BORN, DIED = re.compile(r"\b(?:born|birth)"), re.compile(r"\b(?:died|death)")


class Possible:
    """Says which tails a query cannot have."""

    def __init__(self, links: Triples) -> None:
        self.links = links

    def ruled_out(self, queries: QueryBatch) -> Flags:
        """Return queries by entities: true where the kinds or the years do not fit."""
        graph, heads, relations = self.links.graph, queries.heads, queries.relations
        own = graph.can_play(relations)[np.arange(len(heads)), heads]
        wrong = ~(own[:, None] & graph.can_play(self.links.inverse[relations]))
        first, last = self._years
        rows = np.flatnonzero(self._is_dealing[relations] & np.isfinite(first[heads]))
        wrong[rows] |= (first[heads[rows], None] > last) | (last[heads[rows], None] < first)
        rows = np.flatnonzero(np.isfinite(queries.days) & self._is_dealing[relations])
        years = _in_years(queries.days[rows, None])
        born, died = self._lives
        is_absent = (years < born) | (years >= died + 1)
        is_gone = is_absent[np.arange(len(rows)), heads[rows]] & self._needs_life[relations[rows]]
        needs_life = self._needs_life[self.links.inverse[relations[rows]]]
        wrong[rows] |= is_gone[:, None] | (is_absent & needs_life[:, None])
        return wrong

    @cached_property
    def _lives(self) -> tuple[Floats, Floats]:
        """The first and the last year in which each can have lived, or NaN."""
        born, died = _year_of(self.links.graph, BORN), _year_of(self.links.graph, DIED)
        return np.fmax(born, died - LONGEST_LIFE), np.fmin(died, born + LONGEST_LIFE)

    @cached_property
    def _needs_life(self) -> Flags:
        """By relation, whether its head must be alive, as one who is "commemorated by" need not."""
        graph, (born, died) = self.links.graph, self._lives
        subjects, predicates, targets = graph.triples.T
        heads = np.r_[subjects, targets]
        relations = np.r_[predicates, self.links.inverse[predicates]]
        first, last = np.tile(_in_years(graph.spans), (2, 1)).T
        is_outside = (last < born[heads]) | (first >= died[heads] + 1)
        is_dated = np.isfinite(np.fmin(first, last) + born[heads])
        outside, dated = (
            np.bincount(relations, x, self.links.relations) for x in (is_outside, is_dated)
        )
        found: Flags = outside <= MOST_ACROSS * dated
        return found

    @cached_property
    def _years(self) -> tuple[Floats, Floats]:
        """When each party could have dealt. It is NaN for a thing, and where nothing is dated."""
        graph = self.links.graph
        years, ends = _in_years(graph.spans), graph.triples[:, ::2].ravel()
        first, last = np.full((2, self.links.size), np.nan)
        np.fmin.at(first, ends, np.fmin(*years.T).repeat(2) - YEARS_APART / 2)
        np.fmax.at(last, ends, np.fmax(*years.T).repeat(2) + YEARS_APART / 2)
        born, died = self._lives
        is_mortal = np.isfinite(born)
        first, last = np.where(is_mortal, born, first), np.where(is_mortal, died, last)
        is_lasting = ~(self._is_party | is_mortal)
        first[is_lasting], last[is_lasting] = np.nan, np.nan
        return first, last

    @cached_property
    def _is_party(self) -> Flags:
        """One of no known kind is a party if it has a part in a predicate that links its like."""
        links, kinds = self.links, np.array(self.links.graph.kinds or [""] * self.links.size)
        plays = links.roles.sign()
        is_mutual = (plays * plays[:, links.inverse]).sum(axis=0) > 0
        is_unknown = ~np.isin(kinds, [*BASIC_KINDS, *PARTIES])
        found: Flags = np.isin(kinds, [*PARTIES]) | (is_unknown & (plays @ is_mutual > 0))
        return found

    @cached_property
    def _is_dealing(self) -> Flags:
        (heads, relations, tails), (first, last) = self.links.edges.T, self._years
        is_across = (first[heads] > last[tails]) | (last[heads] < first[tails])
        is_dated = np.isfinite(first[heads] + first[tails])
        across, dated = (
            np.bincount(relations, x, self.links.relations) for x in (is_across, is_dated)
        )
        found: Flags = across <= MOST_ACROSS * dated
        return found


def _in_years(days: Floats) -> Floats:
    return 1970 + days / 365.2425


def _year_of(graph: Graph, event: re.Pattern[str]) -> Floats:
    """Return each entity's year of birth or of death, from the attributes named so."""
    years = graph.numbers[:, [bool(event.search(name)) for name in graph.attributes]]
    # Catalogues write 0 or 9999 for a year that they lack.
    years = np.where((years != 0) & (abs(years) < 2200), years, np.nan)
    found: Floats = np.fmax.reduce(years, axis=1, initial=np.nan)
    return found
