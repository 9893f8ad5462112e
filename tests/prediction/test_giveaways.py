"""Facts that give each other away are hidden together, and so promise no more than is real."""

from collections import defaultdict

import numpy as np
import pytest

from findspot.case.cache import RecordCache
from findspot.case.learning import for_training
from findspot.prediction.folds import plan_at_random
from findspot.prediction.giveaways import with_batches, with_copies
from findspot.prediction.lead import LeadFilter
from findspot.prediction.training import train
from findspot.record.graph import NO_EVENT
from findspot.record.rules import Rules
from findspot.record.scope import Scope
from findspot.record.source import Cited, Source
from tests.prediction.graphs import encoded, graph_of, with_looks
from tests.support import claim


def loaded(claims):
    source = Source("1", "file.csv", "")
    return for_training(RecordCache([], [Cited(x, source) for x in claims], Rules()), Scope(), ())


def by_line(rows):
    return [claim(*row)._replace(locator=f"row {n}") for n, row in enumerate(rows, 2)]


def events_of(graph):
    found = defaultdict(set)
    for (s, p, o), event in zip(graph.triples, graph.events, strict=True):
        if event != NO_EVENT:
            found[event].add((graph.names[s], graph.predicates[p], graph.names[o]))
    return {frozenset(facts) for facts in found.values()}


def sale(n):
    seller, buyer, work = f"Seller {n % 20}", f"Buyer {n % 23}", f"Vase {n}"
    return [(seller, "sold", work), (buyer, "bought", work), (seller, "dealt with", buyer)]


SALES = {frozenset(sale(n)) for n in range(60)}
# The three statements of a sale stand sixty lines apart.
SCATTERED = [(n, sale(n)[part]) for part in range(3) for n in range(60)]


def test_neighbouring_lines_that_close_a_triangle_are_one_event():
    assert events_of(loaded(by_line(row for n in range(60) for row in sale(n)))) == SALES


@pytest.mark.parametrize("shared", ["locator", "quote", "day"])
def test_scattered_statements_are_one_event_by_what_they_share(shared):
    def stated(n, row):
        if shared == "day":
            return claim(*row, f"{1900 + n}-03-04")
        return claim(*row)._replace(**{shared: f"{n} of the ledger"})

    claims = [stated(n, row) for n, row in SCATTERED]
    assert events_of(loaded(claims)) == SALES


def test_scattered_statements_that_share_only_a_year_stay_apart():
    assert not events_of(loaded(by_line((*row, str(1900 + n)) for n, row in SCATTERED)))


def test_the_values_of_one_row_do_not_give_each_other_away():
    claims = [
        claim(f"Vase {n}", predicate, f"{predicate} {n % 2}")._replace(locator=f"row {n}")
        for n in range(40)
        for predicate in ("made of", "found at", "kept in")
    ]
    assert not events_of(loaded(claims))


def test_a_fact_that_many_rows_repeat_does_not_chain_them():
    def row(n):
        return [(f"Vase {n}", "found at", "Ruvel"), (f"Vase {n}", "comes from", "Ambria")]

    claims = [
        claim(*fact)._replace(locator=f"row {n}")
        for n in range(10)
        for fact in [*row(n), ("Ruvel", "lies in", "Ambria")]
    ]
    assert events_of(loaded(claims)) == {frozenset(row(n)) for n in range(10)}


def test_a_fold_never_parts_a_sale():
    graph = loaded(by_line(row for n in range(60) for row in sale(n)))
    plan = plan_at_random(graph, 0)
    for fold in [*plan.tuning, plan.test]:
        assert set() < events_of(fold.hidden.graph) < SALES


def collection(lacks, year="date"):
    """Acquisitions of four objects, each from one site. Half are from their vendor's usual one."""
    random, rows, truth = np.random.default_rng(0), [], set()
    for lot in range(160):
        vendor, when = lot % 20, str(1880 + lot // 20)
        site = f"Site {vendor if lot // 20 % 2 else random.integers(20)}"
        for number in range(4 * lot, 4 * lot + 4):
            name = f"Object {number * 7919 % 10007}"
            rows.append((name, "made of", f"Stone {random.integers(5)}"))
            rows.append((name, "acquired from", f"Vendor {vendor}", *[when] * (year == "date")))
            if year == "link":
                rows.append((name, "acquired in", f"Year {when}"))
            elif year == "number":
                rows.append(claim(name, "acquired in", "")._replace(object=None, value=int(when)))
            (truth.add if lacks(lot, number) else rows.append)((name, "found at", site))
    return graph_of(*rows), truth


@pytest.mark.parametrize("year", ["date", "link", "number"])
def test_findspots_are_hidden_by_acquisition_where_whole_acquisitions_lack_them(year):
    events = events_of(with_batches(collection(lambda lot, _: lot % 7 == 0, year)[0]))
    assert len(events) == 160 - 23
    assert {(len(facts), len({fact[1:] for fact in facts})) for facts in events} == {(4, 1)}
    assert {predicate for facts in events for _, predicate, _ in facts} == {"found at"}


@pytest.mark.parametrize("lacks", [lambda _, number: number % 7 == 0, lambda *_: False])
def test_nothing_is_a_batch_where_single_objects_lack_them_or_none_does(lacks):
    assert not events_of(with_batches(collection(lacks)[0]))


def test_the_rate_for_an_acquisition_with_no_findspot_is_not_that_of_its_siblings(seed):
    graph, truth = collection(lambda lot, _: lot % 7 == 0)
    models, found_at = train(graph, encoded, seed=seed), graph.predicates.index("found at")
    leads = [
        models.leads(1, wanted=LeadFilter(graph.names.index(name), found_at), explained=False)[0]
        for name, _, _ in sorted(truth)[::3]
    ]
    right = [
        (graph.names[x.triple[0]], "found at", graph.names[x.triple[2]]) in truth for x in leads
    ]
    assert 0.25 < np.mean(right) < 0.75
    assert 0.2 < np.mean([lead.hit_rate for lead in leads]) < 0.8


@pytest.mark.parametrize("seed", range(5))
def test_copies_of_one_photograph_are_hidden_together(seed):
    random = np.random.default_rng(0)
    rows = [(f"Pot {n}", "found_at", f"Site {n // 2 % 7}") for n in range(200)]
    looks = random.normal(size=(100, 384)).repeat(2, axis=0) + random.normal(0, 0.1, (200, 384))
    graph = with_looks(graph_of(*rows), {f"Pot {n}": own for n, own in enumerate(looks)})
    plan = plan_at_random(with_copies(graph), seed)
    for fold in plan.test, *plan.tuning:
        hidden = {int(graph.names[x].split()[1]) for x in fold.hidden.graph.triples[:, 0]}
        assert hidden and hidden == {n ^ 1 for n in hidden}
