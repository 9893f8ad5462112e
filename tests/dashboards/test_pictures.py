"""Pictures in a real browser: upload, search, match an archive, judge, and see them drawn."""

from playwright.sync_api import expect

import findspot
from tests.dashboards.browsing import choose, dashboard, enter, press, sees, visit
from tests.drawing import catalogue, mounted, pot, saved
from tests.support import wait_until


def are_drawn(page, selector, count):
    expect(page.locator(selector)).to_have_count(count)
    wait_until(lambda: page.locator(selector).evaluate_all("all => all.every(x => x.naturalWidth)"))


def test_a_print_is_found_matched_and_merged(browser, case, tmp_path, write):
    table = catalogue(tmp_path / "museum", range(3))
    findspot.load(case, write("a.csv", "Pot 1,found at,Vulci"))
    print_ = saved(mounted(pot(1)), tmp_path / "box/<b>print.jpg")
    with dashboard(browser, case) as page:
        visit(page, "Add files")
        page.locator("input[type=file]").set_input_files([table, *table.parent.rglob("*.jpg")])
        press(page, "Load")
        wait_until(lambda: len(findspot.sources(case)) == 2)
        visit(page, "Pictures")
        page.locator("input[type=file]").set_input_files(print_)
        sees(page, "It shares a surface with the picture of “Pot 1”")
        are_drawn(page, ".fs-pair img", 2)
        assert page.locator(".fs-pair i").count() > 10
        enter_entity = "Or an entity that has one"
        visit(page, "Find")
        visit(page, "Pictures")
        enter(page, enter_entity, "Pot 2")
        sees(page, "No match")

        findspot.load(case, print_.parent)
        press(page, "A whole archive", "radio")
        choose(page, "Look for each picture of", "box/")
        press(page, "Match them")
        sees(page, "1 pair may be one object")
        visit(page, "Duplicates")
        sees(page, "<b>print.jpg and images/1.jpg share a surface")
        are_drawn(page, ".fs-pictures img", 2)
        press(page, "Same")
        wait_until(lambda: len(findspot.show(case, "Pot 1")["pictures"]) == 2)
        visit(page, "Find")
        enter(page, "Name", "Pot 1")
        are_drawn(page, ".fs-pictures img", 2)
        press(page, "Open in the graph", "link")
        expect(page.locator(".node.pictured")).to_have_count(1)
