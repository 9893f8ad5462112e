"""The graph, connections and Cypher, in the browser."""

import random
import re
from math import dist
from urllib.parse import parse_qs, urljoin, urlsplit

from playwright.sync_api import expect

import findspot
from findspot.api.views import GraphView, keep_view, short_id
from tests.api.test_views import HEADING, circles
from tests.dashboards import canvas
from tests.dashboards.browsing import (
    choose,
    dashboard,
    downloaded,
    enter,
    press,
    second_tab,
    sees,
    visit,
)
from tests.dashboards.canvas import expand, has_names, labels, node, on_canvas, places, spot
from tests.dashboards.test_workbench import LEDGER, ODD
from tests.support import wait_until

HUB = "Orsolo et Cie."


def stock_books():
    """4,193 invented sales. As in a real dealer's books, one seller has an eighth of them."""
    rng = random.Random(0)

    def people(number, style):
        parts = (
            "mar",
            "cke",
            "schrey",
            "er",
            "bou",
            "gue",
            "reau",
            "diaz",
            "lum",
            "men",
            "ti",
            "son",
        )
        words = ("".join(rng.choices(parts, k=rng.randint(2, 4))) for _ in range(3 * number))
        made = [style("{}, {} {}".format(*own)) for own in zip(words, words, words, strict=True)]
        return made, [1 / (rank + 4) for rank in range(number)]

    sellers, buyers, artists = (
        people(600, str.title),
        people(1100, str.title),
        people(1000, str.upper),
    )
    for sale in range(4193):
        seller, buyer, artist = (f'"{rng.choices(*own)[0]}"' for own in (sellers, buyers, artists))
        seller, work, year = seller if sale % 8 else HUB, f"Landscape {sale}", 1870 + sale // 42
        yield f"{work},sold as by,{artist},{year},Artwork,Artist,"
        yield f"{seller},sold through the firm to,{buyer},{year},Dealer,Collector,"
        yield f"{buyer},bought,{work},{year},Collector,Artwork,"
        yield f"{buyer},bought work by,{artist},{year},Collector,Artist,"
        yield f"{seller},sold,{work},{year},Dealer,Artwork,"
        yield f"{seller},sold work by,{artist},{year},Dealer,Artist,"


def in_address(page):
    """Return the view in the page's address, once that has the canvas's places."""

    def view():
        packed = parse_qs(urlsplit(page.evaluate("location.href")).query).get("state")
        return GraphView.unpacked(packed[0]) if packed else GraphView()

    wait_until(
        lambda: {(id, tuple(xy)) for id, xy in places(page).items()} <= view().places.items()
    )
    return view()


def test_no_words_overlap_after_three_expansions_from_a_hub(browser, case, write):
    findspot.load(case, write("sales.csv", HEADING, *stock_books()))
    with dashboard(browser, case, "graph") as page:
        page.set_viewport_size({"width": 1280, "height": 800})
        enter(page, "Start from", HUB)
        sees(page, "16 entities")
        expect(node(page, "+525 Artwork")).to_be_attached()
        assert len([box for box in labels(page) if box["isName"]]) == len(places(page)) == 19
        frame = page.locator(".fs-graph").bounding_box()
        assert min(frame["x"] + frame["width"] - 1280, frame["y"] + frame["height"] - 800) > -20
        plain = page.locator(".node:not(.central, .group)")
        for name in [plain.nth(n).get_attribute("aria-label") for n in (0, 5, 10)]:
            in_address(page)
            before = places(page)
            expand(page, name)
            after = places(page)
            assert len(after) > len(before)
            assert {id: after[id] for id in before} == before

        shares, sizes = [], set()
        for button in "Fit", *["Zoom out"] * 3, "Fit", *["Zoom in"] * 4:
            press(page, button)
            boxes = labels(page)
            assert (canvas.overlaps(boxes), canvas.clipped(page, boxes)) == ([], [])
            shares.append(sum(box["isName"] for box in boxes) / len(after))
            sizes |= {box["size"] for box in boxes if box["isName"]}
        assert shares[0] > 0.7 > shares[3] > 0
        assert sizes == {"12.5px"}

        page.set_viewport_size({"width": 390, "height": 760})
        page.reload()
        expect(page.locator(".node")).to_have_count(len(after))
        boxes = labels(page)
        assert (canvas.overlaps(boxes), {x["size"] for x in boxes if x["isName"]}) == ([], sizes)


