"""Lists of results as DataFrames, and as tables in a notebook."""

import json
from xml.etree import ElementTree

import pytest

from findspot.errors import BadArgument
from findspot.util.results import MAX_SHOWN, Results, listed

MARKUP = "<script>alert(1)</script> & $x$"
ROWS = Results(
    [
        {"name": "Ada", "score": 0.0, "aliases": [], "evidence": {}},
        {"name": MARKUP, "score": 1 / 3, "aliases": [MARKUP, "B"], "evidence": {MARKUP: MARKUP}},
    ]
)


def parsed(results):
    return ElementTree.fromstring(results._repr_html_().replace("<br>", "\n"))


def test_one_string_or_several_are_listed_and_nothing_else_is():
    assert (listed("1933-45"), listed(["a", "b"]), listed([])) == (("1933-45",), ("a", "b"), ())
    for wrong in 1909, ["a", 1909]:
        with pytest.raises(BadArgument, match="1909 is not a string"):
            listed(wrong)


def test_results_are_a_list_and_a_slice_of_them_is_results():
    assert json.loads(json.dumps(ROWS)) == ROWS
    assert ROWS[-1]["name"] == MARKUP
    assert ROWS[1:].to_frame().to_dict("records") == [ROWS[1]]


def test_paths_have_a_row_for_each_fact():
    a, b, c = ({"subject": name} for name in "ABC")
    frame = Results([[[a], [b, c]], [[c]]]).to_frame()
    assert [*frame.columns] == ["path", "step", "subject"]
    assert frame.to_numpy().tolist() == [[1, 1, "A"], [1, 2, "B"], [1, 2, "C"], [2, 1, "C"]]


def test_a_table_shows_users_text_as_text_at_every_depth():
    page = parsed(ROWS[::-1])
    headings, second, first = page.find("table")
    assert [cell.text for cell in headings] == [*ROWS[0]]
    assert [cell.text for cell in first] == ["Ada", "0.0", None, None]
    assert [cell.text for cell in second[:3]] == [MARKUP, "0.333333", f"{MARKUP}\nB"]
    assert [*second[3].find("details/table").itertext()] == [MARKUP, MARKUP]
    assert page.find(".//script") is None


def test_a_long_table_says_that_it_is_cut_and_an_empty_one_that_it_is_empty():
    page = parsed(Results({"number": n} for n in range(1000)))
    assert len(page.findall(".//td")) == MAX_SHOWN
    assert page.findtext("p") == f"The first {MAX_SHOWN} of 1,000."
    assert parsed(Results()).text == "No results."
