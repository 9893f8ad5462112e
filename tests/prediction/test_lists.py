"""The lists that a trained model gives, where documents or like names have the answer."""

from dataclasses import replace
from itertools import pairwise

import pytest

from findspot.extraction.kinds import with_kinds
from findspot.identity.variants import variants_in
from findspot.prediction.experts.roles import roles_in
from findspot.prediction.lead import Group, LeadFilter
from findspot.prediction.training import train
from tests.prediction.graphs import encoded, graph_of, numbered, with_texts
from tests.prediction.test_screen import links_of, rows_of

NAMES = [
    f"{first} {last}" for first in ("Anna", "Otto", "Paul") for last in ("Lenz", "Roke", "Vane")
]
TRADE = [
    *((a, "sold_to", b) for a, b in pairwise(NAMES)),
    *((a, "wrote_to", b) for a, b in zip(NAMES, NAMES[2:], strict=False)),
]
READ = [("Paul Vane", "sold_to", buyer) for buyer in NAMES[:5]]
STATED = LeadFilter(groups=(Group.STATED,))


def trained(graph, model):
    graph = replace(with_kinds(graph), variants=variants_in(with_kinds(graph)))
    return train(graph, encoded, model=model)


@pytest.fixture(scope="module")
def documented():
    texts = [f"Paul Vane sold a psalter to {buyer}." for _, _, buyer in READ[1:]]
    texts += ["Paul Vane was in debt. He sold his missal to Anna Lenz."]
    texts += ["Anna Roke dined beside Paul Lenz."]
    return trained(with_texts(with_kinds(graph_of(*TRADE)), *texts), "walks")


def test_every_link_that_was_read_is_listed_first_as_it_was_read(documented):
    leads, graph = documented.leads(20, "walks", STATED), documented.graph
    assert {lead.triple for lead in leads[:5]} == {numbered(graph, *link) for link in READ}
    assert [{graph.names[end] for end in x.triple[::2]} for x in leads[5:]] == [
        {"Anna Roke", "Paul Lenz"}
    ]
    assert {lead.hit_rate for lead in leads} == {None}


def test_no_other_link_is_offered_on_the_strength_of_that_sentence(documented):
    sale = numbered(documented.graph, *READ[1])
    for subject, target in sale[::2], sale[::-2]:
        wanted = LeadFilter(subject, None, target, groups=(*Group,))
        found = [lead.triple for lead in documented.leads(20, "walks", wanted)]
        assert found == [sale] * (subject == sale[0])


def test_a_passage_goes_back_to_the_name_that_a_pronoun_stands_for(documented):
    sale = numbered(documented.graph, *READ[0])
    [lead] = documented.leads(1, "walks", LeadFilter(*sale, groups=(*Group,)))
    assert lead.evidence.passages[0].start == 0


def test_the_second_guess_is_not_offered_where_a_namesake_has_the_one_answer():
    rows = [(f"Dealer {n}", "based_in", ("Florence", "London")[n % 3 == 0]) for n in range(30)]
    rows += [("Miriam Ellery", "based_in", "Florence"), ("Ellery, Miriam", "knows", "Dealer 1")]
    models = trained(graph_of(*rows, ("Otto Lenz", "knows", "Dealer 1")), "popularity")
    names, based_in = models.graph.names, models.graph.predicates.index("based_in")

    def towns(name, group):
        wanted = LeadFilter(names.index(name), based_in, groups=(group,))
        return [names[lead.triple[2]] for lead in models.leads(5, "popularity", wanted)]

    assert towns("Otto Lenz", Group.HYPOTHESES) == ["Florence", "London"]
    assert towns("Ellery, Miriam", Group.TIDYING) == ["Florence"]
    assert towns("Ellery, Miriam", Group.HYPOTHESES) == []


def test_a_missing_findspot_is_a_blank_but_never_having_sold_is_none():
    rows = [(f"Vase {n}", "made_of", "clay") for n in range(40)]
    rows += [(f"Vase {n}", "found_at", f"Site {n % 4}") for n in range(1, 40)]
    rows += [(f"Dealer {n}", "bought", f"Lot {n}") for n in range(40)]
    rows += [(f"Dealer {n}", "sold", f"Lot {n - k}") for n in range(3, 40) for k in (1, 2, 3)]
    links = links_of(*rows)
    asked = ("Vase 0", "found_at"), ("Vase 1", "found_at"), ("Dealer 0", "sold"), ("Vase 0", "sold")
    heads, relations, _ = rows_of(links, *((*own, "clay") for own in asked)).T
    assert roles_in(links).are_blank(heads, relations).tolist() == [True, False, False, False]


def test_no_guess_is_offered_where_a_document_gives_the_one_answer():
    rows = [(f"Vase {n}", "found_at", ("Vulci", "Cerveteri")[n % 3 == 0]) for n in range(30)]
    rows += [(name, "made_of", "clay") for name in ("Ambry Cup", "Selk Jug")]
    graph = with_texts(with_kinds(graph_of(*rows)), "The Ambry Cup was found at Cerveteri.")
    models = trained(graph, "popularity")
    names, found_at = models.graph.names, models.graph.predicates.index("found_at")

    def sites(name):
        wanted = LeadFilter(names.index(name), found_at, groups=(*Group,))
        return [names[lead.triple[2]] for lead in models.leads(5, "popularity", wanted)]

    assert (sites("Selk Jug"), sites("Ambry Cup")) == (["Vulci", "Cerveteri"], ["Cerveteri"])