def test_a_view_is_opened_filtered_played_saved_and_exported(browser, case, write):
    gifts = (f"Hub,gave,Thing {n:02},{1990 + n % 2}" for n in range(50))
    hub = write("hub.csv", "subject,predicate,object,date", *gifts)
    findspot.load(case, write("ledger.csv", *LEDGER), hub)
    findspot.train(case, model="popularity", scope=findspot.limit_to(sources=["ledger.csv"]))
    findspot.rewire(case, top=5)
    with dashboard(browser, case, "graph") as page:
        details = page.locator(".st-key-graph-details")
        enter(page, "Start from", "dora")
        has_names(page, "Dora", "Hub", "G. Varrò", ODD)
        page.locator(".edge", has_text="knows").and_(page.get_by_label(ODD)).click()
        expect(details).to_contain_text("1970 · ledger.csv, row 6")
        press(page, "Close the details")
        expect(details).to_be_hidden()

        # Guesses come beside the facts, which neither move nor lose their words.
        in_address(page)
        before, words = places(page), {box["words"] for box in labels(page)}
        page.get_by_text("Show predicted edges").click()
        expect(page.locator(".edge.predicted").first).to_be_attached()
        sees(page, "are from the latest run")
        assert before.items() <= places(page).items()
        assert words <= {box["words"] for box in labels(page)}
        dashed = on_canvas(page, "cy.edges().map(e => [e.data('kind'), e.style('line-style')])")
        assert {*map(tuple, dashed)} == {("asserted", "solid"), ("predicted", "dashed")}
        page.get_by_text("Show predicted edges").click()
        expect(page.locator(".edge.predicted")).to_have_count(0)

        # Hub has 53 neighbours. The first 15 are Dora, the museum's seller, Krater and 12 gifts.
        expand(page, "Hub")
        in_address(page)
        page.mouse.click(*spot(page, "+38"))
        expect(details).to_contain_text("Hub gave 38 more")
        details.get_by_role("button", name="Draw 15 more").dblclick()
        expect(details).to_contain_text("Hub gave 23 more")
        choose(page, "Draw one of them", "Thing 49")
        sees(page, "33 entities and 33 facts. Also 22 more links, in 1 group.")
        press(page, "Close the details")
        press(page, "Fit")
        before, (x, y) = in_address(page).places, spot(page, "Dora")
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 30, y + 20, steps=4)
        page.mouse.up()
        moved = {id for id, place in in_address(page).places.items() if place != before[id]}
        assert moved == {short_id("name:dora")}

        page.get_by_role("slider", name="Year").fill("1972")
        has_names(page, "Dora", "Hub", "G. Varrò", ODD)
        sees(page, "4 entities and 3 facts")
        expect(page.get_by_text("Faint lines are undated")).to_be_visible()
        page.get_by_label("Years shown").select_option("One year")
        page.get_by_role("slider", name="Year").fill("1988")
        press(page, "Play")
        sees(page, "17 entities and 15 facts")
        expect(page.locator(".fs-time output")).to_have_text("1991")
        expect(node(page, "+11")).to_be_attached()

        press(page, "Filters")
        enter(page, "Before", "the flood")
        expect(page.locator(".fs-problem")).to_be_in_viewport()
        choose(page, "Predicates", "gave")
        expect(page.get_by_test_id("stMain")).to_contain_text("Filters (1 on)")
        # The open list hides the rest of the page from roles.
        page.keyboard.press("Escape")
        expect(node(page, "G. Varrò")).to_have_count(0)
        in_address(page)
        shown, before = canvas.names(page), places(page)
        page.reload()
        has_names(page, *shown)
        assert places(page) == before
        expect(page.locator(".fs-time output")).to_have_text("1991")

        findspot.save_view(case, "Gifts", "Krater")
        press(page, "Views")
        page.get_by_label("Save this view as").fill("Gifts")
        press(page, "Save the view")
        expect(page.get_by_text("There is a view called “Gifts”")).to_be_in_viewport()
        press(page, "Replace it")
        sees(page, "Saved as “Gifts”")
        saved = findspot.saved_view(case, "Gifts").nodes
        assert saved["name:hub"].place == tuple(before[short_id("name:hub")])
        page.keyboard.press("Escape")
        press(page, "Export")
        figure = downloaded(page, "Download as SVG")
        for words, is_there in ("Thing 49", 1), ("Thing 00", 0), ("Museum", 0), ("Recorded", 1):
            assert (f">{words}<" in figure) == is_there
        assert ">Only links with 1 predicate: “gave”.<" in figure
        with page.expect_download() as download:
            press(page, "Download as PNG")
        assert download.value.path().read_bytes().startswith(b"\x89PNG")

        # A second tab opens it by its address. Another start there has none of its state.
        other = page.context.new_page()
        other.goto(urljoin(page.url, findspot.saved_views(case)[0]["address"]))
        has_names(other, *shown)
        assert places(other) == before
        enter(other, "Start from", "krater")
        has_names(other, "Krater", "Hub", "Giulio Varrò")
        expect(other.get_by_role("button", name="Filters", exact=True)).to_be_visible()
        assert canvas.names(page) == shown


