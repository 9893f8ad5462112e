"""Picking findings, declaring who may be named, and downloading redacted files."""

import re

import docx
from playwright.sync_api import expect

import findspot
from tests.dashboards.browsing import (
    choose,
    dashboard,
    downloaded,
    enter,
    press,
    second_tab,
    sees,
    settle,
    visit,
)
from tests.sharing.reading import all_text
from tests.support import wait_until

SALES = [
    "subject,predicate,object,date,subject_type,object_type",
    "Giulio Varro,sold to,Anna Keller,1985,Person,Person",
    "Anna Keller,sold to,Ambry Museum,1990,Person,",
    "Otto Lenz,sold to,Ambry Museum,1901,Person,",
]


def test_from_picked_findings_to_a_redacted_report(browser, case, write):
    findspot.load(case, write("thane.csv", *SALES))

    def titles():
        return [row["title"] for row in findspot.outline(case)["findings"]]

    with dashboard(browser, case, "share") as page:
        sees(page, "Nothing is picked yet")
        enter(page, "Entity", "Anna Keller")
        page.get_by_role("button", name="Add to the report").dblclick()
        sees(page, "1. Anna Keller")
        choose(page, "Add a part", "Your own text")
        press(page, "Add the text")
        sees(page, "Type a heading or some text first.")
        page.get_by_role("textbox", name="Heading").fill("Summary")
        page.get_by_role("textbox", name="Text", exact=True).fill("Varro told Quill.")
        press(page, "Add the text")
        sees(page, "2. Summary")
        enter(page, "Title", "The Keller affair")
        preview = page.frame_locator("iframe")
        expect(preview.get_by_role("heading", level=1)).to_have_text("The Keller affair")

        # Words that are still being typed are in the file, each time.
        for words in "No ledger.", "No letters.":
            page.get_by_role("textbox", name="Its limits").fill(words)
            assert f"<li>{words}</li>" in downloaded(page, "Download as a web page")
            settle(page)

        # A second tab that still shows the old order must not move the wrong part.
        stale = page.context.new_page()
        stale.goto(page.url)
        sees(stale, "2. Summary")
        page.get_by_role("button", name="Move up").dblclick()
        sees(page, "1. Summary")
        press(stale, "Move up")
        sees(stale, "your last click did nothing")
        stale.close()
        assert titles() == ["Summary", "Anna Keller"]

        page.get_by_text("Redact", exact=True).click()
        sees(page, "If one is a name, hide it: Quill.")
        visit(page, "Tidy")
        page.reload()
        press(page, "Add a claim", "radio")
        page.wait_for_url(re.compile("part=Add"))
        visit(page, "Report and export")
        sees(page, "Pseudonyms stand for all who may be living.")
        expect(page).not_to_have_url(re.compile("part="))
        page.get_by_role("link", name="List the hidden names in this report").click()
        sees(page, "3 names. Tick")
        sees(page, "Redaction hides 4 of this case's 4 names.")
        enter(page, "Name or pseudonym", "ambry")
        sees(page, "1 name. Tick")
        page.get_by_test_id("stDataFrame").click(position={"x": 16, "y": 52})
        press(page, "Show 1 name")
        sees(page, "Redaction hides 3 of this case's 4 names.")
        page.get_by_role("spinbutton").fill("1920")
        press(page, "Apply these rules")
        sees(page, "Redaction hides 2 of this case's 4 names.")
        page.get_by_role("textbox", name="Hide a name").fill("Quill")
        press(page, "Hide it")
        sees(page, "Redaction hides 3 of this case's 5 names.")

        press(page, "Report", "radio")
        sees(page, "1. Summary")
        page.reload()
        sees(page, "Redacted: pseudonyms stand for 2 of 3 names.")
        names = {x["name"]: x["written_as"] for x in findspot.redactions(case)["names"]}
        told = f"{names['Giulio Varro']} told {names['Quill']}."
        expect(preview.get_by_text(told)).to_be_visible()
        with page.expect_download() as download:
            press(page, "Download for Word")
        assert download.value.suggested_filename == "redacted-report.docx"
        with download.value.path().open("rb") as file:
            text = "\n".join(own.text for own in docx.Document(file).paragraphs)
        assert told in text and f"{names['Anna Keller']} sold to Ambry Museum" in text
        assert not re.search("Varro|Keller|Quill", text)

        press(page, "Export", "radio")
        choose(page, "Format", "CSV")
        table = downloaded(page, "Download the export")
        assert "Otto Lenz,sold to,Ambry Museum" in table and "Keller" not in table

        page.get_by_text("Redact", exact=True).click()
        sees(page, "Files have real names.")
        press(page, "Who is hidden", "radio")
        enter(page, "Name or pseudonym", "thane")
        sees(page, "1 title. Tick")
        page.get_by_test_id("stDataFrame").click(position={"x": 16, "y": 52})
        press(page, "Show 1 title")
        sees(page, "Saved.")
        assert "thane.csv" in findspot.redactions(case)["declared"]["show"]

        history = "Anna Keller, Berlin, 1930 until 1938; confiscated by the Gestapo, 1938."
        findspot.load(case, write("objects.csv", "title,provenance", f'Keller Torso,"{history}"'))
        visit(page, "Provenance audit")
        with page.expect_download() as download:
            press(page, "Download redacted")
        assert download.value.suggested_filename == "redacted-worklist.xlsx"
        cells = all_text(download.value.path())
        assert "[name] torso" in cells and names["Anna Keller"].lower() in cells
        assert "keller" not in cells


def test_typed_words_outlast_a_reload_and_another_tabs_words(browser, case, write):
    findspot.load(case, write("thane.csv", *SALES))
    findspot.add_to_report(case, "Anna Keller")
    with dashboard(browser, case, "share") as page:
        page.get_by_role("textbox", name="Title").fill("The vase")
        page.reload()
        wait_until(lambda: findspot.outline(case)["title"] == "The vase")
        other = second_tab(page)
        for tab, words in (other, "Theirs."), (page, "Ours."):
            tab.get_by_role("textbox", name="Your own words").fill(words)
            tab.keyboard.press("Tab")
            wait_until(lambda own=words: own in findspot.outline(case)["findings"][0]["text"])
        sees(page, "The box now has both versions.")
    assert findspot.outline(case)["findings"][0]["text"] == "Theirs.\n\nOurs."
