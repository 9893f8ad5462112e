"""The rules behind a lead, in words, and the real paths that make them fire."""

import re
from functools import cached_property

import numpy as np

from findspot.kge.triples import Triples, among, matches
from findspot.prediction.lead import FactPath, IndexTriple, Rule
from findspot.prediction.rules.mining import confidence
from findspot.prediction.rules.paths import LONGEST, NONE, connect
from findspot.record.accusations import may_predict
from findspot.record.graph import Ints
from findspot.record.keys import predicate_key
from findspot.record.kinds import OBJECT, PLACE

RULES_SHOWN = 3
PATHS_SHOWN = 5
PATHS_SEARCHED = 300
CONSTANT_RULES_LISTED = 1000
# So many links make an entity a hub, through which any two may be connected.
HUB = 50
# The object of such a predicate is a sort of thing, and to share it connects no one.
SORTING = re.compile(
    r"\b(?:role|occupation|profession|job|title|type|category|gender|nationality|status)\b"
    r"|\b(?:is|was) an?$|\bas$"
)
Reasons = tuple[tuple[Rule, ...], tuple[FactPath, ...], tuple[IndexTriple, ...]]
NO_RULES: dict[str, Ints] = {
    "paths": np.empty((0, 3 + LONGEST), dtype=np.int64),
    "constants": np.empty((0, 6), dtype=np.int64),
}


