"""How long the dashboard's pages take in Chromium, from the click or the key to the result.

python benchmarks/pages.py [--case DIR]

Each warm page on a case of 100,000 claims, beside the nearly empty first page. The case is
invented: 50,000 entities in 500 circles, dated links, and one hub of 5,000. It is made and trained
(TransE only) unless DIR already has it. A time is the median of three.

python benchmarks/pages.py --lookups DIR NAME OTHER [--lookups DIR NAME OTHER]…

The first opening of each everyday page, and the clicks that decide, on prepared cases of any size:
a column for each, and the last as a multiple of the first. NAME and OTHER are two connected
entities. The cases take turns, so a busy machine slows all alike. Each round starts the dashboard
afresh, a time is the median of the rounds, and the decisions are undone afterwards. A case without
models has no rows for leads.
"""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import time
from contextlib import contextmanager, nullcontext
from pathlib import Path
from statistics import median
from urllib.parse import urlencode, urljoin

from common import scratch_case, timed
from invented import invented_name
from playwright.sync_api import sync_playwright

import findspot

sys.path.append(str(Path(__file__).parents[1]))
from scripts.ensure_browser import system_browser
from tests.dashboards.browsing import answers, downloaded, enter, press
from tests.support import wait_until

ENTITIES, CLAIMS, HUB, CIRCLE = 50_000, 100_000, 5_000, 100
PATIENCE = 600
# Each verdict's popover, its box, its button, and what the page then says.
VERDICTS = [
    ("Note", "A remark to keep", "Keep the note", "Noted"),
    ("Reject", "Why, if you wish", "Never suggest this again", "Rejected"),
    ("Confirm", "The source that proves it", "Record as a fact", "Confirmed"),
]
# Each page, what is typed on it, and what shows when it is done.
PAGES = {
    "Add files": ({}, "[data-testid=stFileUploader]"),
    "Sources": ({}, "text=No decision stands"),
    "Find": ({"Name": "hub"}, ".fs-facts"),
    "Graph": ({"Start from": "hub"}, ".node"),
    "Connections": ({"From": "hub", "To": None}, ".node"),
    "Cypher console": ({}, "text=25 rows"),
    "Leads": ({}, ".fs-guess"),
    "Duplicates": ({}, "text=/Look for duplicates|Look again/"),
    "Doubts": ({}, "text=/check the source|too small/"),
    "Centrality shifts": ({}, "text=Why did it move"),
    "Latent spaces": ({}, "text=What the axes"),
    "Model scores": ({}, "text=What each model"),
}


