"""Home, the search box, History and restoring, with reloads, double clicks and a second tab."""

from playwright.sync_api import expect

import findspot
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
from tests.support import edges, run_cypher, sale

ODD = "<b>x</b> *y*"
LEDGER = [
    "Giulio Varrò,sold_to,Anna Keller",
    "G. Varrò,sold_to,Otto Lenz",
    f"Otto Lenz,knew,{ODD}",
]
OBJECTS = ["accession number,title,provenance", '1971.12,Red krater,"Ada Roth, 1950."']


def seek(page, words):
    page.get_by_role("searchbox").fill(words)
    page.keyboard.press("Enter")


def undo_button(page, words):
    row = page.get_by_test_id("stHorizontalBlock").filter(has=page.locator(".fs-event"))
    return row.filter(has_text=words).get_by_test_id("stPopoverButton")


def test_home_leads_to_the_work_and_one_box_finds_names_numbers_and_passages(browser, case, write):
    findspot.load(case, write("ledger.csv", *LEDGER))
    with dashboard(browser, case, "") as page:
        page.set_viewport_size({"width": 1280, "height": 800})
        sees(page, "holds 5 entities and 3 facts, which rest on 3 claims from 1 source.")
        expect(page.locator(".fs-queue")).to_have_text(["1 set of names that may be one"])
        expect(page.locator(".fs-tally")).to_have_text(["sold to2", "knew1"])
        expect(page.locator(".fs-event")).to_contain_text(["Loaded ledger.csv"])
        expect(page.get_by_role("button", name="Train the models")).to_be_visible()
        expect(page.get_by_test_id("stSidebarNavLink").last).to_be_in_viewport(ratio=1)

        findspot.load(case, write("objects.csv", *OBJECTS), write("a.txt", sale("G. Varro", "Ben")))
        page.reload()
        sees(page, "Read the texts of a.txt, objects.csv")
        seek(page, "varro")
        expect(page.locator(".fs-found a")).to_have_text(["G. Varrò", "Giulio Varrò"])
        expect(page.locator(".fs-hit mark")).to_have_text(["Varro"])
        seek(page, "1971.1")
        sees(page, "No passage matches")
        page.reload()
        page.locator(".fs-found").get_by_role("link", name="Red krater").click()
        expect(page.locator("h2")).to_have_text("Red krater 1971.12")
        key = page.url.partition("?")[2]
        for title, address in ("Tidy", "tidy"), ("Authorities", "authorities"):
            link = page.get_by_test_id("stMain").get_by_role("link", name=title)
            expect(link).to_have_attribute("href", f"{address}?{key}")


def test_history_undoes_only_the_row_that_was_asked_about(browser, case, write):
    findspot.load(case, write("ledger.csv", *LEDGER), write("extra.csv", "Ada,knew,Ben"))
    findspot.note(case, "Otto Lenz", "knew", "Anna Keller", "First", by="Kim")
    findspot.reject(case, "Anna Keller", "knew", ODD, note="Second", by="Kim")
    findspot.judge(case, "G. Varrò", "Giulio Varrò", "same", by="Lee")

    def standing():
        return [row["decision"] for row in findspot.decisions(case)]

    with dashboard(browser, case, "history") as page:
        choose(page, "By", "Kim")
        sees(page, "2 events of 5")
        page.reload()
        expect(page.locator(".fs-about")).to_have_text(
            [f"Anna Keller knew {ODD}", "Otto Lenz knew Anna Keller"]
        )
        other = second_tab(page)
        for tab in other, page:
            # A second click that counted would close it again.
            undo_button(tab, "Second").dblclick()
            expect(tab.get_by_role("button", name="Undo it")).to_be_visible()
        page.get_by_role("button", name="Undo it").dblclick()
        sees(page, "Undid Kim's “rejected”")
        expect(page.locator(".fs-past")).to_contain_text(["undone"])
        press(other, "Undo it")
        sees(other, "your last click did nothing")
        assert standing() == ["same", "noted"]
        other.close()

        page.goto(page.url.partition("?")[0])
        undo_button(page, "extra.csv").click()
        press(page, "Withdraw it")
        sees(page, "Withdrawing extra.csv took 1 claim")
        assert len(edges(case, "KNEW")) == 1
        undo_button(page, "Withdrew").click()
        press(page, "Undo it")
        sees(page, "Loaded extra.csv again: 1 claim.")
        assert ("Ada", "knew", "Ben") in edges(case, "KNEW")


def test_a_dropped_backup_is_restored_or_else_offered_for_combining(browser, case, write, tmp_path):
    findspot.load(case, write("ledger.csv", *LEDGER))
    findspot.judge(case, "G. Varrò", "Giulio Varrò", "same", by="Lee")
    findspot.backup(case, first := tmp_path / "first.findspot")
    findspot.load(case, write("extra.csv", "Ada,knew,Ben"))
    findspot.backup(case, second := tmp_path / "second.findspot")
    with case.reading() as reader:
        run_cypher(reader.database, "MATCH (n) DETACH DELETE n")
    with findspot.Case(tmp_path / "copy") as copy, dashboard(browser, copy) as page:
        drop = page.locator("input[type=file]").set_input_files
        drop(write("torn.findspot", "PK"))
        expect(page.locator(".fs-problem")).to_have_text(
            "torn.findspot is damaged, or is not a Findspot backup."
        )
        page.reload()
        drop(first)
        sees(page, "Restored first.findspot: 3 claims from 1 source, and 1 decision.")
        assert [row["by"] for row in findspot.decisions(copy)] == ["Lee"]
        drop(second)
        expect(page.get_by_role("button", name="Combine it with this case")).to_be_visible()
        assert len(findspot.sources(copy)) == 1
        page.reload()
        press(page, "Combine it with this case")
        expect(page.get_by_text("4 claims from 2 sources")).to_be_visible()
        press(page, "Put it away")
        sees(page, "See what the case holds")
        assert {first.name, second.name}.isdisjoint(x.name for x in copy.folder.rglob("*.findspot"))
        visit(page, "History")
        undo_button(page, "second.findspot").click()
        press(page, "Undo it")
        expect(page.get_by_text("3 claims from 1 source")).to_be_visible()


def test_a_dossier_keeps_its_tab_and_gives_none_to_the_next(browser, case, write):
    rows = [
        "subject,subject_id,predicate,object,date",
        "John Smith,s1,sold to,Ada,1950",
        "John Smith,s2,sold to,Ben,1960",
        "John Smithson,s3,sold to,Cy,1970",
    ]
    findspot.load(case, write("smiths.csv", *rows))
    with dashboard(browser, case, "entity") as page:
        enter(page, "Name", "John Smith")
        sees(page, "sold to Ada")
        choose(page, "Which name", "linked to Ben")
        sees(page, "sold to Ben")
        press(page, "Timeline", "radio")
        table = page.get_by_test_id("stDataFrame")
        expect(table).to_contain_text("1960")
        page.reload()
        expect(table).to_contain_text("1960")
        choose(page, "Which name", "Smithson")
        expect(page.locator(".fs-facts")).to_contain_text("sold to Cy")
        press(page, "Timeline", "radio")
        expect(table).to_contain_text("1970")
        settle(page)
        enter(page, "Name", "Ada")
        expect(page.locator("h2")).to_have_text("Ada")
        settle(page)
        while "Ada" in page.locator("h2").inner_text():
            page.go_back()
            page.wait_for_timeout(500)
            settle(page)
        expect(page.locator("h2")).to_contain_text("John Smithson")
        expect(page.get_by_role("textbox", name="Name", exact=True)).to_have_value("John Smithson")
