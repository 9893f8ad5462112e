"""Decisions are made, refused and taken back in the browser. The language model is a mock."""

import findspot
from tests.dashboards.browsing import choose, dashboard, enter, press, sees, visit
from tests.support import edges, mock_model, sale

SALES = [("Giulio Varro", "Anna Keller"), ("Dario Pell", "Otto Lenz")]


def test_the_last_review_is_undone_after_a_reload_and_a_withdrawal_counts_all(browser, case, write):
    findspot.load(case, write("affair.txt", *(sale(*each) for each in SALES)))
    with mock_model(*SALES) as (url, _):
        findspot.extract(case, only=["relations"], model="tiny", endpoint=f"{url}/v1")
    with dashboard(browser, case) as page:
        visit(page, "Claims from text")
        press(page, "Accept")
        sees(page, "Now accepted: Giulio Varro sold to Anna Keller")
        press(page, "Correct")
        page.get_by_role("textbox", name="Predicate").fill("worked for")
        press(page, "Record my reading")
        sees(page, "Recorded: Dario Pell worked for Otto Lenz")
        page.reload()
        press(page, "Undo my last review")
        sees(page, "“corrected” on Dario Pell sold to Otto Lenz")
        assert edges(case, "!UNREVIEWED") == {("Giulio Varro", "sold to", "Anna Keller")}
        findspot.correct(case, findspot.unreviewed(case)[0]["id"], predicate="worked for")
        visit(page, "Sources")
        press(page, "Withdraw the selected source")
        page.get_by_text("Withdrawing affair.txt takes 5 claims").wait_for()
        press(page, "Withdraw it")
        sees(page, "This case is empty")
    assert findspot.sources(case) == []


def test_different_and_a_named_run_are_replaced_only_by_a_further_step(browser, case, write):
    rows = ["Giulio Varro,knew,Dario Pell", "G. Varro,knew,Otto Lenz", "Otto Lenz,knew,Dario Pell"]
    findspot.load(case, write("ledger.csv", *rows))
    findspot.judge(case, "G. Varro", "Giulio Varro", "different", by="Kim")
    findspot.train(case, model="popularity")
    findspot.rewire(case, top=2, name="mine")
    with dashboard(browser, case) as page:
        visit(page, "Centrality shifts")
        enter(page, "Name", "mine")
        sees(page, "Replace the run of that name")
        press(page, "Rewire")
        sees(page, "There is a run called “mine”")
        assert [run["edges"] for run in findspot.runs(case)] == [2]
        page.get_by_text("Replace the run of that name").click()
        sees(page, "2 predicted edges")
        press(page, "Rewire")
        sees(page, "The run “mine” has 1 predicted edge")
        visit(page, "Duplicates")
        press(page, "Two of your choice", "radio")
        enter(page, "One", "giulio")
        enter(page, "The other", "g. varro")
        sees(page, "Kim judged")
        assert page.get_by_role("button", name="Same").count() == 0
        page.get_by_text("Overrule that judgement").click()
        press(page, "Same")
        sees(page, "Merged")
        press(page, "Judged", "radio")
        press(page, "Undo the selected judgement")
        sees(page, "That restores Kim's “different”")


def test_a_dropped_file_can_correct_one_from_the_terminal(browser, case, write):
    findspot.load(case, write("net.csv", "Ada,knew,Bne"))
    with dashboard(browser, case) as page:
        visit(page, "Add files")
        page.locator("input[type=file]").set_input_files(write("new/net.csv", "Ada,knew,Ben"))
        sees(page, "The case has another net.csv")
        choose(page, "A corrected version of", "net.csv")
        sees(page, "It replaces the earlier net.csv")
        press(page, "Load")
        sees(page, "Added 1 claim")
        page.locator("input[type=file]").set_input_files(write("new/net.csv", "Ada,knew,Cy"))
        sees(page, "It replaces the earlier net.csv")
        press(page, "Load")
        sees(page, "Removed the earlier version")
    assert edges(case, "KNEW") == {("Ada", "knew", "Cy")}
    kept = sorted(file.read_text() for file in case.folder.rglob("net.csv"))
    assert kept == ["Ada,knew,Ben\n", "Ada,knew,Cy\n"]


def test_one_of_several_dropped_files_can_correct_a_source(browser, case, write):
    findspot.load(case, write("net.csv", "Ada,knew,Bne"))
    files = [write("more.csv", "Cy,knew,Di"), write("net v2.csv", "Ada,knew,Ben")]
    with dashboard(browser, case) as page:
        visit(page, "Add files")
        page.locator("input[type=file]").set_input_files(files)
        sees(page, "This makes 2 claims")
        page.get_by_text("Some of these correct a source").click()
        choose(page, "A corrected version of", "net.csv", 1)
        sees(page, "It replaces the earlier net.csv")
        press(page, "Load")
        sees(page, "Removed the earlier version")
    assert edges(case, "KNEW") == {("Ada", "knew", "Ben"), ("Cy", "knew", "Di")}


def test_a_click_that_a_change_has_overtaken_is_not_lost_in_silence(browser, case, write):
    findspot.load(case, write("ledger.csv", "Ada,knew,Ben", "Ben,knew,Cy"))
    with dashboard(browser, case) as page:
        visit(page, "Sources")
        press(page, "Withdraw the selected source")
        page.get_by_text("Withdrawing ledger.csv takes 2 claims").wait_for()
        findspot.confirm(case, "Cy", "knew", "Ada", source="ledger.csv")
        press(page, "Withdraw it")
        sees(page, "your last click did nothing")
        assert len(findspot.sources(case)) == 2
        press(page, "Withdraw it")
        sees(page, "took 3 claims")
        assert "did nothing" not in page.get_by_test_id("stMain").inner_text()
