"""The terminal screen, driven by Textual's pilot."""

import asyncio

import pytest

import findspot
from findspot.tui.app import ScreenApp
from tests.readings import ids, links, read_as
from tests.support import edges, findspot_command, sale

MARKUP = "[bold]Ada[/] [@click=app.quit]Roe[/"


@pytest.fixture
def drive(case, tmp_path):
    """Runs a script that is given `press`, which sends keys and returns the words on the screen."""

    def run(script, folder=tmp_path):
        async def piloted():
            app = ScreenApp(case, folder, "Kim")
            async with app.run_test(size=(140, 40)) as pilot:

                async def press(*keys):
                    await pilot.press(*keys)
                    await pilot.pause()
                    while any(not w.is_finished and w.group != "_loader" for w in app.workers):
                        await pilot.pause(0.02)
                    await pilot.pause()
                    lines = app.screen._compositor.render_strips()
                    return "\n".join(line.text for line in lines)

                await press()
                await script(press)

        asyncio.run(piloted())

    return run


def test_claims_are_accepted_corrected_rejected_and_undone_by_keyboard(case, drive, tmp_path):
    read_as(case, tmp_path / "article.txt", *links("sold to", 4))

    async def script(press):
        shown = await press()
        assert "Unreviewed: Dealer 0 sold to Buyer 0?" in shown
        assert "Item 0: Dealer 0 sold to Buyer 0. Item 1" in shown
        assert "To review: 2 new links." in await press("a", "r")
        assert "Nothing is changed" in await press("c", "enter")
        assert "is no stance" in await press("tab", "tab", "tab", *"true", "enter")
        await press("escape", "c", "ctrl+s", "tab", *"paid")
        assert "Recorded: Buyer 2 paid Dealer 2" in await press("enter")
        assert edges(case, "!UNREVIEWED") == {
            ("Dealer 0", "sold to", "Buyer 0"),
            ("Buyer 2", "paid", "Dealer 2"),
        }
        assert "Unreviewed: Dealer 2 sold to Buyer 2?" in await press("u")
        await press("c", *["tab"] * 4, *"Cy")
        assert "[attributed] Dealer 2 sold to Buyer 2 (according to Cy)" in await press("enter")
        await press("u")

    drive(script)
    assert [(x["claim"][:8], x["review"], x["by"]) for x in findspot.reviews(case)] == [
        ("Dealer 1", "rejected", "Kim"),
        ("Dealer 0", "accepted", "Kim"),
    ]


def test_keys_that_outrun_the_store_are_all_stored_before_it_quits(case, drive, tmp_path):
    read_as(case, tmp_path / "article.txt", *links("sold to", 8))
    queue = ids(findspot.unreviewed(case))

    async def script(press):
        await press(*"ararar", "q")

    drive(script)
    given = [(x["id"], x["review"]) for x in reversed(findspot.reviews(case))]
    assert given == [*zip(queue[:6], ["accepted", "rejected"] * 3, strict=True)]


def test_a_sample_is_drawn_and_reviewed_and_the_rest_accepted(case, drive, tmp_path):
    read_as(case, tmp_path / "article.txt", *links("sold to", 30))

    async def script(press):
        assert "none has been drawn" in await press("s")
        await press("5", "enter")
        assert "No claim waits in this list" in await press(*"aaaaa")
        assert "56%–100%" in await press("s")
        assert "none is accepted" in await press("tab", "enter")
        assert "would accept 25 claims unread" in await press("home", "ctrl+k", *"55", "enter")
        assert len(edges(case, "SOLD_TO")) == 5
        assert "Accepted 25 claims unread" in await press("enter")
        assert len(edges(case, "SOLD_TO")) == 30
        await press("escape", "u")

    drive(script)
    assert len(edges(case, "SOLD_TO")) == 5


def test_names_and_files_stay_text(case, drive, tmp_path):
    read_as(case, tmp_path / "[red]a.txt", (MARKUP, "sold to", "Ben", 0.9))

    async def script(press):
        assert (await press()).count(MARKUP) == 3
        assert f"“Item 0: {MARKUP}" in await press("c")
        assert f"Accepted: {MARKUP}" in await press("escape", "a")
        await press("f")
        assert (await press("end", "space")).count("[red]a.txt") == 2

    drive(script)


def test_chosen_files_are_loaded_and_read_and_a_bad_one_is_named(case, drive, write, tmp_path):
    write("files/a.txt", sale("Giulio Varro", "Anna Keller"))
    write("files/b.csv")

    async def script(press):
        assert "Choose a file or a folder first" in await press("l")
        shown = await press("down", "space", "down", "space", "l")
        assert "Giulio Varro sold to Anna Keller?" in shown
        shown = await press("f")
        assert "2 mentions in 1 document" in shown
        assert "b.csv" in shown.partition("What happened")[2]

    drive(script, tmp_path / "files")
    assert findspot.show(case, "Anna Keller")["mentions"]


def test_without_a_terminal_it_says_so(tmp_path):
    done = findspot_command("screen", cwd=tmp_path)
    assert (done.returncode, "needs a terminal" in done.stderr) == (1, True)
