"""The graph, connections and Cypher, in the browser."""

from playwright.sync_api import expect

import findspot
from tests.dashboards.browsing import (
    choose,
    dashboard,
    downloaded,
    enter,
    press,
    sees,
    visit,
)
from tests.dashboards.test_workbench import LEDGER, ODD


def test_the_graph_is_opened_filtered_and_clicked_on_even_at_a_hub(browser, case, write):
    spokes = (f"Hub,gave,Thing {n}" for n in range(5000))
    findspot.load(case, write("ledger.csv", *LEDGER), write("hub.csv", *spokes))
    findspot.train(case, model="popularity", scope=findspot.limit_to(sources=["ledger.csv"]))
    findspot.rewire(case, top=5)
    with dashboard(browser, case) as page:
        visit(page, "Graph")
        enter(page, "Start from", "dora")
        expect(page.locator(".node")).to_have_count(4)
        expect(page.locator(".node title")).to_contain_text([ODD])
        page.get_by_role("button", name="Hub").locator("path").dblclick()
        sees(page, "4,988 neighbours not drawn")
        page.locator(".edge", has_text="bought").press("Enter")
        sees(page, "1980 · ledger.csv, row 8")
        other = page.context.new_page()
        other.goto(page.url)
        expect(other.locator(".edge")).to_have_count(4)
        expect(other.locator(".edge.predicted")).to_have_count(0)
        other.get_by_text("Show predicted edges").click()
        expect(other.locator(".edge.predicted line[stroke-dasharray]").first).to_be_attached()
        other.get_by_text("Show predicted edges").click()
        press(other, "Filters")
        enter(other, "Before", "1972")
        expect(other.locator(".edge title")).to_have_text(["knows"])
        enter(other, "Before", "")
        expect(other.locator(".edge")).to_have_count(4)
        choose(other, "Predicates", "sold_to")
        expect(other.locator(".edge title")).to_have_text(["sold_to"])
        for node in other.locator(".node path").all():
            expect(node).to_be_in_viewport()


def test_connections_and_cypher(browser, case, write):
    findspot.load(case, write("ledger.csv", *LEDGER))
    with dashboard(browser, case) as page:
        visit(page, "Connections")
        enter(page, "From", "giulio")
        sees(page, "Name two entities")
        enter(page, "To", "hub")
        sees(page, "Path 3, in 3 steps")
        page.get_by_text("In time order").click()
        expect(page.get_by_text("Path 3")).to_be_hidden()
        sees(page, "1975 · ledger.csv, row 7")
        assert "How Giulio Varrò is connected to Hub" in downloaded(page, "Download a report")
        visit(page, "Cypher console")
        sees(page, "SOLD_TO (3)")
        choose(page, "Ready and saved queries", "The graph around someone")
        enter(page, "Name", "Dora")
        expect(page.locator(".node")).to_have_count(4)
        press(page, "Table", "radio")
        expect(page.get_by_test_id("stDataFrame")).to_be_visible()
        press(page, "Save")
        page.get_by_label("Its name").fill("Around")
        press(page, "Save the query")
        sees(page, "Saved as “Around”")
        page.keyboard.press("Escape")
        page.get_by_role("textbox", name="Cypher").fill("MATCH (a)\nRETRUN a")
        press(page, "Run")
        expect(page.locator(".fs-problem")).to_contain_text("line 2, column 1")
    assert findspot.queries(case)[0]["name"] == "Around"
