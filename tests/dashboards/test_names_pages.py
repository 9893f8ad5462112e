"""Groups of spellings, branches and authorities, in the browser. The services are on loopback."""

from playwright.sync_api import expect

import findspot
from tests.api.test_duplicates import BRANCHES, SIX
from tests.api.test_reconciling import ENTRIES, MAPPING, PEOPLE, real_service, wikidata
from tests.dashboards.browsing import choose, dashboard, enter, press, sees, settle
from tests.support import edges, mock_service


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    settle(other)
    return other


def spelling(page, name):
    row = page.locator("[class*=st-key-spelling-]")
    return row.filter(has=page.get_by_role("link", name=name, exact=True))


def test_a_group_is_ticked_merged_and_undone_and_branches_are_judged(browser, case, write):
    rows = [f"{name},sold,Lot {n}" for n, name in enumerate([*SIX, *BRANCHES, SIX[2]], start=11)]
    findspot.load(case, write("firms.csv", *rows))
    with dashboard(browser, case, "duplicates") as page:
        sees(page, "To judge: 1 group of spellings, 2 that may be a branch or a part.")
        sees(page, "Are these 6 names all “Thane's”?")
        spelling(page, "Thane").locator("label").click()
        page.wait_for_url("**unticked=*")
        settle(page)
        choose(page, "Name to keep", "Thane and Company")
        page.wait_for_url("**keep=name%3Athane*and*")
        page.reload()
        expect(spelling(page, "Thane").get_by_role("checkbox")).not_to_be_checked()
        stale = second_tab(page)
        page.get_by_role("button", name="Merge the ticked names").dblclick()
        sees(page, "Merged 5 names as “Thane and Company”.")
        sees(page, "Are “Thane and Company” and “Thane” the same?")
        press(stale, "Merge the ticked names")
        sees(stale, "your last click did nothing")
        assert len(findspot.judgements(case)) == 4

        page.get_by_role("button", name="Thane's London").click()
        sees(page, "Is “Thane's London” a branch of “Thane and Company”?")
        page.reload()
        sees(page, "Is “Thane's London” a branch of “Thane and Company”?")
        enter(page, "Why you think so, if you wish to say", "Its letterhead")
        settle(page)
        page.get_by_role("button", name="Yes, a branch").dblclick()
        sees(page, "Recorded: “Thane's London” is a branch of")
        assert findspot.judgements(case)[-1]["note"] == "Its letterhead"
        assert edges(case, "BRANCH_OF") == {("Thane's London", "branch of", "Thane and Company")}
        enter(page, "Only names with these letters", "york")
        sees(page, "Is “Thane's New York” a branch of")
        press(page, "Branch or part")
        press(page, "The second is a part of the first")
        sees(page, "is a part of “Thane's New York”")
        assert edges(case, "PART_OF") == {("Thane and Company", "part of", "Thane's New York")}
        for left in 5, 4:
            press(page, "Undo that")
            sees(page, ["“branch of” on", "one of 4 that were given at once"][5 - left])
            assert len(findspot.judgements(case)) == left
        press(page, "Undo that")
        expect(page.get_by_role("button", name="Undo that")).to_have_count(0)
        assert findspot.judgements(case) == []

        findspot.judge(case, "Thanes", "Thane's", "same")
        findspot.judge(case, "Thanes", "Thane & Co.", "same")
        findspot.judge(case, "Thane's London", "Thane's New York", "different")
        stale.goto(stale.url.partition("?")[0] + "?one=name:thane's london&other=name:thanes")
        press(stale, "Same")
        sees(stale, "Those are one entity.")
        enter(stale, "One", "new york")
        sees(stale, "“Thane's London” and “Thane's New York” different")
        assert stale.get_by_role("button", name="Same").count() == 0


def test_an_authority_is_a_file_or_a_service_that_is_asked_only_with_leave(
    browser, case, write, tmp_path
):
    findspot.load(case, write("people.csv", *PEOPLE), mapping=write("people.toml", MAPPING))
    rows = (f"{id};{name};{born};{ulan or ''}" for id, name, born, ulan in ENTRIES)
    table = write("register.csv", "id;name;born;ULAN", *rows)

    def links(name):
        return findspot.show(case, name)["authorities"]

    with dashboard(browser, case, "authorities") as page:
        page.locator("input[type=file]").set_input_files(write("prices.csv", "id,price", "1,20"))
        sees(page, "Cannot load prices.csv. It has no column of names")
        page.locator("input[type=file]").set_input_files(table)
        sees(page, "register.csv is ready")
        press(page, "Look up all the names")
        sees(page, "1 linked")
        page.get_by_role("button", name="Anna Keller").click()
        sees(page, "Is it Anna Keller (1931–)?")
        page.reload()
        sees(page, "Is it Anna Keller (1931–)?")
        stale = second_tab(page)
        enter(page, "Or the entry's id, if you know it", "Q4")
        sees(page, "life dates that cannot be one life's")
        page.get_by_role("button", name="Link to this entry").dblclick()
        sees(page, "Is it Otto Keller (1890–)?")
        press(stale, "Link to this entry")
        sees(stale, "your last click did nothing")
        assert links("Anna Keller") == ["urn:findspot:authority:register:Q3"]
        assert links("Otto Keller") == []
        enter(page, "Name", "anna")
        sees(page, "Linked to")
        press(page, "Unlink")
        sees(page, "Anna Keller is no longer linked")
        assert links("Anna Keller") == []

        page.get_by_text("A reconciliation service").click()
        with mock_service(wikidata) as (url, heard):
            enter(page, "Its address", f"{url}/w/api.php")
            sees(page, "This sends the name “Anna Keller” to 127.0.0.1")
            press(page, "Look it up")
            sees(page, "Nothing was sent")
            page.get_by_text("Send this name to that service").click()
            settle(page)
            enter(page, "Name", "brandt")
            sees(page, "This sends the name “Paul Brandt”")
            press(page, "Look it up")
            sees(page, "Nothing was sent")
            assert heard == []
            page.get_by_text("Send this name to that service").click()
            press(page, "Look it up")
            sees(page, "No entry of this authority fits it.")
            assert [x.query["srsearch"] for x in heard if "srsearch" in x.query] == ["paul brandt"]
            heard.clear()
            page.reload()
            sees(page, "No entry of this authority fits it.")
            expect(page.get_by_role("checkbox")).not_to_be_checked()
            assert heard == []

        with real_service(tmp_path) as url:
            enter(page, "Its address", url)
            enter(page, "Name", "otto")
            sees(page, "This sends the name “Otto Keller”")
            page.get_by_text("Send this name to that service").click()
            press(page, "Look it up")
            press(page, "Link to this entry")
            sees(page, "Otto Keller is linked")
        assert links("Otto Keller") == [url.replace("-/reconcile", "Q2")]
        press(page, "Links", "radio")
        press(page, "Undo the selected link")
        sees(page, "Undid")
        assert links("Otto Keller") == []
