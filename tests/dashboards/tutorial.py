"""The tutorial's way through the browser, for its test and for its pictures."""

from playwright.sync_api import expect

from tests.dashboards.browsing import downloaded, enter, press, sees, settle, visit

KRATER = "Heron Krater"


def follow(page, show=lambda name: None):
    """Go from Home to the finding, and return its redacted report. `show` is told of each sight."""
    sees(page, "claims from the texts to review")

    visit(page, "Find")
    enter(page, "Name", KRATER)
    sees(page, "1 unreviewed against")
    press(page, "Chain of owners", "radio")
    sees(page, "by descent to his son")
    expect(page.get_by_test_id("stMain")).not_to_contain_text("Maldavi")

    visit(page, "Brokers")
    press(page, "Decade", "radio")
    expect(page.get_by_role("row").filter(has_text="1980s")).to_contain_text("Odile Marchevin")
    settle(page)
    show("brokers")

    visit(page, "Leads")
    sees(page, "Hypothesis: ")
    show("leads")
    enter(page, "Subject", KRATER)
    page.wait_for_url("**/*subject=*")
    sees(page, f"Hypothesis: {KRATER} excavated at Necropolis of Sarvena?")
    sees(page, "rusty earth")

    visit(page, "Pictures")
    enter(page, "Or an entity that has one", KRATER)
    sees(page, "Krater in print 14")
    show("pictures")
    press(page, "Judge whether they are one", "link")
    press(page, "Same")
    sees(page, "Merged")

    visit(page, "Find")
    enter(page, "Name", KRATER)
    sees(page, f"{KRATER} excavated at Necropolis of Sarvena")
    press(page, "Chain of owners", "radio")
    sees(page, "Not yet washed")
    sees(page, "disputed")
    show("dossier")
    press(page, "Add to the report")
    sees(page, "is now part 1 of the report")

    visit(page, "Report and export")
    page.get_by_text("Redact", exact=True).click()
    sees(page, "Pseudonyms stand for")
    return downloaded(page, "Download as a web page")
