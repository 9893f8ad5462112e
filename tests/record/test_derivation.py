import random

import numpy as np
import pytest

from findspot.errors import FindspotError
from findspot.record.claim import Claim, Stance
from findspot.record.entity import count_mentions, derive_entities
from findspot.record.fact import derive_facts
from findspot.record.keys import Mention
from findspot.record.placeholders import Placeholders
from findspot.record.snapshot import snapshot
from findspot.record.vocabulary import Vocabulary
from findspot.record.when import Day
from tests.support import claim

TRADE = Vocabulary.from_toml(
    '[sold_to]\nsynonyms = ["sells to"]\ninverses = ["bought_from"]\n[knows]\nsymmetric = true'
)


def entities(claims):
    return derive_entities(count_mentions(claims), claims, Placeholders())


def test_case_spacing_and_unicode_form_make_one_entity_and_accents_two():
    spellings = ["Anna Varrò", "Anna Varrò", "ANNA  VARRO\u0300", "Anna Varro"]
    found = entities([claim(name, "visits", "Basel") for name in spellings])
    assert [entity.name for entity in found] == ["Anna Varro", "Anna Varrò", "Basel"]
    assert found[1].aliases == ("ANNA  VARRO\u0300",)


def test_curled_quotes_and_long_dashes_make_no_second_entity():
    assert Mention.named("“Pat” O’Neill–Roy").key == Mention.named('"Pat" O\'Neill-Roy').key


def test_a_fact_has_the_strongest_stance_and_spans_its_claims():
    [fact] = derive_facts(
        [
            claim("A", "sold to", "B", "1975", stance=Stance.ATTRIBUTED),
            claim("a", "SOLD_TO", "b", "March 1971"),
            claim("A", "sold to", "B", "1900", stance=Stance.DENIED),
        ],
        Vocabulary(),
    )
    assert (fact.stance, fact.claims, fact.denials) == (Stance.ASSERTED, 2, 1)
    assert (fact.earliest, fact.latest) == (Day(1971, 3, 1), Day(1975, 12, 31))


def test_an_open_ended_claim_leaves_its_fact_open():
    [fact] = derive_facts([claim("A", "p", "B", "by 1985"), claim("A", "p", "B", "1980")], TRADE)
    assert (fact.earliest, fact.latest) == (None, Day(1985, 12, 31))


def test_a_denied_triple_is_no_fact_and_no_edge():
    claims = [claim("A", "sold_to", "B", stance=Stance.DENIED)]
    graph = snapshot(claims)
    assert derive_facts(claims, Vocabulary()) == []
    assert (len(graph.triples), graph.excluded.tolist()) == (0, [[0, 0, 1]])


def test_synonyms_inverses_and_symmetry_make_one_fact():
    claims = [
        claim("A", "sold_to", "B"),
        claim("A", "Sells To", "B"),
        claim("B", "bought from", "A"),
        claim("B", "knows", "A"),
        claim("A", "knows", "B"),
    ]
    assert {(fact.triple, fact.claims) for fact in derive_facts(claims, TRADE)} == {
        (("name:a", "sold_to", "name:b"), 3),
        (("name:a", "knows", "name:b"), 2),
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[sold_to", "not valid TOML"),
        ('[sold_to]\nsynonym = ["sells"]', "may hold only"),
        ('[sold_to]\ninverses = "bought_from"', "may hold only"),
        ('[a]\nsynonyms = ["c"]\n[b]\nsynonyms = ["c"]', "two meanings"),
    ],
)
def test_a_mistake_in_the_vocabulary_is_named(text, cause):
    with pytest.raises(FindspotError, match=cause):
        Vocabulary.from_toml(text)


def test_a_doubtful_value_does_not_become_a_property():
    vase = Mention.named("Krater 7")
    [entity] = entities(
        [
            Claim(vase, "height", value=41),
            Claim(vase, "findspot", value="Vulci", certainty="possibly"),
            Claim(vase, "status", value="stolen", stance=Stance.ATTRIBUTED),
        ]
    )
    assert entity.attributes == {"height": (41,)}


def test_a_snapshot_does_not_depend_on_the_order_of_claims():
    chance = random.Random(0)
    claims = [
        claim(chance.choice("ABCDab"), chance.choice(["p", "P", "q"]), chance.choice("ABCD"), when)
        for when in chance.choices([None, "1970", "by 1980"], k=60)
    ]
    one, other = snapshot(claims), snapshot(chance.sample(claims, len(claims)))
    assert (one.names, one.predicates) == (other.names, other.predicates)
    np.testing.assert_array_equal(one.triples, other.triples)
    np.testing.assert_array_equal(one.spans, other.spans)


def test_the_price_of_a_sale_is_not_an_attribute_that_could_give_the_sale_away():
    vase = Mention.named("Krater 7")
    graph = snapshot([Claim(vase, "price", value=900, event="e"), Claim(vase, "height", value=41)])
    assert (graph.attributes, graph.numbers.tolist()) == (("height",), [[41]])
