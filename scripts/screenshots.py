"""Take the docs' pictures of the dashboard, by following the tutorial on a new demo.

python -m scripts.screenshots [CASE]

CASE is a demo that was just made. The tutorial's decisions are left in it.
"""

import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

import findspot
from scripts.ensure_browser import system_browser
from tests.dashboards.browsing import dashboard
from tests.dashboards.tutorial import follow

DOCS = Path(__file__).parents[1] / "docs"
WINDOW, DRAWING_MS = {"width": 1280, "height": 900}, 2000


def take(case):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=system_browser())
        with dashboard(browser, case, at="") as page:
            page.set_viewport_size(WINDOW)
            follow(page, lambda name: save(page, DOCS / f"{name}.png"))


def save(page, path):
    page.mouse.move(WINDOW["width"] - 1, 0)
    page.wait_for_timeout(DRAWING_MS)
    Image.open(BytesIO(page.screenshot())).convert("RGB").save(path, optimize=True)
    print(path, flush=True)


def main(folder=None):
    with TemporaryDirectory() as scratch, findspot.Case(folder or f"{scratch}/demo-case") as case:
        try:
            if not folder:
                findspot.demo(case)
            take(case)
        finally:
            findspot.db_stop(case)


if __name__ == "__main__":
    main(*sys.argv[1:])
