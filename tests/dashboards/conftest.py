import pytest
from playwright.sync_api import sync_playwright

from scripts.ensure_browser import system_browser


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
        yield playwright.chromium.launch(executable_path=system_browser(), args=flags)