BOOK = """
[entities.work]
name = "{title}"
key = "{number}"
namespace = "stock"

[entities.dealer]
name = "{dealer}"

[[claims]]
subject = "work"
predicate = "bought by"
object = "dealer"
date = "{year}"
"""


def test_a_group_is_drawn_and_folded_and_each_step_is_one_back(browser, case, write):
    # Morland's first 15 neighbours are Smith and 14 of the 40 works. Those of 1921 are the last 3.
    works = (f"M{100 + n},Harbour,Morland,{1921 if n > 36 else 1902}" for n in range(40))
    book = write("book.csv", "number,title,dealer,year", *works)
    findspot.load(case, book, mapping=write("book.toml", BOOK))
    sales = (f"Morland,sold_to,Smith,{year}" for year in (1902, 1903, 1904, 1905, 1921, ""))
    findspot.load(case, write("sales.csv", "subject,predicate,object,date", *sales))
    with dashboard(browser, case, "graph?view=Missing") as page:
        details = page.locator(".st-key-graph-details")
        sees(page, "No view is called “Missing”. The case has no saved views.")
        enter(page, "Start from", "Morland")
        first = {"Morland", "Smith", "+26", *(f"Harbour (M{100 + n})" for n in range(14))}
        has_names(page, *first)
        in_address(page)
        assert canvas.covered_heads(page) == []

        # The details push nothing out of sight.
        page.mouse.click(*spot(page, "+26"))
        expect(details).to_contain_text("26 more bought by Morland")
        assert max(spot(page, name)[0] for name in first) < details.bounding_box()["x"]
        for folded_from in "Harbour (M139)", "Morland":
            node(page, "+26").press("Enter")
            press(page, "Draw all")
            sees(page, "42 entities and 41 facts.")
            node(page, folded_from).press("Enter")
            expect(details).to_contain_text(folded_from)
            press(page, "Fold up")
            has_names(page, *first)
        expect(details.get_by_role("button", name="Fold up")).to_be_disabled()

        # Hiding Smith lets the next work out of the group, and the canvas places it.
        node(page, "Smith").press("Enter")
        expect(details).to_contain_text("Smith")
        details.get_by_role("button", name="Hide").dblclick()
        has_names(page, *first - {"Smith", "+26"}, "+25", "Harbour (M114)")
        assert in_address(page).without == ["name:smith"]
        page.go_back()
        has_names(page, *first)

        before, (x, y), (hub_x, hub_y) = places(page), spot(page, "Smith"), spot(page, "Morland")
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move((x + 5 * hub_x) / 6, (y + 5 * hub_y) / 6, steps=4)
        page.mouse.up()
        smith, hub = short_id("name:smith"), short_id("name:morland")
        dragged = in_address(page).places
        assert dist(dragged[smith], dragged[hub]) < dist(before[smith], before[hub]) / 4
        press(page, "Rearrange")
        tidy = in_address(page).places
        assert dist(tidy[smith], tidy[hub]) > dist(before[smith], before[hub]) / 2
        page.go_back()
        wait_until(
            lambda: {id: tuple(xy) for id, xy in places(page).items()}.items() <= dragged.items()
        )

        # A year limits the evidence and a group's members.
        page.get_by_label("Years shown").select_option("One year")
        has_names(page, "Morland", "Smith", "+3")
        page.locator(".edge", has_text="sold to").press("Enter")
        expect(details).to_contain_text("Left out: 4 claims outside 1921.")
        assert re.findall(r"row \d", details.inner_text()) == ["row 6", "row 7"]
        node(page, "+3").press("Enter")
        sees(page, "2 entities and 1 fact. Also 3 more links, in 1 group.")
        expect(details).to_contain_text("3 more bought by Morland")
        assert re.findall(r"M1\d\d", details.inner_text()) == ["M137", "M138", "M139"]
        page.mouse.dblclick(*spot(page, "+3"))
        late = {"Morland", "Smith", *(f"Harbour (M{n})" for n in (137, 138, 139))}
        has_names(page, *late)

        in_address(page)
        press(page, "Views")
        page.get_by_label("Save this view as").fill("Late")
        press(page, "Save the view")
        sees(page, "Saved as “Late”")
        other = second_tab(page)
        page.get_by_role("button", name="Delete the saved view").dblclick()
        sees(page, "Deleted “Late”")
        assert findspot.saved_views(case) == []
        page.reload()
        has_names(page, *late)
        other.reload()
        sees(other, "No view is called “Late”")


