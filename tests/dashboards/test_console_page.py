"""Pages that say what their answers leave out, and a console that loses nothing."""

from playwright.sync_api import expect

import findspot
from tests.dashboards.browsing import choose, dashboard, enter, press, sees, settle, visit
from tests.support import run_cypher

LEDGER = [
    "subject,predicate,object,date",
    "Giulio Varrò,sold_to,Ben,1965",
    *(f"Ben,sold_to,Cy,{year}" for year in range(1950, 1955)),
    *(f"Hub,paid,Porter {n}," for n in range(510)),
]


def save(page, name):
    if not page.get_by_label("Its name").is_visible():
        press(page, "Save")
    page.get_by_label("Its name").fill(name)
    press(page, "Save the query")


def saved(case):
    return {query["name"]: query["cypher"] for query in findspot.queries(case) if query["saved"]}


def test_lists_paths_and_the_console(browser, case, database, write):
    findspot.load(case, write("ledger.csv", *LEDGER))
    findspot.save_query(case, "My sales", "RETURN 1")
    run_cypher(database, "MATCH (a {name: 'Cy'}), (b {name: 'Hub'}) CREATE (a)-[:PREDICTED]->(b)")
    with dashboard(browser, case) as page:
        page.set_viewport_size({"width": 1280, "height": 800})
        visit(page, "Find")
        enter(page, "Name", "hub")
        sees(page, "only the first 40 of 510 facts")
        press(page, "Show more")
        expect(page.locator(".fs-facts > details")).to_have_count(200)

        visit(page, "Connections")
        enter(page, "From", "giulio")
        settle(page)
        enter(page, "To", "cy")
        page.get_by_text("and 2 more").click()
        expect(page.get_by_text("1954 · ledger.csv, row 7")).to_be_visible()
        page.get_by_text("In time order").click()
        sees(page, "their dates do not run in time order")

        visit(page, "Cypher console")
        choose(page, "Ready and saved queries", "The graph around someone")
        enter(page, "Name", "hub")
        sees(page, "Only 500 of its 510 edges are drawn")
        editor, cypher = page.get_by_role("textbox", name="Cypher"), "MATCH (a)--(b) RETURN a, b"
        editor.fill(cypher)
        press(page, "Run")
        sees(page, "This query can match PREDICTED edges")
        save(page, "My sales")
        expect(page.get_by_text("There is a saved query called “My sales”")).to_be_in_viewport()
        assert saved(case) == {"My sales": "RETURN 1"}
        press(page, "Replace it")
        sees(page, "Saved as “My sales”")
        assert saved(case) == {"My sales": cypher}
        page.keyboard.press("Escape")
        visit(page, "Find")
        visit(page, "Cypher console")
        expect(editor).to_have_value(cypher)
        press(page, "Delete")
        press(page, "Delete the query")
        sees(page, "Deleted “My sales”")
        expect(page.get_by_role("combobox", name="Ready and saved")).to_have_value("")
        expect(editor).to_have_value(cypher)
    assert saved(case) == {}
