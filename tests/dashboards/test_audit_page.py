"""The audit and the chain of owners in a browser, on invented objects."""

import csv
from io import BytesIO, StringIO

import pytest
from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

import findspot
from tests.cli.support import printed
from tests.dashboards.browsing import (
    choose,
    dashboard,
    downloaded,
    enter,
    press,
    sees,
    settle,
    visit,
)

ODD = "<b>Jug</b> :red[*x*]"
MUSEUM = (
    "accession_number,title,date,provenance",
    # Priority 7: nobody is named for 1930-50, and both holders are outside the continent.
    f'64.3,{ODD},1925,"Ann Finch, London, 1925 until 1930. Carl Ames, Boston, 1950 until 1964; '
    'gift to Harlow Museum, 1964."',
    # Priority 1: a seizure with no restitution.
    '75.1,Still Life,1920,"Otto Lenz, Berlin, 1920 until 1938; confiscated by the Gestapo, 1938. '
    "(Galerie Thane, Basel, 1950 until 1951); sold to Paul Brandt, New York, 1951 until 1975; "
    'gift to Harlow Museum, 1975."',
    # Priority 4: an antiquity that is first seen in 1985.
    '90.2,Kore Torso,500 BC,"Dario Pell, London, 1985 until 1990; sold to Harlow Museum, 1990."',
    # No question: made after the war, and never out of sight.
    '75.10,Harbour,1950,"(Galerie Thane, Basel, 1950 until 1951); sold to Paul Brandt, New York, '
    '1951 until 1975; gift to Harlow Museum, 1975."',
)


@pytest.fixture
def museum(case, write):
    findspot.load(case, write("museum.csv", *MUSEUM))
    return case


def lists(page, *rows):
    """The worklist has these priorities and numbers."""
    for column, cells in enumerate(zip(*rows, strict=True), start=1):
        expect(page.locator(f".fs-worklist td:nth-child({column})")).to_have_text([*cells])
    settle(page)


def shows(page, heading):
    # A list waits for the last object's heading to go, where one text fails at once.
    expect(page.locator(".fs-name")).to_have_text([heading])
    settle(page)


def test_the_worklist_is_ordered_filtered_kept_in_the_address_and_downloaded(browser, museum):
    with dashboard(browser, museum) as page:
        visit(page, "Provenance audit")
        lists(page, ("1", "75.1"), ("4", "90.2"), ("7", "64.3"))
        shows(page, "Still Life 75.1")
        assert page.get_by_test_id("stMain").inner_text().count("order of work") == 1
        expect(page.locator(".chain .row .loss")).not_to_have_count(0)
        rows = [*csv.DictReader(StringIO(downloaded(page, "Download as CSV").lstrip("\ufeff")))]
        assert [row["number"] for row in rows] == ["75.1", "90.2", "64.3"]
        with page.expect_download() as download:
            press(page, "Download for Excel")
        saved = BytesIO(download.value.path().read_bytes())
        sheet = CalamineWorkbook.from_filelike(saved).get_sheet_by_index(0, load_merged_cells=False)
        assert sheet.to_python()[3][:3] == [7, "64.3", ODD]
        press(page, ODD)
        shows(page, f"{ODD} 64.3")
        page.get_by_role("combobox", name="Periods").fill("1926-28")
        page.keyboard.press("Enter")
        expect(page.locator(".chain .shade")).to_have_count(2)
        page.reload()
        shows(page, f"{ODD} 64.3")
        expect(page.locator(".chain .shade")).to_have_count(2)
        choose(page, "Priority", "4: ")
        lists(page, ("4", "90.2"))
        page.reload()
        lists(page, ("4", "90.2"))
        shows(page, "Kore Torso 90.2")
        enter(page, "Number or title", "75.10")
        sees(page, "No object on the worklist matches")
        press(page, "Harbour 75.10")
        sees(page, "The audit has no question about it")


