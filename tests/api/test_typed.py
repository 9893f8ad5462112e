"""Names and dates as a researcher has them, and what the answers must then say."""

import inspect
import json
from datetime import date
from importlib.metadata import version
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import findspot
from tests.cli.support import printed, public_calls
from tests.support import edges, findspot_command

SALE = "Ada", "sold to", "Cy"


@pytest.fixture
def loaded(case, write):
    findspot.load(case, write("sales.csv", "Ada,sold to,Ben", "Ben,sold to,Cy"))
    return case


@pytest.mark.parametrize(
    ("given", "earliest"),
    [
        (1951, "1951-01-01"),
        (np.int64(1951), "1951-01-01"),
        (1951.0, "1951-01-01"),
        (pd.NaT, None),
        (79, "0079-01-01"),
        (date(1951, 3, 4), "1951-03-04"),
        (pd.Timestamp("1951-03-04 10:00"), "1951-03-04"),
    ],
)
def test_a_confirmation_takes_a_year_or_a_date(loaded, given, earliest):
    findspot.confirm(loaded, *SALE, source="Bill", date=given)
    [fact] = [f for f in findspot.show(loaded, "Ada")["facts"] if f["object"] == "Cy"]
    assert fact["claims"][0]["earliest"] == earliest


def test_a_missing_value_or_an_unclear_date_is_a_bad_argument(loaded):
    for wrong in (
        lambda: findspot.show(loaded, None),
        lambda: findspot.paths(loaded, "Ada", np.nan),
        lambda: findspot.confirm(loaded, *SALE, source=np.nan),
        lambda: findspot.confirm(loaded, *SALE, source="Bill", date="03/04/1951"),
    ):
        with pytest.raises(findspot.BadArgument):
            wrong()
    assert findspot.decisions(loaded) == []


def test_a_report_takes_its_names_as_a_list(loaded, tmp_path):
    written = findspot.report(loaded, tmp_path / "a.html", ["Ada", "Cy"])
    assert written["title"] == "How Ada is connected to Cy"


def test_rejecting_a_fact_says_that_it_stays(loaded, notices):
    findspot.reject(loaded, "Ada", "sold to", "Ben")
    assert notices[-1].startswith("It stays a fact, on the word of sales.csv.")


def test_a_rejection_replaces_each_confirmation_of_its_lead(loaded, notices):
    for work in "Invoice 12", "Court file":
        findspot.confirm(loaded, "Ada", "sold to", "Cy", source=work, by="Kim")
    kept = findspot.confirm(loaded, "Cy", "sold to", "Ada", source="Invoice 12")
    notices.clear()
    rejection = findspot.reject(loaded, "Ada", "sold to", "Cy")
    assert [notice.partition(". ")[0] for notice in notices] == [
        "This replaces the confirmation by Kim, on the word of Invoice 12",
        "This replaces the confirmation by Kim, on the word of Court file",
    ]
    standing = [row["number"] for row in findspot.decisions(loaded)]
    assert standing == [rejection["number"], kept["number"]]
    sold = {(seller, buyer) for seller, _, buyer in edges(loaded, "SOLD_TO")}
    assert sold & {("Ada", "Cy"), ("Cy", "Ada")} == {("Cy", "Ada")}


def test_find_knows_addresses_and_puts_the_very_character_first(case, write):
    mail = "From: Tom Ames <ta@example.org>", "To: ben@example.org", "Date: 3 May 2001 10:00 +0000"
    findspot.load(case, write("a.eml", *mail, "Subject: Vase", "", "Hello"))
    findspot.load(case, write("a.csv", "Felix Lindt,knew,Ada", "Felix Lindt,knew,李白"))
    assert [row["name"] for row in findspot.find(case, "ta@example.org")] == ["Tom Ames"]
    assert [row["name"] for row in findspot.find(case, "李")] == ["李白", "Felix Lindt"]


def test_a_chain_marks_a_holder_whom_a_source_denies(case, write):
    rows = "Ada,owned,Urn,1930,asserted", "Ben,owned,Urn,1944,asserted", "Ben,owned,Urn,,denied"
    findspot.load(case, write("a.csv", "subject,predicate,object,date,stance", *rows))
    chain = [link for link in findspot.show(case, "Urn")["chain"] if link["holder"]]
    assert [(x["holder"], x["certainty"]) for x in chain] == [("Ada", None), ("Ben", "contested")]


