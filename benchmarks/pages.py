"""How long each warm page takes on a case of 100,000 claims, beside the nearly empty first page.

python benchmarks/pages.py [--case DIR]

The case is invented: 50,000 entities in 500 circles, dated links, and one hub of 5,000. It is made
and trained (TransE only) unless DIR already has it. A time runs from the click or the key until
Chromium shows the result, and is the median of three.
"""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import time
from contextlib import nullcontext
from pathlib import Path
from statistics import median

from common import scratch_case
from invented import invented_name
from playwright.sync_api import sync_playwright

import findspot

sys.path.append(str(Path(__file__).parents[1]))
from scripts.ensure_browser import system_browser

ENTITIES, CLAIMS, HUB, CIRCLE = 50_000, 100_000, 5_000, 100
# Each page, what is typed on it, and what shows when it is done.
PAGES = {
    "Add files": ({}, "[data-testid=stFileUploader]"),
    "Sources": ({}, "text=None yet"),
    "Find": ({"Name": "hub"}, ".fs-facts"),
    "Graph": ({"Start from": "hub"}, ".node"),
    "Connections": ({"From": "hub", "To": None}, ".node"),
    "Cypher console": ({}, "text=25 rows"),
    "Leads": ({}, ".fs-guess"),
    "Duplicates": ({}, "text=Look again"),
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


def seconds_for(page, title):
    typed, result = PAGES[title]

    def finish(selector):
        # Playwright's own waiting looks only every half second.
        for wanted in (selector, "[data-test-script-state=notRunning]"):
            while not page.locator(wanted).count():
                time.sleep(0.05)

    def visit(name):
        page.get_by_test_id("stSidebarNav").get_by_role("link", name=name).click()
        finish(f"h1:has-text('{name}')")

    visit("Claims from text")
    started = time.perf_counter()
    visit(title)
    for label, words in typed.items():
        page.get_by_role("textbox", name=label, exact=True).fill(words or invented_name(7))
        started = time.perf_counter()
        page.keyboard.press("Enter")
    finish(result)
    return time.perf_counter() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--case", type=Path, help="a folder in which to keep the case")
    folder = parser.parse_args().case
    with nullcontext(findspot.Case(folder)) if folder else scratch_case() as case:
        if not case.models.has_models:
            fill(case)
        command = [sys.executable, "-m", "findspot", "dashboard", "--json", "--case", case.folder]
        headless = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"}
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=headless) as server:
            try:
                measure(json.loads(server.stdout.readline())["url"])
            finally:
                server.terminate()


def measure(url):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=system_browser()).new_page()
        page.set_default_timeout(120_000)
        time.sleep(10)
        page.goto(url.replace("/?", "/files?"))
        plain = None
        for title in PAGES:
            cold, *warm = (seconds_for(page, title) for _ in range(4))
            plain = plain or median(warm)
            ratio = f"{median(warm) / plain:.1f} times the first"
            print(f"{title}: {median(warm):.2f} s warm, {ratio}; {cold:.0f} s cold", flush=True)


if __name__ == "__main__":
    main()
