"""Time and money, and Brokers, in a browser."""

from playwright.sync_api import expect

import findspot
from tests.api.test_totals import LEDGER, MAPPING
from tests.dashboards.browsing import (
    choose,
    dashboard,
    downloaded,
    enter,
    press,
    sees,
    visit,
)

ODD = "<b>*Dorn*</b> $1$"


def test_figures_open_their_sales_and_brokers_are_ranked_through_time(browser, case, write):
    rows = *LEDGER, f"8,Jug,Varro,{ODD},1974,£5"
    findspot.load(case, write("ledger.csv", *rows), mapping=write("ledger.toml", MAPPING))
    with dashboard(browser, case, "totals") as page:
        events = page.locator(".fs-events summary")
        sees(page, "8 events. Sum of price: 1,305 GBP, from 4 events.")
        decades = page.get_by_test_id("stPlotlyChart").last.locator(".xtick")
        expect(decades).to_have_text(["1970s"])
        choose(page, "Sum", "Price (USD)")
        expect(decades).to_have_text(["1980s"])
        page.get_by_role("button", name="1970s", exact=True).dblclick()
        sees(page, "3 events. Sum of price: 1,255 GBP, from 3 events.")
        page.reload()
        expect(events).to_have_count(3)
        expect(events.last).to_contain_text(f"{ODD} bought Jug")
        events.first.click()
        expect(page.locator(".fs-events details[open]")).to_contain_text(
            "“£1,000” · ledger.csv, row 2"
        )
        assert len(downloaded(page, "Download these events").splitlines()) == 4
        bar = page.get_by_test_id("stPlotlyChart").first.locator(".bars .point").last
        bar.hover(force=True)
        bar.click(force=True)
        sees(page, "3 events. Sum of price: 400 USD, from 1 event.")
        press(page, "1 with no date")
        expect(events).to_have_count(1)
        expect(events).to_contain_text("Keller bought Ring; Pell sold to Keller")

        # What was open does not pass to another question, and a second tab has its own.
        press(page, "Party", "radio")
        expect(events).to_have_count(8)
        choose(page, "Predicate", "sold to")
        press(page, "Keller (object)")
        sees(page, "3 events. Sum of price: 1,300 GBP, from 3 events.")
        other = page.context.new_page()
        other.goto(page.url)
        press(other, "Brandt (object)")
        sees(other, "1 event. Sum of price: 1,000 GBP, from 1 event.")
        other.close()
        enter(page, "Only the links of", "pell")
        sees(page, "4 events. Sum of price: 50 GBP, from 1 event.")
        expect(events).to_have_count(1)

        page.get_by_role("button", name="Add to the report").dblclick()
        sees(page, "“Totals by party, for “sold to”: Pell” is now part 1 of the report.")

        visit(page, "Brokers")
        choose(page, "Predicates", "sold to")
        page.keyboard.press("Escape")
        # Of the 10 pairs, Varro joins the 7 with Brandt or Dorn, and shares Keller and Quill.
        sees(page, "Varro is the first broker, on 75% of the shortest paths.")
        sees(page, "Varro may hide the other brokers")
        page.get_by_role("link", name="Leave out Varro").dblclick()
        sees(page, "Pell is the first broker, on 16.7%")
        page.reload()
        sees(page, "Left out: Varro (put back)")
        press(page, "Put back Varro", "link")
        sees(page, "Varro is the first broker")
        press(page, "Decade", "radio")
        sees(page, "1 with no date and 1 whose date could fall in more than one decade")
        expect(page.locator(".legendtext")).to_contain_text(["Varro", "Quill"])
        enter(page, "Leave out", "nobody")
        sees(page, "No name or alias has the words “nobody”")
        enter(page, "Leave out", "quil")
        sees(page, "the first broker in 1 of 2 periods")
        press(page, "Add to the report")
        sees(page, "is now part 2 of the report.")
        visit(page, "Report and export")
        rows = page.frame_locator("iframe").locator("table").first.locator("tr")
        expect(rows.nth(1).locator("td")).to_have_text(
            ["Pell (subject)", "4", "50 (from 1)", "300 (from 1)"]
        )
