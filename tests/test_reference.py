"""The reference is drawn from the docstrings, and they say enough."""

import inspect
import re

import pytest

from scripts.reference import CALLS, PAGE, PUBLIC, entries, page, sections


def test_the_reference_is_current():
    assert PAGE.read_text("utf-8") == page(), "Run `python scripts/reference.py`."


def test_every_public_name_has_a_docstring_and_is_in_the_reference():
    named = set(re.findall(r"`(\w+)`", page()))
    assert [name for name, x in PUBLIC.items() if not (x.__doc__ and name in named)] == []


@pytest.mark.parametrize("name", CALLS)
def test_a_call_explains_its_parameters_and_its_result_and_has_an_example(name):
    told, signature = sections(CALLS[name]), inspect.signature(CALLS[name])
    assert {*entries(told.get("Args", ""))} - {"case"} == {*signature.parameters} - {"case"}
    assert told.get("Returns") or signature.return_annotation is None
    assert re.search(rf"^(>>>|\.\.\.) .*findspot\.{name}\(", told.get("Example", ""), re.M)