class RuleExplainer:
    """Puts mined rules into words, and finds those that predict a triple."""

    def __init__(self, links: Triples, learnt: dict[str, Ints]) -> None:
        self._links, self._rows = links, links.csr
        self._paths, self._constants = learnt["paths"], learnt["constants"]

    def rules(self) -> list[Rule]:
        """Return every closed rule and the best of those with constants, most confident first."""
        trust = confidence(self._constants[:, 4], self._constants[:, 5])
        constants = self._constants[np.argsort(-trust, kind="stable")[:CONSTANT_RULES_LISTED]]
        rules = [*map(self._closed, self._paths), *map(self._constant, constants)]
        # A closed rule is mined from each end. Its lower confidence is the one to show.
        distinct = {rule.text: rule for rule in sorted(rules, key=lambda rule: -rule.confidence)}
        return sorted(distinct.values(), key=lambda rule: (-rule.confidence, rule.text))

    def explain(self, triple: Ints) -> Reasons:
        """Return the rules that predict a triple, the paths between its ends, and other facts."""
        routes, constants = self._routes(triple), self._fired_constants(triple)
        fired = {
            self._closed(self._paths[place]): paths
            for body, paths in routes.items()
            if (place := self._by_body.get((triple[1], *body))) is not None
        }
        # A bribe is not cited for an ordinary sale while anything else speaks for it.
        grounds = fired | {rule: [(fact,)] for rule, fact in constants.items()}
        fair = [rule for rule, paths in grounds.items() if self._is_fair(paths[0], triple)]
        others = [paths[0] for paths in routes.values() if len(paths[0]) < LONGEST]
        fair_paths = [path for path in others if self._is_fair(path, triple)]
        if fair_paths or fired.keys() & fair:
            others = fair_paths
        else:
            fair = [*fired, *(fair or constants)]
        rules = sorted(fair, key=lambda rule: -rule.confidence)[:RULES_SHOWN]
        ruled = [path for rule in rules for path in fired.get(rule, ())[:2]]
        ranked = {path: self._vagueness(path, triple) for path in (*ruled, *others)}
        telling = [path for path, (is_vague, _) in ranked.items() if not is_vague]
        # Of two paths as specific, the one that a rule speaks for comes first.
        shown = sorted(telling or ranked, key=lambda path: ranked[path][1] - (path in ruled))
        related = [constants[rule] for rule in rules if rule in constants]
        return tuple(rules), _varied(shown)[: PATHS_SHOWN if telling else 1], tuple(related)

    def _is_fair(self, path: FactPath, triple: Ints) -> bool:
        """Return whether a path accuses no one, or is for a lead that does so itself."""
        return self._accuses[triple[1]] or not any(self._accuses[fact[1]] for fact in path)

    def _vagueness(self, path: FactPath, triple: Ints) -> tuple[bool, float]:
        """Return whether a path runs through a place, a title or a hub, and how little it tells."""
        graph, degrees = self._links.graph, self._links.degrees
        stops = {end for fact in path for end in fact[::2]} - {triple[0], triple[2]}
        sorts = {sort for _, predicate, sort in path if self._is_sorting[predicate]}

        def is_vague(stop: int) -> bool:
            kind = graph.kinds[stop] if graph.kinds else ""
            is_title = stop in sorts or (kind != OBJECT and graph.names[stop].islower())
            return bool(kind == PLACE or is_title or degrees[stop] >= HUB)

        return any(map(is_vague, stops)), len(path) + float(np.log(degrees[[*stops]]).sum())

    def _routes(self, triple: Ints) -> dict[tuple[int, ...], list[FactPath]]:
        """Return paths between the ends by their relations: short ones first, then past no hub."""
        links, pair = self._links, np.array([[triple[0], triple[2]]])
        routes: dict[tuple[int, ...], list[FactPath]] = {}
        for length in range(1, self._longest + 1):
            found = connect(self._rows, pair, length, PATHS_SEARCHED)
            bodies, entities = found[:, 1 : 1 + LONGEST], found[:, 1 + LONGEST :][:, :length]
            heads = np.column_stack([np.full(len(found), triple[0]), entities[:, :-1]])
            edges = np.stack([heads, bodies[:, :length], entities], axis=2).reshape(-1, 3)
            stored = self._stored(edges).reshape(-1, length, 3)
            order = np.argsort(links.degrees[entities].sum(axis=1), kind="stable")
            for body, path in zip(bodies[order].tolist(), stored[order].tolist(), strict=True):
                routes.setdefault(tuple(body), []).append(tuple(map(tuple, path)))
        return routes

    def _fired_constants(self, triple: Ints) -> dict[Rule, IndexTriple]:
        """Return the best rule with constants from each end, with the one fact that fires it."""
        links = self._links
        fired = {}
        for head, relation, tail in links.both_ways(triple[None]):
            edges = links.edges[self._rows.starts[head] : self._rows.starts[head + 1]]
            asked = links.codes(np.c_[np.full(len(edges), relation), edges[:, 1:]])
            which, places = matches(self._constant_codes, asked)
            rules = self._constants[places]
            trust = confidence(rules[:, 4], rules[:, 5]) * (rules[:, 3] == tail)
            if trust.any():
                best = trust.argmax()
                [(subject, predicate, target)] = self._stored(edges[which[[best]]]).tolist()
                fired[self._constant(rules[best])] = subject, predicate, target
        return fired

    def _stored(self, edges: Ints) -> Ints:
        """Return each edge the way round that the graph has it."""
        triples = self._links.as_stored(edges)
        found = among(self._links.codes(triples), self._facts)
        return np.where(found[:, None], triples, triples[:, ::-1])

    def _closed(self, row: Ints) -> Rule:
        relation, body = self._forward(row)
        body = tuple(step for step in body if step != NONE)
        names = ["X", *"ABC"[: len(body) - 1], "Y"]
        atoms = " and ".join(map(self._atom, names, body, names[1:]))
        return _rule(atoms, self._atom("X", relation, "Y"), row[1], row[2])

    def _constant(self, row: Ints) -> Rule:
        relation, body, given, implied, support, predictions = row.tolist()
        names = self._links.graph.names
        condition = self._atom("X", body, f"“{names[given]}”")
        conclusion = self._atom("X", relation, f"“{names[implied]}”")
        return _rule(condition, conclusion, support, predictions)

    def _atom(self, head: str, relation: int, tail: str) -> str:
        predicates = self._links.graph.predicates
        if relation >= len(predicates):
            head, tail = tail, head
        return f"{head} {predicates[relation % len(predicates)]} {tail}"

    def _forward(self, row: Ints) -> tuple[int, tuple[int, ...]]:
        """Return a closed rule's relation and body, read from the subject to the object."""
        relation, body = int(row[0]), row[3:].copy()
        if relation >= len(self._links.graph.predicates):
            steps = body[body != NONE]
            body[: len(steps)] = self._links.inverse[steps[::-1]]
            relation = int(self._links.inverse[relation])
        return relation, tuple(body.tolist())

    @cached_property
    def _by_body(self) -> dict[tuple[int, ...], int]:
        order = np.argsort(-confidence(self._paths[:, 1], self._paths[:, 2]), kind="stable")
        keys = (self._forward(row) for row in self._paths[order])
        return {(head, *body): place for (head, body), place in zip(keys, order, strict=True)}

    @cached_property
    def _is_sorting(self) -> list[bool]:
        return [bool(SORTING.search(predicate_key(x))) for x in self._links.graph.predicates]

    @cached_property
    def _accuses(self) -> list[bool]:
        return [not may_predict(name, None) for name in self._links.graph.predicates]

    @cached_property
    def _longest(self) -> int:
        return LONGEST if (self._paths[:, -1] != NONE).any() else LONGEST - 1

    @cached_property
    def _facts(self) -> Ints:
        return np.sort(self._links.codes(self._links.graph.triples))

    @cached_property
    def _constant_codes(self) -> Ints:
        return self._links.codes(self._constants[:, :3].astype(np.int64))


def _varied(paths: list[FactPath]) -> tuple[FactPath, ...]:
    """Return the paths that repeat neither the entities nor the predicates of one before them."""
    kept: list[FactPath] = []
    seen: set[frozenset[int] | tuple[int, ...]] = set()
    for path in paths:
        entities = frozenset(end for fact in path for end in fact[::2])
        predicates = tuple(sorted(fact[1] for fact in path))
        if len(path) == 1 or seen.isdisjoint((entities, predicates)):
            kept.append(path)
            seen.update((entities, predicates))
    return tuple(kept)


def _rule(condition: str, conclusion: str, support: int, predictions: int) -> Rule:
    trust = float(confidence(np.array(support), np.array(predictions)))
    return Rule(f"If {condition}, then perhaps {conclusion}", int(support), trust)
