"""The queue, its graph and its random sample, in the browser."""

import findspot
from tests.dashboards.browsing import dashboard, enter, press, sees, visit
from tests.readings import ids, links, read_as
from tests.support import edges


def test_the_queue_is_sampled_and_its_rest_is_accepted_and_undone(browser, case, write, tmp_path):
    findspot.load(case, write("known.csv", "Ada,owned,Mask"))
    read_as(case, tmp_path / "a.txt", ("Ada", "owned", "Mask", 0.99), *links("sold to", 30))
    with dashboard(browser, case, "review") as page:
        sees(page, "To review: 30 new links, 1 claim in support of recorded facts.")
        sees(page, "Unreviewed: Dealer 0 sold to Buyer 0?")
        press(page, "Further support", "radio")
        sees(page, "Unreviewed: Ada owned Mask?")
        page.reload()
        sees(page, "Unreviewed: Ada owned Mask?")
        press(page, "Graph", "radio")
        page.locator(".edge.unreviewed").first.press("Enter")
        sees(page, "Unreviewed: Dealer 0")
        press(page, "Random sample", "radio")
        page.get_by_label("How many claims").fill("20")
        press(page, "Draw a random sample")
        sees(page, "Drew 20 claims")
        findspot.review(case, "accept", ids(findspot.unreviewed(case, sampled=True)[1:]))
        press(page, "Accept")
        sees(page, "Right: 20 of 20 claims")
        press(page, "Accept the rest")
        sees(page, "Accepted 10 claims unread")
        assert len(edges(case, "SOLD_TO")) == 30
        press(page, "Reviewed", "radio")
        press(page, "Undo the selected review")
        sees(page, "To review: 1 new link")
        press(page, "Undo all that went with it")
        sees(page, "To review: 10 new links")
        visit(page, "Find")
        enter(page, "Name", "Mask")
        sees(page, "+ 1 unreviewed")
    assert len(edges(case, "SOLD_TO")) == 20


def test_the_buttons_stay_in_place_and_a_speaker_is_corrected_under_the_passage(
    browser, case, tmp_path
):
    long = (
        "The Trustees of the Harlow Museum",
        "sold to",
        "Galleria Orsolo of Rome and Basel",
        0.8,
    )
    read_as(
        case, tmp_path / "a.txt", ("Ada", "owned", "Mask", 0.9), long, ("Cy", "paid", "Di", 0.7)
    )
    with dashboard(browser, case, "review") as page:
        sees(page, "Unreviewed: Ada")
        accept = page.get_by_role("button", name="Accept", exact=True)
        place = accept.bounding_box()
        for outcome in "Now accepted: Ada", "Now accepted: The Trustees":
            accept.click()
            sees(page, outcome)
            assert accept.bounding_box() == place
        press(page, "Correct")
        page.get_by_label("According to").fill("Eve")
        passage = page.locator(".fs-passage").bounding_box()
        assert page.get_by_test_id("stForm").bounding_box()["y"] > passage["y"] + passage["height"]
        press(page, "Record my reading")
        sees(page, "Recorded: [attributed] Cy paid Di (according to Eve)")