def fill(case):
    chance, names = random.Random(0), [*map(invented_name, range(ENTITIES))]
    pairs = [("Hub", name) for name in chance.sample(names, HUB)]
    for n in range(CLAIMS - HUB):
        own = n % ENTITIES
        pairs.append((names[own], names[own // CIRCLE * CIRCLE + chance.randrange(CIRCLE)]))
    rows = [
        (one, chance.choice(["sold to", "knows"]), other, chance.randrange(1900, 2000))
        for one, other in pairs
    ]
    case.create()
    with (case.folder / "links.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("subject", "predicate", "object", "date"), *rows])
    findspot.load(case, case.folder / "links.csv")
    findspot.train(case, model="transe")
    findspot.rewire(case, top=100)


def finish(page, selector):
    """Playwright's own waiting looks only every half second."""
    deadline = time.monotonic() + PATIENCE
    for wanted in (selector, "[data-test-script-state=notRunning]"):
        while not page.locator(wanted).count():
            if time.monotonic() > deadline:
                sys.exit(f"No {wanted} came. The page says: {page.inner_text('body')}")
            time.sleep(0.02)


def visit(page, title):
    page.get_by_test_id("stSidebarNav").get_by_role("link", name=title).click()
    finish(page, f"h1:has-text('{title}')")


@contextmanager
def opened(case):
    """A new dashboard, on its page for adding files."""
    command = [sys.executable, "-m", "findspot", "dashboard", "--json", "--case", case.folder]
    headless = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"}
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, env=headless) as server,
        sync_playwright() as playwright,
    ):
        try:
            url = json.loads(server.stdout.readline())["url"]
            wait_until(lambda: answers(url))
            page = playwright.chromium.launch(executable_path=system_browser()).new_page()
            page.set_default_timeout(PATIENCE * 1000)
            page.goto(url.replace("/?", "/files?"))
            finish(page, "[data-testid=stFileUploader]")
            yield page
        finally:
            server.terminate()


def seconds_for(page, title):
    typed, result = PAGES[title]
    visit(page, "Claims from text")
    started = time.perf_counter()
    visit(page, title)
    for label, words in typed.items():
        page.get_by_role("textbox", name=label, exact=True).fill(words or invented_name(7))
        started = time.perf_counter()
        page.keyboard.press("Enter")
    finish(page, result)
    return time.perf_counter() - started


def time_pages(folder):
    with nullcontext(findspot.Case(folder)) if folder else scratch_case() as case:
        if not case.models.has_models:
            fill(case)
        with opened(case) as page:
            plain = None
            for title in PAGES:
                cold, *warm = (seconds_for(page, title) for _ in range(4))
                plain = plain or median(warm)
                ratio = f"{median(warm) / plain:.1f} times the first"
                print(f"{title}: {median(warm):.2f} s warm, {ratio}; {cold:.0f} s cold", flush=True)


def lookups(page, name, one, other, is_trained):
    """Yield each step's title and seconds. `one` and `other` are keys."""

    def go(address, result, **parameters):
        page.goto(urljoin(page.url, f"/{address}?{urlencode(parameters)}"))
        finish(page, result)

    def search():
        enter(page, "Name", name)
        finish(page, ".fs-facts")

    def click(button, result):
        press(page, button)
        finish(page, result)

    def seconds(action, *arguments, **options):
        return timed(action, *arguments, **options)[1]

    yield "find, first opening", seconds(go, "entity", "text=best attested")
    yield "search and dossier", seconds(search)
    yield "report on the entity", seconds(downloaded, page, "Download a report")
    yield "graph", seconds(go, "graph", ".node", key=one)
    yield "connections", seconds(go, "paths", ".node", start=one, end=other)
    yield "report on the connection", seconds(downloaded, page, "Download a report")
    if is_trained:
        yield "leads, first ranking", seconds(go, "leads", ".fs-guess")
        yield "report on the leads", seconds(downloaded, page, "Download a report")
        for verdict, box, button, outcome in VERDICTS:
            press(page, verdict)
            page.get_by_label(box).fill("A letter")
            yield verdict.lower(), seconds(click, button, f"text={outcome}: ")
            page.keyboard.press("Escape")
        yield "leads after the confirmation", seconds(go, "leads", ".fs-guess")
        yield "dossier after the confirmation", seconds(go, "entity", ".fs-facts", key=one)
    yield "a named pair", seconds(go, "duplicates", ".fs-facts", one=one, other=other)
    yield "judge", seconds(click, "Same", "text=Merged: ")


def time_lookups(folder, name, other):
    with findspot.Case(folder) as case:
        keys = [findspot.show(case, each)["key"] for each in (name, other)]
        earlier = {row["number"] for row in findspot.decisions(case)}
        try:
            with opened(case) as page:
                return dict(lookups(page, name, *keys, findspot.overview(case)["trained"]))
        finally:
            for row in findspot.decisions(case):
                if row["number"] not in earlier:
                    findspot.undo(case, row["number"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--case", type=Path, help="a folder in which to keep the case")
    parser.add_argument("--lookups", nargs=3, action="append", metavar=("DIR", "NAME", "OTHER"))
    parser.add_argument("--rounds", type=int, default=3, help="for --lookups")
    given = parser.parse_args()
    if not given.lookups:
        time_pages(given.case)
        return
    turns = [[time_lookups(*each) for each in given.lookups] for _ in range(given.rounds)]
    columns = [*zip(*turns, strict=True)]
    print("| Step |", " | ".join(folder for folder, *_ in given.lookups), "| Last to first |")
    for step in (step for step in columns[0][0] if all(step in own[0] for own in columns)):
        times = [median(run[step] for run in rounds) for rounds in columns]
        cells = " | ".join(f"{each:.2f} s" for each in times)
        print(f"| {step} | {cells} | {times[-1] / times[0]:.1f} |")


if __name__ == "__main__":
    main()