def test_namesakes_that_one_file_lists_apart_are_no_likely_duplicates(case, write):
    header = "subject_id,subject,predicate,object"
    rows = "101,John Smith,knew,Ada Amm", "202,John Smith,knew,Ben Bell"
    findspot.load(case, write("a.csv", header, *rows))
    assert [pair for pair in findspot.resolve(case) if pair["probability"] > 0.5] == []


def test_an_empty_result_has_the_columns_of_a_full_one(loaded):
    for full, empty in (
        (findspot.find(loaded, "Ada"), findspot.find(loaded, "Zeno")),
        (findspot.sources(loaded), findspot.sources(loaded)[:0]),
        (findspot.paths(loaded, "Ada", "Cy"), findspot.paths(loaded, "Ada", "Cy", avoid="Ben")),
        (
            findspot.query(loaded, "RETURN 1 AS n"),
            findspot.query(loaded, "UNWIND [] AS n RETURN n"),
        ),
    ):
        assert full and not empty
        assert [*empty.to_frame().columns] == [*full.to_frame().columns]
    assert [*findspot.placeholders(loaded)["proposed"].to_frame().columns] == ["name", "facts"]


def test_a_dossier_is_a_dictionary_that_a_notebook_shows_as_tables(loaded, write):
    findspot.load(loaded, write("more.csv", "Ben,knew,<i>Di</i>"))
    dossier = findspot.show(loaded, "Ben")
    assert json.loads(json.dumps(dossier)) == dossier
    page = ElementTree.fromstring(dossier._repr_html_().replace("<br>", " "))
    summary, facts = ([[cell.text for cell in row] for row in x] for x in page.findall("table"))
    assert summary == [["name", "key", "placeholder"], ["Ben", "name:ben", "False"]]
    assert [heading.text for heading in page.findall("h4")] == ["facts"]
    assert [row[:3] for row in facts[:2]] == [
        ["subject", "predicate", "object"],
        ["Ben", "knew", "<i>Di</i>"],
    ]


def test_every_call_refuses_a_folder_in_place_of_a_case(tmp_path):
    calls = [x for x in public_calls().values() if "case" in inspect.signature(x).parameters]
    assert len(calls) > 50
    for call in calls:
        with pytest.raises(findspot.BadArgument, match="takes a case first, and not a str"):
            call("case")
        with pytest.raises(findspot.BadArgument, match="takes a case first"):
            call(case=tmp_path)


def test_python_and_the_terminal_give_the_installed_version():
    assert findspot.__version__ == version("findspot")
    assert findspot_command("--version").stdout == f"Findspot {version('findspot')}\n"


def test_confirmations_that_cite_one_work_are_listed_with_their_leads(loaded, tmp_path):
    findspot.confirm(loaded, *SALE, source="Letter")
    findspot.confirm(loaded, "Cy", "sold to", "Ben", source="Letter")
    leads = ["Ada sold to Cy", "Cy sold to Ben"]
    listed = {(source["title"], source["confirms"]) for source in findspot.sources(loaded)}
    assert listed == {("sales.csv", None), *(("Letter", lead) for lead in leads)}
    findspot.report(loaded, report := tmp_path / "a.html", "Ada")
    for shown in printed(loaded, "sources"), report.read_text("utf-8"):
        assert all(f"Letter (confirms {lead})" in shown for lead in leads)


def test_an_unnamed_index_of_dates_says_how_to_make_it_count(case, notices):
    columns = ["subject", "predicate", "object"]
    findspot.load(case, pd.DataFrame([SALE], pd.to_datetime(["1951-03-04"]), columns))
    assert any("name it “date”" in notice for notice in notices)


def test_a_report_says_what_it_leaves_out_but_names_no_call(loaded, write, tmp_path):
    findspot.load(loaded, write("more.csv", "Ada,sold to,Unknown", "Unknown,sold to,Cy"))
    for end in "Cy", "Unknown":
        findspot.report(loaded, report := tmp_path / "a.html", "Ada", end)
        assert "no one in particular" in report.read_text("utf-8")
        assert "findspot.placeholders" not in report.read_text("utf-8")
