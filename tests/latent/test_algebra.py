import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from findspot.errors import FindspotError
from findspot.gnn.sage import DECODER
from findspot.kge.geometries import GEOMETRIES, Time
from findspot.latent.expressions import ExpressionTerm, parse


@pytest.mark.parametrize("name", ["transe", "distmult", "complex", "rotate", "graphsage"])
def test_an_analogy_repeats_the_step_that_a_predicate_takes(name):
    geometry, random = GEOMETRIES.get(name, DECODER), np.random.default_rng(0)
    heads = torch.tensor(random.normal(size=(2, 512)))
    relation = torch.tensor(random.normal(size=(1, 512 * geometry.relation_vectors)))
    if name == "graphsage":
        relation[0, :512] = torch.tensor([1.0, 0]).repeat_interleave(256)
    a, answer = geometry.interaction(heads, relation.expand(2, -1), Time(None, None)).numpy()
    found = geometry.analogy(a, *heads.numpy())
    assert np.corrcoef(found, answer)[0, 1] > 0.7


@pytest.mark.parametrize(
    ("expression", "terms"),
    [
        ("Jean-Luc  − Rome +\tA+B", [("+", "Jean-Luc"), ("-", "Rome"), ("+", "A+B")]),
        ('"Lot 7 - Krater" + sold_to', [("+", "Lot 7 - Krater"), ("+", "sold_to")]),
        ("“A + B” - [co-owner] + 't Hart", [("+", "A + B"), ("-", "co-owner"), ("+", "'t Hart")]),
        ('"Weary" Herakles + [?] vase', [("+", '"Weary" Herakles'), ("+", "[?] vase")]),
    ],
)
def test_only_a_sign_between_spaces_and_outside_quotes_is_an_operator(expression, terms):
    assert [("+" if term.added else "-", term.name) for term in parse(expression)] == terms


@pytest.mark.parametrize("expression", ["", "A +", "- A", "A + - B", " + ".join("A" * 13)])
def test_a_broken_expression_is_refused(expression):
    with pytest.raises(FindspotError):
        parse(expression)


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.text('ab +-"[]“', min_size=1).map(str.split).filter(any), min_size=1, max_size=5)
)
def test_any_name_can_be_quoted(words):
    names = [" ".join(each) for each in words]
    quoted = ('"' + name.replace('"', '""') + '"' for name in names)
    assert parse(" + ".join(quoted)) == [ExpressionTerm(True, name, False) for name in names]


@settings(derandomize=True, deadline=None)
@given(st.text('ab +-−"[]“”\n'))
def test_any_text_gives_named_terms_or_a_message(expression):
    try:
        assert all(term.name for term in parse(expression))
    except FindspotError as error:
        assert "Cannot read" in str(error) or "up to" in str(error)
