"""Centrality shifts, in a browser."""

from playwright.sync_api import expect

import findspot
from findspot.record.fact import Triple
from findspot.record.prediction import Prediction
from tests.dashboards.browsing import choose, dashboard, press, sees


def test_shifts_beyond_chance_come_first_and_only_the_run_in_view_is_undone(browser, case, write):
    ring = (f"Dealer {n},knew,Dealer {(n + step) % 120}" for n in range(120) for step in (1, 2))
    findspot.load(case, write("ring.csv", *ring))
    findspot.train(case, model="popularity")
    findspot.rewire(case, top=1, name="spare")
    # Five short cuts from one dealer make a broker. Ties to near neighbours do not.
    with case.writing() as writer:
        [model] = writer.reader.runs()
        for name, ends in ("near", [3, 117]), ("far", range(20, 120, 20)):
            links = (Triple("name:dealer 0", "knew", f"name:dealer {end}") for end in ends)
            edges = [Prediction(x, -n, 0.25, model.model, name) for n, x in enumerate(links)]
            writer.change(
                runs={model._replace(name=name, at=f"2999-01-0{len(edges)}T00:00Z"): edges}
            )
    with dashboard(browser, case, "shifts") as page:
        sees(page, "5 predicted edges, from popularity. By their hit rates, about 1 of the 5")
        sees(page, "beyond chance, allowing for the 120 entities tested, if the predicted")
        [first, *_] = findspot.shifts(case)["shifts"]
        assert first["entity"] == "Dealer 0"
        expect(page.locator(".fs-shifts tr[data-key]").first).to_contain_text("Dealer 0")
        sees(page, f"How likely: {first['probability']:.0%}.")
        # The drawing below must not run the page again, and so take a message away.
        page.get_by_role("textbox", name="Name").fill("near")
        press(page, "Rewire")
        sees(page, "There is a run called “near”")
        page.wait_for_timeout(2000)
        assert "There is a run called “near”" in page.inner_text("body")
        page.get_by_role("slider").press("ArrowLeft")
        sees(page, "Counting 4 edges of this run and 2 of the other")
        page.reload()
        sees(page, "4 predicted edges")
        choose(page, "Run", "near")
        sees(page, "No shift is beyond chance")
        sees(page, "2 predicted edges")
        other = page.context.new_page()
        other.goto(page.url)
        sees(other, "2 predicted edges")
        page.get_by_role("button", name="Undo this run").dblclick(delay=150)
        sees(page, "There is no longer a run called “near”")
        other.reload()
        sees(other, "There is no longer a run called “near”")
        expect(other.get_by_role("button", name="Undo this run")).to_have_count(0)
        assert [run["name"] for run in findspot.runs(case)] == ["spare", "far"]
