"""A whole case in the browser, as a new user would work it."""

import xlsxwriter
from playwright.sync_api import expect

import findspot
from findspot import loaders
from findspot.case.sources import store_with
from tests.api.test_extracting import SALE, STATEMENTS, completion
from tests.dashboards.browsing import (
    dashboard,
    downloaded,
    enter,
    press,
    sees,
    settle,
    visit,
)
from tests.support import edges, mock_service

ODD = "<b>x</b> *y* :red[z] ![a](b.png) \"q'"
LEDGER = [
    "subject;predicate;object;date;stance;quote;subject_type",
    "Giulio Varrò;sold;Krater;1965;;for cash;Person",
    f"Giulio Varrò;sold_to;{ODD};1965;;;",
    f"Giulio Varrò;sold_to;{ODD};;denied;never met;",
    f"{ODD};sold_to;Hub;1960;;;Museum",
    f"{ODD};knows;Dora;1970;;;",
    "Dora;sold_to;Hub;1975;;;",
    "Hub;bought;Krater;1980;;;",
    "G. Varrò;knows;Dora;;;;",
]


def test_a_workbook_is_mapped_loaded_and_trained_on_through_a_refresh(browser, case, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "sales.xlsx") as book:
        sheet = book.add_worksheet("Sales")
        sheet.write_row(0, 0, ["Title", "Seller", "Buyer", "Sale date", ODD])
        for n in range(1, 9):
            sheet.write_row(n, 0, [f"Vase {n}", f"Dealer {n % 3}", f"Buyer {n % 4}", 1960 + n, "a"])
    with dashboard(browser, case) as page:
        sees(page, "Drop a file above")
        page.locator("input[type=file]").set_input_files(tmp_path / "sales.xlsx")
        sees(page, "Dealer 1 sold to Buyer 1")
        page.get_by_role("textbox", name="Did").first.fill("consigned to")
        page.keyboard.press("Enter")
        sees(page, "Dealer 1 consigned to Buyer 1")
        assert findspot.sources(case) == []
        press(page, "Load")
        sees(page, "Added 32 claims and 15 entities")
        press(page, "Train the models")
        expect(page.get_by_text("Training, ")).to_be_visible()
        page.reload()
        expect(page.get_by_text("Training, ")).to_be_visible()
        visit(page, "Find")
        enter(page, "Name", "vase 3")
        sees(page, "Dealer 0 sold Vase 3")
        sees(page, "Training has finished")
        visit(page, "Leads")
        sees(page, "Hypothesis: ")
    assert ("Dealer 1", "consigned to", "Buyer 1") in edges(case, "CONSIGNED_TO")


def test_a_dossier_is_found_read_bookmarked_and_handed_over(browser, case, write):
    findspot.load(case, write("ledger.csv", *LEDGER))
    with dashboard(browser, case) as page:
        visit(page, "Find")
        enter(page, "Name", "giulio varro")
        sees(page, f"contested Giulio Varrò sold to {ODD}")
        expect(page.get_by_text("“for cash”").first).to_be_hidden()
        page.locator("summary").first.click(position={"x": 4, "y": 8})
        expect(page.get_by_text("“for cash” · ledger.csv, row 2")).to_be_visible()
        press(page, "Contradictions", "radio")
        expect(page.locator(".fs-sides > div")).to_contain_text(["row 3", "never met"])
        press(page, "Timeline", "radio")
        expect(page.locator(".scatterlayer .point")).to_have_count(2)
        press(page, "Duplicates", "radio")
        sees(page, "Are “Giulio Varrò” and “G. Varrò” the same?")
        press(page, "Same")
        sees(page, "Also written: G. Varrò")
        assert "data hash" in downloaded(page, "Download a report")
        page.goto(page.url.replace("giulio", "g."))
        press(page, "Facts", "radio")
        sees(page, "Giulio Varrò knows Dora")
        page.get_by_role("link", name="Krater").click()
        press(page, "Chain of owners", "radio")
        sees(page, "No named holder between “Giulio Varrò” and “Hub” (1965–1980)")
        visit(page, "Duplicates")
        press(page, "Judged", "radio")
        press(page, "Undo the selected judgement")
        sees(page, "No judgement stands yet")


def test_leads_are_filtered_noted_weighed_and_handed_over(browser, trained, seed):
    lead = findspot.find_leads(trained, top=10)[-1]
    [first] = findspot.find_leads(trained, subject=lead["subject"], top=1)
    with dashboard(browser, trained) as page:
        enter(page, "Subject", lead["subject"])
        verb = first["predicate"].replace("_", " ")
        sees(page, f"Hypothesis: {first['subject']} {verb} {first['object']}?")
        page.get_by_text("Who would matter more").click()
        sees(page, "rank ")
        press(page, "Confirm")
        press(page, "Record as a fact")
        expect(page.get_by_test_id("stForm").locator(".fs-problem")).to_contain_text("a source")
        page.keyboard.press("Escape")
        press(page, "Note")
        page.get_by_label("A remark to keep").fill(ODD)
        press(page, "Keep the note")
        sees(page, f"{ODD} (")
        page.keyboard.press("Escape")
        report = downloaded(page, "Download a report")
        assert "Hypothesis 1: " in report and f"seed {seed}" in report and "&lt;b&gt;x" in report
        page.set_content(report)
        expect(page.locator("polyline[stroke-dasharray]").first).to_be_attached()
        page.goto(page.url)


def test_a_models_claims_are_reviewed_beside_their_passage(browser, case, write):
    """The language model is a mock."""
    findspot.load(case, write("one.txt", f"It rained. {SALE}"), write("objects.csv", *STATEMENTS))
    with mock_service(completion) as (url, _), dashboard(browser, case) as page:
        visit(page, "Claims from text")
        press(page, "Read relations with my language model")
        page.get_by_label("Its OpenAI-compatible address").fill(f"{url}/v1")
        page.get_by_label("The model's name").fill("tiny")
        press(page, "Read")
        expect(page.locator(".fs-passage mark")).to_have_text(SALE.rstrip("."))
        settle(page)
        page.keyboard.press("Escape")
        press(page, "Accept")
        sees(page, "No claim waits")
        assert edges(case, "SOLD_TO") == {("Giulio Varro", "sold to", "Anna Keller")}
        press(page, "Undo my last review")
        press(page, "Correct")
        page.get_by_label("Predicate").fill("lent to")
        press(page, "Record my reading")
        sees(page, "Recorded: Giulio Varro lent to Anna Keller")
        visit(page, "Provenance audit")
        sees(page, "between “Giulio Varro” and “Galleria Orsolo” (1925–1951)")


def test_a_page_says_that_it_waits_for_a_load_and_then_shows_it(browser, case, write, monkeypatch):
    findspot.load(case, write("first.csv", "Ada,knows,Ben"))
    # Someone else's case could have the browser fetch a font. `dashboard` sees every request.
    write("case/.streamlit/config.toml", "[theme]", 'font = "X:http://127.0.0.1:9/font.css"')
    monkeypatch.chdir(case.folder)
    with dashboard(browser, case) as page:
        with case.writing() as writer:
            page.get_by_test_id("stSidebarNav").get_by_role("link", name="Sources").click()
            expect(page.get_by_text("Waiting for another command")).to_be_visible()
            store_with(case, writer, loaders.read([write("second.csv", "Ben,knows,Cy")]))
        expect(page.get_by_text("2 claims from 2 sources")).to_be_visible()
        expect(page.get_by_text("Waiting for another command")).to_have_count(0)