def test_marking_one_object_never_marks_the_next_and_can_be_taken_back(browser, museum):
    with dashboard(browser, museum) as page:
        visit(page, "Provenance audit")
        other = page.context.new_page()
        other.goto(page.url)
        shows(other, "Still Life 75.1")
        other.get_by_label("What you found").fill("Ask Basel")
        page.get_by_label("What you found").fill("Heirs *paid* in 1999")
        page.get_by_role("button", name="Mark as researched").dblclick(delay=150)
        lists(page, ("4", "90.2"), ("7", "64.3"))
        press(other, "Mark as researched")
        sees(other, "your note was not kept: “Ask Basel”")
        marks = [(row["accession"], row["note"]) for row in findspot.researched(museum)]
        assert marks == [("75.1", "Heirs *paid* in 1999")]
        press(other, "Next object")
        shows(other, "Kore Torso 90.2")
        page.reload()
        press(page, "Researched", "radio")
        sees(page, "Heirs *paid* in 1999")
        press(page, "Still Life 75.1")
        press(page, "Reopen")
        press(page, "Take the mark and its note away")
        lists(page, ("1", "75.1"), ("4", "90.2"), ("7", "64.3"))
    assert findspot.researched(museum) == []


def test_the_watch_list_outlives_back_and_a_reload_and_leads_to_routes(browser, museum):
    with dashboard(browser, museum) as page:
        visit(page, "Provenance audit")
        press(page, "Busiest dealers", "radio")
        expect(page.locator(".fs-list td")).to_have_text(
            ["Galerie Thane", "Basel", "1950–1951", "2", "1", "1"]
        )
        press(page, "Shared routes", "radio")
        expect(page.locator(".fs-list td")).to_contain_text(
            ["Harbour", "Galerie Thane → Paul Brandt", "Still Life"]
        )
        press(page, "Watch list", "radio")
        page.get_by_label("Names to watch").fill("Ames, Carl\nZeno Abt")
        press(page, "Add to the watch list")
        sees(page, "2 names on the watch list")
        press(page, "Worklist", "radio")
        lists(page, ("1", "75.1"), ("3", "64.3"), ("4", "90.2"))
        press(page, "Open its dossier", "link")
        expect(page.get_by_role("heading", level=1)).to_have_text("Find")
        page.go_back()
        lists(page, ("1", "75.1"), ("3", "64.3"), ("4", "90.2"))
        press(page, "Watch list", "radio")
        sees(page, "2 names")
        page.reload()
        choose(page, "Names to stop watching", "Ames, Carl")
        page.keyboard.press("Escape")
        press(page, "Take off the watch list")
        sees(page, "1 name on the watch list")
    assert [row["name"] for row in findspot.watch_list(museum)] == ["Zeno Abt"]


def test_a_holding_is_corrected_beside_its_clause_and_every_door_agrees(browser, museum):
    gap = "No named holder between “Ann Finch” and “Carl Ames” (1930–1950)"
    with dashboard(browser, museum) as page:
        visit(page, "Find")
        enter(page, "Name", "64.3")
        press(page, "Chain of owners", "radio")
        sees(page, gap)
        sees(page, "“Ann Finch, London, 1925 until 1930.” (museum.csv, row 2)")
        page.get_by_role("button", name="Correct").first.click()
        page.get_by_label("Until").fill("banana")
        press(page, "Record my reading")
        expect(page.get_by_test_id("stForm").locator(".fs-problem")).to_contain_text("banana")
        page.get_by_label("Until").fill("1950")
        press(page, "Record my reading")
        sees(page, "London · 1925 until 1950 · corrected")
        page.reload()
        press(page, "Chain of owners", "radio")
        statement = "Ann Finch, London, 1925 until 1950"
        expect(page.get_by_test_id("stCode")).to_contain_text(statement)
        expect(page.locator(".chain .gap")).to_have_count(0)
        report = downloaded(page, "Download a report")
        for words in report, printed(museum, "show", "64.3"):
            assert (
                statement in words and "1925 until 1950 · corrected" in words and gap not in words
            )
        assert 'class="chain"' in report and ODD not in report
        assert "64.3" not in [row["number"] for row in findspot.audit(museum)]
        press(page, "Undo")
        sees(page, gap)
        page.get_by_role("button", name="Correct").first.click()
        press(page, "Add a holder after it", "radio")
        sees(page, "Add the holder")
        expect(page.get_by_label("Holder")).to_have_count(1)
        expect(page.get_by_label("Holder")).to_have_value("")
        for label, words in ("Holder", "Bea Moss"), ("From", "1930"), ("Until", "1940"):
            page.get_by_label(label, exact=True).fill(words)
        press(page, "Add the holder")
        sees(page, "between “Bea Moss” and “Carl Ames” (1940–1950)")


