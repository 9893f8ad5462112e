"""Searching, opening a passage and recording a claim from selected words, in a real browser."""

from playwright.sync_api import expect

import findspot
from tests.dashboards.browsing import choose, dashboard, enter, press, sees, visit

TEXT = "𝔄 <b>raid</b> found Polaroids.\r\nGiulio Varro sold the krater to Anna Keller. It is lost."
SELECT = """text => {
  const links = text.querySelectorAll("a");
  getSelection().setBaseAndExtent(links[0].firstChild, 0, links[1].firstChild, 11);
  text.dispatchEvent(new MouseEvent("mouseup"));
}"""


def test_a_claim_is_recorded_from_the_selected_words_of_a_hit(browser, case, write):
    rows = "Giulio Varro,sold to,Ben", "Anna Keller,sold to,Cy"
    findspot.load(case, [write("raid.txt", TEXT), write("a.csv", *rows)])
    with dashboard(browser, case) as page:
        visit(page, "Find")
        enter(page, "Name", "polaroid")
        press(page, "search the texts", "link")
        sees(page, "<b>raid</b> found Polaroids.")
        expect(page.locator(".fs-hit mark")).to_have_text(["Polaroids"])
        page.locator(".fs-hit a").click()
        expect(page.locator(".fs-text a")).to_have_text(["Giulio Varro", "Anna Keller"])
        page.locator(".fs-text").evaluate(SELECT)
        expect(page.locator(".fs-text mark").first).to_have_text("Giulio Varro")
        for label, option in ("Subject", "Giulio"), ("Predicate", "sold to"), ("Object", "Anna"):
            choose(page, label, option)
        press(page, "Record it")
        sees(page, "Recorded, as decision 1: Giulio Varro –sold to→ Anna Keller")
        [[[fact]]] = findspot.paths(case, "Giulio Varro", "Anna Keller")
        assert fact["claims"][0]["quote"] == "Giulio Varro sold the krater to Anna Keller"
        page.locator(".fs-text a").last.click()
        sees(page, "Trace a connection")
        page.locator("summary", has_text="Giulio Varro").click(position={"x": 3, "y": 10})
        press(page, "Passages that name both", "link")
        expect(page.locator(".fs-hit mark")).to_have_text(["Giulio Varro", "Anna Keller"])
        page.locator(".fs-hit a").click()
        page.get_by_text("Claims that were recorded from passages").click()
        press(page, "Undo the selected claim")
        sees(page, "No claim stands yet.")
