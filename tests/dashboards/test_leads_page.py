"""The Leads page's three lists, its filters, and confirming from a passage."""

from html import escape
from itertools import pairwise

from playwright.sync_api import expect

import findspot
from findspot.presentation.leads import LISTS, question
from tests.dashboards.browsing import (
    choose,
    dashboard,
    enter,
    press,
    second_tab,
    sees,
    settle,
    visit,
)
from tests.prediction.trade import SENTENCE, STATED, load_trade
from tests.support import edges, triple


def test_each_list_has_a_tab_and_a_passage_confirms_a_lead(browser, case, write):
    load_trade(case, write)

    def first(**asked):
        [lead] = findspot.leads(case, top=1, **asked)
        expect(page.locator(".fs-guess")).to_have_text(question(lead))
        return lead

    with dashboard(browser, case) as page:
        first()
        enter(page, "Subject", STATED[0])
        enter(page, "Object", STATED[2])
        sees(page, LISTS["stated"].caution)
        expect(page.get_by_role("columnheader", name="List", include_hidden=True)).to_have_count(1)
        for end in "Subject", "Object":
            enter(page, end, "")
        first()
        press(page, LISTS["tidying"].title, "radio")
        sees(page, first(group="tidying")["giveaway"])
        press(page, LISTS["stated"].title, "radio")
        sees(page, LISTS["stated"].caution)
        choose(page, "Link", "sold to")
        page.keyboard.press("Escape")
        assert triple(first(group="stated", predicate="sold_to")) == STATED
        sees(page, SENTENCE)
        press(page, "Confirm")
        press(page, "Record as a fact")
        sees(page, "Confirmed: ")
        sees(page, "No leads match")
        press(page, LISTS["hypotheses"].title, "radio")
        choose(page, "Kind", "Organisation")
        page.keyboard.press("Escape")
        first(predicate="sold_to", kind="Organisation")
        page.reload()
        first(predicate="sold_to", kind="Organisation")
        enter(page, "Subject", "Nobody Atall")
        sees(page, "No name or alias has those words")
        expect(page.locator(".fs-leads")).to_have_count(0)
        enter(page, "Subject", "Otto Lenz")
        enter(page, "Object", "Anna Keller")
        sees(page, "Already on record")
        expect(page.locator(".fs-facts").first).to_contain_text("ledger.csv, row 2")
    assert STATED in edges(case, "SOLD_TO")
    assert [verdict["note"] for verdict in findspot.verdicts(case)] == ["affair.txt"]


def test_a_chosen_lead_stays_chosen_and_the_maps_keep_their_search(browser, trained):
    top = findspot.leads(trained, top=3)
    with dashboard(browser, trained) as page:
        shown, rows = page.locator(".fs-guess"), page.locator(".fs-leads tr[data-key]")
        rows.nth(2).click()
        expect(shown).to_have_text(question(top[2]))
        page.reload()
        expect(shown).to_have_text(question(top[2]))
        press(page, "Note")
        page.get_by_label("A remark to keep").fill("Ask Kim")
        press(page, "Keep the note")
        expect(rows.nth(2)).to_contain_text("noted")
        expect(page.get_by_label("A remark to keep")).to_be_hidden()
        settle(page)
        press(page, "Confirm")
        page.get_by_label("The source that proves it").fill("Invoice 12")
        other = second_tab(page)
        other.locator(".fs-leads tr[data-key]").first.click()
        expect(other.locator(".fs-guess")).to_have_text(question(top[0]))
        settle(other)
        press(other, "Reject")
        press(other, "Never suggest this again")
        sees(other, "Rejected: ")
        other.close()
        left = findspot.leads(trained)
        following = left[[*map(triple, left)].index(triple(top[2])) + 1]
        page.get_by_role("button", name="Record as a fact").dblclick()
        sees(page, "Confirmed: ")
        expect(shown).to_have_text(question(following))
        assert [(x["verdict"], triple(x)) for x in findspot.verdicts(trained)] == [
            ("noted", triple(top[2])),
            ("rejected", triple(top[0])),
            ("confirmed", triple(top[2])),
        ]

        visit(page, "Latent spaces")
        expect(page.get_by_role("button", name="Train the models")).to_be_visible()
        enter(page, "Find", "museum")
        sees(page, "entities found")
        page.reload()
        sees(page, "entities found")
        labels = page.get_by_test_id("stPlotlyChart").first.locator(".annotation-text")
        expect(labels.nth(2)).to_be_visible()
        boxes = sorted((x.bounding_box() for x in labels.all()), key=lambda box: box["y"])
        assert all(a["y"] + a["height"] <= b["y"] for a, b in pairwise(boxes))
        with page.expect_download() as download:
            page.get_by_role("button", name="Save as SVG").first.click()
        saved = download.value.path().read_text()
        assert all(escape(name, quote=False) in saved for name in labels.all_text_contents())
