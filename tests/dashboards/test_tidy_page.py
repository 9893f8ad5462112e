"""Tidying by hand, and combining, in the browser."""

from playwright.sync_api import expect

import findspot
from tests.api.test_tidying import SALES
from tests.dashboards.browsing import choose, dashboard, enter, press, sees, settle, visit
from tests.support import edges, run_cypher


def fill(page, **words):
    for label, typed in words.items():
        page.get_by_label(label.replace("_", " "), exact=True).fill(typed)


def decided(case):
    return [row["decision"] for row in findspot.decisions(case)]


def test_an_entity_is_merged_named_typed_and_given_a_branch_and_a_claim(browser, case, write):
    findspot.load(case, write("sales.csv", *SALES))
    with dashboard(browser, case, "tidy?key=name:harbins") as page:
        fill(page, New_name="Harbin Geneva")
        press(page, "Rename")
        sees(page, "Another entity is called “Harbin Geneva”")
        fill(page, Type="Auction house")
        page.get_by_role("button", name="Set the type").dblclick()
        sees(page, "Auction house")
        assert decided(case) == ["typed"]

        press(page, "Merge spellings", "radio")
        page.reload()
        for name in "Harbin Co", "Harbin and Co":
            page.get_by_role("checkbox", name=name, exact=True).locator(
                "xpath=ancestor::label"
            ).click()
            settle(page)
        fill(page, Name_to_keep="Harbin Brothers")
        page.keyboard.press("Enter")
        settle(page)
        other = page.context.new_page()
        other.goto(page.url)
        settle(other)
        page.get_by_role("button", name="Merge these 3").dblclick()
        sees(page, "Harbin Brothers")
        expect(page.get_by_role("checkbox")).to_have_count(1)
        assert decided(case) == ["named", "same", "same", "typed"]

        # The other tab still has the entity under its old key.
        press(other, "Branch or part", "radio")
        enter(other, "The whole", "Geneva")
        press(other, "Record it")
        sees(other, "is a branch of “Harbin Geneva”")
        assert edges(case, "BRANCH_OF") == {("Harbin Brothers", "branch of", "Harbin Geneva")}

        press(page, "Add a claim", "radio")
        fill(page, Predicate="lent to", Object="Ida <b>Marsh</b>")
        press(page, "Add the claim")
        sees(page, "A claim needs a source")
        fill(page, Source="Letter 7", Date="1971")
        page.get_by_role("button", name="Add the claim").dblclick()
        sees(page, "Harbin Brothers lent to Ida <b>Marsh</b>")
        assert decided(case).count("recorded") == 1
        fill(page, Predicate="knew", Object="Marsh", Source="Letter 8")
        press(page, "Add the claim")
        sees(page, "“Marsh” is new. Did you mean “Di Marsh” or “Ida <b>Marsh</b>”?")
        assert decided(case).count("recorded") == 1
        press(page, "Add the claim")
        sees(page, "Harbin Brothers knew Marsh")


def test_a_dropped_backup_is_combined_and_a_conflict_is_given_to_the_colleague(
    browser, case, write, tmp_path
):
    with findspot.Case(tmp_path / "theirs") as theirs:
        more = write("more.csv", SALES[0], "Ada Roth,met,Eve,")
        findspot.load(theirs, write("sales.csv", *SALES), more)
        findspot.judge(theirs, "Harbins", "Harbin & Co.", "same", by="Kim")
        findspot.backup(theirs, tmp_path / "kim.findspot")
        run_cypher(theirs.connect(), "MATCH (n) DETACH DELETE n")
    findspot.load(case, tmp_path / "sales.csv")
    findspot.judge(case, "Harbins", "Harbin & Co.", "different", by="Me")
    with dashboard(browser, case) as page:
        visit(page, "Add files")
        page.locator("input[type=file]").set_input_files(tmp_path / "kim.findspot")
        sees(page, "kim.findspot would add: 1 file (more.csv); 1 claim. You already had 1")
        page.get_by_role("button", name="Combine it with this case").dblclick()
        sees(page, "has nothing more to add")
        visit(page, "Home")
        press(page, "See what it adds, and any conflicts ›", "link")
        sees(page, "Yours: different, by Me")
        press(page, "Take theirs")
        sees(page, "added: 1 decision by Kim")
    assert decided(case) == ["combined", "same", "combined"]


def test_an_unsent_claim_outlasts_a_reload_once_and_stays_with_its_entity(browser, case, write):
    findspot.load(case, write("a.csv", "subject,predicate,object", "Ada,knew,Ben"))
    with dashboard(browser, case, "tidy?key=name:ada&part=Add+a+claim") as page:
        source, address = page.get_by_role("textbox", name="Source", exact=True), page.url
        page.get_by_label("Predicate", exact=True).fill("sold to")
        page.get_by_role("textbox", name="Object", exact=True).fill("Cy")
        source.fill("Ledger B")
        choose(page, "Stance", "denied")
        page.goto(address.replace("ada", "ben"))
        expect(page.get_by_role("textbox", name="Subject")).to_have_value("Ben")
        page.wait_for_timeout(1000)
        expect(source).to_have_value("")
        for _ in range(2):
            page.goto(address)
            expect(page.get_by_role("combobox", name="Stance")).to_have_value("denied")
            page.wait_for_timeout(500)
        press(page, "Add the claim")
        expect(source).to_have_value("")
        page.reload()
        page.wait_for_timeout(1000)
        expect(source).to_have_value("")
    [denied] = findspot.show(case, "Ada")["denied"]
    assert (denied["object"], denied["claims"][0]["stance"]) == ("Cy", "denied")
