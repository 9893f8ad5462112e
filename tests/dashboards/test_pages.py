"""The pages on models, served by the real command and opened in a real browser."""

import re

from playwright.sync_api import expect

import findspot
from tests.dashboards.browsing import dashboard, settle, visit


def test_each_page_shows_its_results(browser, trained):
    findspot.rewire(trained, top=7)
    [lead] = findspot.find_leads(trained, top=1)
    with dashboard(browser, trained) as page:
        expect(page.get_by_text("Fictional data")).to_be_visible()
        expect(page.locator(".fs-guess")).to_contain_text(f"Hypothesis: {lead['subject']}")
        expect(page.locator(".fs-facts").first).to_contain_text("(fictional)")
        visit(page, "Centrality shifts")
        expect(page.get_by_text("7 predicted edges, from combined")).to_be_visible()
        slopes, gains = (page.get_by_test_id("stPlotlyChart").nth(n) for n in range(2))
        expect(slopes).to_contain_text(findspot.shifts(trained)["shifts"][0]["entity"][:20])
        expect(gains.locator(".scatterlayer .point")).to_have_count(20)
        expect(page.locator(".edge.predicted").first).to_be_attached()
        page.get_by_role("slider").press("ArrowLeft")
        expect(page.get_by_text("6 predicted edges, from combined")).to_be_visible()
        visit(page, "Model scores")
        expect(page.get_by_text("of the top twenty hypotheses to be right")).to_be_visible()
        expect(page.locator(".barlayer .point")).to_have_count(
            len(findspot.scores(trained)["models"])
        )
        expect(page.get_by_text("Treats a predicate as a rotation")).to_be_visible()
        visit(page, "Doubts")
        expect(page.locator(".fs-facts")).to_contain_text("fictional-antiquities-trade.csv, row")
        visit(page, "Cypher console")
        expect(page.get_by_text("25 rows", exact=True)).to_be_visible()
        visit(page, "Sources")
        expect(page.get_by_test_id("stDataFrame").first).to_contain_text(
            "fictional-antiquities-trade"
        )


def test_latent_spaces_are_mapped_searched_opened_and_asked(browser, trained):
    museum = min(x["entity"] for x in findspot.centrality(trained) if "Museum" in x["entity"])

    def choose(part):
        page.get_by_role("radio", name=part, exact=True).click()
        settle(page)

    with dashboard(browser, trained) as page:
        visit(page, "Latent spaces")
        charts = page.get_by_test_id("stPlotlyChart")
        expect(charts).to_have_count(2)
        expect(charts.first).to_contain_text("Component 1")
        point = charts.first.locator(".scatterlayer .point").first
        point.hover(force=True)
        name = charts.first.locator(".hovertext").text_content()
        point.click(force=True)
        expect(page.locator(".fs-facts")).to_contain_text(name)
        page.get_by_label("Find").fill(museum[:-2].upper())
        page.keyboard.press("Enter")
        expect(page.locator(".fs-strong").get_by_text(museum)).to_be_visible()
        settle(page)
        with page.expect_download() as download:
            page.get_by_role("button", name="Save as SVG").first.click()
        assert "not a recorded link" in download.value.path().read_text()
        choose("Clusters")
        expect(page.get_by_text("Typical: ").first).to_be_visible()
        choose("What if")
        page.get_by_label("Expression").fill(f"{museum} + acquired")
        page.keyboard.press("Enter")
        expect(page.get_by_text("Its likely links")).to_have_count(2)
        expect(page.locator(".fs-guess")).to_contain_text("hypothetical")
        choose("Gaps")
        expect(page.get_by_text(re.compile("No gap passes|Gap 1, in"))).to_be_visible()
        choose("Holes")
        expect(page.get_by_test_id("stDataFrame")).to_contain_text("X ")
        choose("Co-occurrence")
        expect(page.get_by_text("Each group is the subject of: handled")).to_be_visible()
        expect(charts).to_have_count(1)


def test_rewiring_by_one_model_and_verdicts_reach_the_case(browser, trained):
    [first] = findspot.find_leads(trained, top=1)
    with dashboard(browser, trained) as page:
        page.get_by_role("button", name="Reject").first.click()
        page.get_by_role("button", name="Never suggest this again").click()
        expect(page.get_by_text(f"Rejected: {first['subject']}")).to_be_visible()
        settle(page)
        [second] = findspot.find_leads(trained, top=1)
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Confirm").first.click()
        page.get_by_label("The source that proves it").fill("Invoice 12")
        page.get_by_role("button", name="Record as a fact").click()
        expect(page.get_by_text("Confirmed: ")).to_be_visible()
        assert [(v["verdict"], v["object"]) for v in findspot.verdicts(trained)] == [
            ("rejected", first["object"]),
            ("confirmed", second["object"]),
        ]
        page.keyboard.press("Escape")
        visit(page, "Centrality shifts")
        page.get_by_role("combobox").first.fill("graphsage")
        page.get_by_role("option", name="graphsage").click()
        settle(page)
        page.get_by_role("button", name="Rewire").click()
        expect(page.get_by_text("predicted edges, from graphsage")).to_be_visible()
        page.get_by_role("button", name="Undo").click()
        expect(page.get_by_text("The graph holds no predicted edges")).to_be_visible()


def test_an_untrained_case_trains_and_shows_odd_names_as_text(browser, case, write):
    names = ["<b>x</b>", "*x*", ":red[x]", "=1+1", "![x](x.png)"]
    findspot.load(
        case, write("a.csv", *(f"{name},knows,{names[0]}" for name in names[1:]), "*x*,knows,=1+1")
    )
    with dashboard(browser, case) as page:
        page.get_by_role("button", name="Train the models").click()
        expect(page.get_by_text("Training has finished")).to_be_visible()
        expect(page.locator(".fs-facts").first).to_contain_text("<b>x</b>")
        visit(page, "Model scores")
        expect(page.get_by_text("too few facts to test the models")).to_be_visible()
        expect(page.get_by_text("5 facts are too few")).to_be_visible()
        visit(page, "Cypher console")
        page.get_by_label("Cypher").fill("MATCH (e:Entity) RETURN e.name AS name")
        page.get_by_role("button", name="Run").click()
        cells = page.locator("[role=gridcell]")
        expect(cells).to_have_count(len(names))
        assert set(cells.all_text_contents()) == set(names)
        with page.expect_download() as download:
            page.get_by_role("button", name="Download as CSV").click()
        assert "'=1+1" in download.value.path().read_text()
        page.get_by_label("Cypher").fill("MATCH (e:Entity) DETACH DELETE e")
        page.get_by_role("button", name="Run").click()
        expect(page.locator(".fs-problem")).to_contain_text("read-only")