def test_a_line_bows_round_a_mark_and_a_few_thin_lines_have_their_words(browser, case, write):
    rows = [f"Hub,knew,N{n},1900" for n in range(9)] + ["N0,advised,N1,1921"]
    rows += [f"N{n},paid,N{n + 1},1900" for n in range(1, 8)]
    findspot.load(case, write("a.csv", "subject,predicate,object,date", *rows))
    spots = {"hub": (0, 0), "n8": (600, 0), "n7": (300, 2)}
    spots |= {f"n{n}": (200 * n - 400, 250) for n in range(7)}
    spots = {short_id(f"name:{name}"): place for name, place in spots.items()}
    keep_view(case, "Row", GraphView.around("name:hub").changed(places=spots))
    with dashboard(browser, case, "graph?view=Row") as page:
        expect(page.locator(".node")).to_have_count(10)
        assert "advised" not in {box["words"] for box in labels(page)}
        middle = on_canvas(page, "cy.edges('[name = \"Hub and N8: knew\"]')[0].midpoint()")
        assert 20 <= dist((middle["x"], middle["y"]), (300, 2)) < 30
        page.get_by_label("Years shown").select_option("One year")
        has_names(page, "Hub", "N0", "N1")
        assert "advised" in {box["words"] for box in labels(page)}


def test_the_overview_leads_to_a_community_and_back(browser, case, write):
    findspot.load(case, write("circles.csv", *circles()))
    with dashboard(browser, case, "graph") as page:
        press(page, "Or see the whole case by community", "link")
        sees(page, "The 9 linked entities form 2 communities.")
        has_names(page, "A0 and 4 others", "B0 and 3 others")
        in_address(page)
        page.locator(".edge", has_text="2 facts").click()
        press(page, "Draw the 2 entities that they join")
        has_names(page, "A0", "B0")
        in_address(page)
        page.go_back()
        has_names(page, "A0 and 4 others", "B0 and 3 others")
        page.mouse.dblclick(*spot(page, "B0 and 3 others"))
        sees(page, "4 entities and 6 facts")


def test_connections_and_cypher(browser, case, write):
    sales = (f"Dora,sold_to,Hub,{year}" for year in (1940, 1941))
    early = write("early.csv", "subject,predicate,object,date", *sales)
    findspot.load(case, write("ledger.csv", *LEDGER), early)
    with dashboard(browser, case, "paths") as page:
        details = page.locator(".st-key-graph-details")
        enter(page, "From", "giulio")
        sees(page, "Name two entities")
        enter(page, "To", "hub")
        sees(page, "Path 3, in 3 steps")
        page.get_by_text("In time order").click()
        expect(page.get_by_text("Path 3")).to_be_hidden()
        page.reload()
        sees(page, "1975 · ledger.csv, row 7")
        page.locator(".edge[aria-label='Dora and Hub: sold to']").press("Enter")
        expect(details).to_contain_text("1975 · ledger.csv, row 7")
        expect(details).not_to_contain_text("early.csv")
        assert "How Giulio Varrò is connected to Hub" in downloaded(page, "Download a report")

        visit(page, "Cypher console")
        sees(page, "SOLD_TO (3)")
        choose(page, "Ready and saved queries", "The graph around someone")
        enter(page, "Name", "Giulio")
        has_names(page, "Giulio Varrò", "Krater", ODD)
        page.reload()
        page.locator(".edge.contested").click()
        expect(details).to_contain_text("denied · “never met” · ledger.csv, row 4")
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
        page.reload()
        expect(page.get_by_role("textbox", name="Cypher")).to_have_value("MATCH (a)\nRETRUN a")
    assert findspot.queries(case)[0]["name"] == "Around"
