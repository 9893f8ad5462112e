"""The Leads page's three lists, its filters, and confirming from a passage."""

from playwright.sync_api import expect

import findspot
from findspot.presentation.leads import LISTS, question
from tests.dashboards.browsing import choose, dashboard, enter, press, sees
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
        choose(page, "Link", "sold_to")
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
    assert STATED in edges(case, "SOLD_TO")
    assert [verdict["note"] for verdict in findspot.verdicts(case)] == ["affair.txt"]
