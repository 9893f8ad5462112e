"""Searching, opening a passage and recording a claim from selected words, in a real browser."""

from playwright.sync_api import expect

import findspot
from tests.dashboards.browsing import dashboard, enter, press, sees, settle, unfold, visit
from tests.support import wait_until

TEXT = "𝔄 <b>raid</b> found Polaroids.\r\nGiulio Varro sold the krater to Anna Keller. It is lost."
EDGES = """link => {
  const box = link.getBoundingClientRect();
  return [box.left + 1, box.right - 1, box.top + box.height / 2];
}"""


def drag(page, first, last):
    """Select with the mouse, from the start of one linked name to the end of another."""
    links = page.locator(".fs-text a")
    (start, _, top), (_, end, bottom) = (links.nth(n).evaluate(EDGES) for n in (first, last))
    page.mouse.move(start, top)
    page.mouse.down()
    page.mouse.move(end, bottom, steps=8)
    page.mouse.up()


def marks(page, words):
    wait_until(lambda: "".join(page.locator(".fs-text mark").all_text_contents()) == words)
    settle(page)


def type_in(page, **boxes):
    """Type over what each box holds, and press no key after it."""
    for label, words in boxes.items():
        page.get_by_label(label, exact=True).click()
        page.keyboard.press("Control+A")
        page.keyboard.type(words)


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
        drag(page, 1, 1)
        marks(page, "Anna Keller")
        type_in(page, Subject="Giulio Varro", Predicate="sold to", Object="Anna Keller")
        drag(page, 0, 1)
        marks(page, "Giulio Varro sold the krater to Anna Keller")
        press(page, "Record it")
        sees(page, "Recorded, as decision 1: Giulio Varro sold to Anna Keller")
        [[[fact]]] = findspot.paths(case, "Giulio Varro", "Anna Keller")
        assert fact["claims"][0]["quote"] == "Giulio Varro sold the krater to Anna Keller"
        page.locator(".fs-text a").last.click()
        sees(page, "Trace a connection")
        page.locator("summary", has_text="Giulio Varro").click(position={"x": 3, "y": 10})
        press(page, "Passages that name both", "link")
        expect(page.locator(".fs-hit mark")).to_have_text(["Giulio Varro", "Anna Keller"])
        page.locator(".fs-hit a").click()
        unfold(page, "Claims that were recorded from passages")
        press(page, "Undo the selected claim")
        sees(page, "No claim stands yet.")


def test_a_name_to_leave_out_needs_no_enter(browser, case, write):
    findspot.load(case, write("a.csv", "Giulio Varro,knows,A man", "Ben,knows,A man"))
    with dashboard(browser, case) as page:
        visit(page, "Sources")
        page.get_by_text("Names for no one in particular").click()
        type_in(page, **{"Another such name": "A man"})
        press(page, "Leave it out")
        sees(page, "“A man” is now left out.")


def test_the_form_records_what_is_typed_and_then_starts_empty(browser, case, write):
    rows = "Giulio Varro,gave to,Ben", "Anna Keller,employed,Cy"
    findspot.load(case, [write("raid.txt", TEXT), write("a.csv", *rows)])
    with dashboard(browser, case) as page:
        visit(page, "Search")
        enter(page, "Words", "krater")
        page.locator(".fs-hit a").click()
        sees(page, "Record a claim")
        type_in(page, Subject="Giulio Varro", Predicate="stored stock in", Object="Anna Keller")
        type_in(page, Date="1972", **{"According to": "Ben"}, Predicate="stored stock in")
        page.keyboard.press("Enter")
        offered = "box => [...box.list.options].map(option => option.value).sort()"
        assert page.get_by_label("Predicate").evaluate(offered) == ["employed", "gave to"]
        type_in(page, Object="green lorry")
        press(page, "Record it")
        sees(
            page,
            "Giulio Varro stored stock in green lorry · attributed · according to Ben · 1972",
        )
        for label in "Subject", "Predicate", "Object", "Date", "According to":
            expect(page.get_by_label(label, exact=True)).to_have_value("")
        type_in(page, Subject="Anna", Predicate="gave", Object="Giulio")
        press(page, "Record it")
        sees(page, "Recorded, as decision 2: Anna gave Giulio · raid.txt")