def test_dated_rows_are_audited_and_accounts_that_disagree_stand_apart(browser, case, write):
    header = "subject,predicate,object,date"
    findspot.load(case, write("friends.csv", header, "Ada,knows,Ben,1950"))
    with dashboard(browser, case) as page:
        visit(page, "Provenance audit")
        sees(page, "Nothing in this case says who held an object. Under Add files")
        ledger = "Ann Finch,owned,Vela Bronze,1920-1930", "Carl Ames,owned,Vela Bronze,1950-1970"
        findspot.load(case, write("ledger.csv", header, *ledger))
        findspot.load(case, write("police.csv", header, "Dario Pell,owned,Vela Bronze,1955-1960"))
        page.reload()
        shows(page, "Vela Bronze")
        sees(page, "between “Ann Finch” and “Carl Ames” (1930–1950)")
        accounts = page.locator(".fs-accounts > div")
        expect(accounts).to_contain_text(["Carl Ames", "Dario Pell"])
        expect(page.locator(".fs-accounts")).to_have_css("display", "flex")
        # Both at one moment, as what stands above them may still be growing.
        left, right = accounts.evaluate_all(
            "all => all.map(x => x.getBoundingClientRect().toJSON())"
        )
        assert left["y"] == right["y"] and left["x"] + left["width"] <= right["x"]
        expect(page.get_by_role("button", name="Correct")).to_have_count(0)


def test_a_long_worklist_is_paged_and_an_unread_clause_is_given_its_holder(browser, case, write):
    gaps = (
        f'{n},Cup {n:03},1925,"Ann Finch, 1925 until 1930. Carl Ames, 1950."' for n in range(101)
    )
    odd = '200,Jar,1960,"Ann Finch, 1960 until 1970; in a cellar for a while; Carl Ames, 1970."'
    findspot.load(case, write("museum.csv", MUSEUM[0], *gaps, odd))
    with dashboard(browser, case) as page:
        visit(page, "Provenance audit")
        sees(page, "1–100 of 102 objects")
        press(page, "Next 100")
        lists(page, ("7", "100"), ("8", "200"))
        press(page, "Jar")
        sees(page, "Unread: “in a cellar for a while”")
        page.get_by_role("button", name="Correct").nth(1).click()
        page.get_by_label("Holder").fill("Bea Moss")
        press(page, "Record my reading")
        sees(page, "The audit has no question about it")
        expect(page.locator(".fs-link b")).to_have_text(["Ann Finch", "Bea Moss", "Carl Ames"])


def test_an_exact_number_opens_its_own_object_and_a_merged_one_is_found(browser, museum, write):
    findspot.load(
        museum,
        write("more.csv", MUSEUM[0], "90.20,Stele,500 BC,", "75.100,Vase,1900,Provenance unknown."),
    )
    findspot.judge(museum, "90.2", "90.20", "same")
    with dashboard(browser, museum) as page:
        visit(page, "Provenance audit")
        enter(page, "Number or title", "75.10")
        lists(page, ("7", "75.100"))
        shows(page, "Harbour 75.10")
        enter(page, "Number or title", "75.100")
        shows(page, "Vase 75.100")
        for number in "90.2", "90.20":
            enter(page, "Number or title", number)
            expect(page.locator(".fs-worklist td:nth-child(1)")).to_have_text(["4"])
            settle(page)


def test_a_draft_outlives_another_tab_and_a_bookmark_an_edited_row(browser, museum, write):
    with dashboard(browser, museum) as page:
        visit(page, "Provenance audit")
        press(page, "Kore Torso")
        shows(page, "Kore Torso 90.2")
        page.get_by_label("What you found").fill("Ask Pell")
        press(page, "Watch list", "radio")
        sees(page, "on the watch list")
        press(page, "Worklist", "radio")
        expect(page.get_by_label("What you found")).to_have_value("Ask Pell")
        edited = (row.replace("500 BC", "520 BC") for row in MUSEUM)
        findspot.load(museum, write("museum.csv", *edited))
        page.reload()
        shows(page, "Kore Torso 90.2")


def test_a_merge_of_two_objects_is_listed_with_their_numbers(museum):
    findspot.judge(museum, "75.1", "75.10", "same")
    [merge] = findspot.decisions(museum)
    assert all(words in merge["about"] for words in ("“Still Life” (75.1)", "“Harbour” (75.10)"))
