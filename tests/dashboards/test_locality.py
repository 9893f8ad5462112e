"""The everyday pages, run by Streamlit's own test runner, never read the whole record."""

import sys

import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

import findspot
from findspot.cypher.reader import Reader
from findspot.presentation.reports import entity_report

RING = [f"Dealer {n},knew,Dealer {(n + step) % 12}" for n in range(12) for step in (1, 2)]
SALES = ["Ada,sold to,Ben", "Ada,sold to,Cy", "Dora,sold to,Ben", "Eli,sold to,Ben"]


def framed(module):
    from findspot.dashboards import contents, pages

    [page] = (p for own in contents.SECTIONS.values() for p in own if p.module == module)
    pages._framed(page)


def ran(app):
    app.run(timeout=90)
    shown = " ".join(element.proto.body for element in app.get("html"))
    assert not app.exception
    assert "fs-box fs-problem" not in shown
    return shown


@pytest.fixture
def opened(case, write, monkeypatch):
    findspot.load(case, write("ring.csv", *RING, *SALES))
    findspot.train(case, model="popularity")
    monkeypatch.setenv("FINDSPOT_CASE", str(case.folder))
    # The runner leaves its script as the main module, which any later child process would run.
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    stated = Reader.stated

    def only_some(reader, about=None):
        assert about is not None, "The whole record was read."
        return stated(reader, about)

    monkeypatch.setattr(Reader, "stated", only_some)
    monkeypatch.setattr(findspot.Case, "record", lambda *_: only_some(None))

    def open_page(module, **names):
        app = AppTest.from_function(framed, args=(module,))
        for parameter, name in names.items():
            app.query_params[parameter] = findspot.find(case, name)[0]["key"]
        return app

    yield open_page
    st.cache_resource.clear()


def test_looking_and_deciding_read_only_what_they_are_about(case, opened):
    assert "best attested" in ran(opened("entities"))
    assert "ring.csv, row" in ran(opened("entities", key="Dealer 3"))
    assert "Dealer 4" in entity_report(case, "Dealer 3").html
    assert "5 entities and 7 facts" in ran(opened("neighbourhoods", key="Dealer 3"))
    assert "Path 1, in 2 steps" in ran(opened("paths", start="Dealer 3", end="Dealer 7"))

    leads = opened("leads")
    assert "Hypothesis: " in ran(leads)
    next(box for box in leads.text_input if "proves it" in box.label).set_value("A letter")
    next(button for button in leads.button if button.label == "Record as a fact").click()
    assert "Confirmed: " in ran(leads)
    assert "Hypothesis: " in ran(leads)

    pair = opened("duplicates", one="Dealer 3", other="Dealer 9")
    ran(pair)
    next(button for button in pair.button if button.label == "Same").click()
    assert "Merged: " in ran(pair)
