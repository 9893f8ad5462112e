"""What the buttons that undo, withdraw and merge offer and do. The language model is a mock."""

import re

import findspot
from tests.dashboards.browsing import dashboard, enter, press, sees, visit
from tests.support import edges, mock_model, sale, wait_until

SALES = [("Giulio Varro", "Anna Keller"), ("Dario Pell", "Otto Lenz")]


def test_undo_takes_the_correction_and_withdraw_counts_what_was_read(browser, case, write):
    findspot.load(case, write("Affair.txt", *(sale(*each) for each in SALES)))
    with mock_model(*SALES) as (url, _):
        findspot.extract(case, only=["relations"], model="tiny", endpoint=f"{url}/v1")
    with dashboard(browser, case) as page:
        visit(page, "Claims from text")
        press(page, "Accept")
        sees(page, "Now accepted")
        press(page, "Correct")
        page.get_by_role("textbox", name="Predicate").fill("worked for")
        press(page, "Record my reading")
        sees(page, "Recorded")
        press(page, "Undo my last review")
        wait_until(lambda: findspot.unreviewed(case))
        visit(page, "Sources")
        press(page, "Withdraw the selected source")
        warning = page.get_by_text(re.compile(r"Affair\.txt .*\d claims")).inner_text()
    held = sum(source["claims"] for source in findspot.sources(case))
    assert (edges(case, "!UNREVIEWED"), re.findall(r"(\d+) claims", warning)[0]) == (
        {("Giulio Varro", "sold to", "Anna Keller")},
        str(held),
    )


def test_two_who_were_judged_different_are_offered_no_merge(browser, case, write):
    findspot.load(case, write("a.csv", "Giulio Varro,knew,Dario Pell", "G. Varro,knew,Otto Lenz"))
    findspot.judge(case, "G. Varro", "Giulio Varro", "different", by="Kim")
    with dashboard(browser, case) as page:
        visit(page, "Duplicates")
        press(page, "Two of your choice", "radio")
        enter(page, "One", "giulio")
        enter(page, "The other", "g. varro")
        sees(page, "Otto Lenz")
        assert page.get_by_role("button", name="Same").count() == 0
