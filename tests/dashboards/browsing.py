"""Serving the dashboard by the real command, and using it in a real browser."""

import json
import os
import subprocess
from contextlib import contextmanager, suppress
from urllib.error import URLError
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import psutil
from playwright.sync_api import TimeoutError as Timeout
from playwright.sync_api import expect

from findspot.case.sources import held
from findspot.cypher.server.local import free_port
from tests.support import COMMAND, wait_until

PATIENCE_MS = 90_000
expect.set_options(timeout=PATIENCE_MS)


def answers(url):
    with suppress(URLError, ConnectionError):
        return build_opener(ProxyHandler({})).open(urljoin(url, "/_stcore/health")).status == 200


@contextmanager
def served(case, port=None, **environment):
    """The address with its token, and the process."""
    port = str(port or free_port())
    command = [*COMMAND, "dashboard", "--json", "--port", port, "--case", case.folder]
    environment = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"} | environment
    with psutil.Popen(command, stdout=subprocess.PIPE, env=environment) as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            wait_until(lambda: answers(url))
            listening = [c for c in server.net_connections() if c.status == psutil.CONN_LISTEN]
            assert [connection.laddr.ip for connection in listening] == ["127.0.0.1"]
            yield url, server
        finally:
            server.terminate()


@contextmanager
def dashboard(browser, case, at=None):
    """A page that is open `at` an address: by default Leads, or Add files if the case is empty.

    Afterwards, nothing has failed on it or been fetched from elsewhere.
    """
    at = at if at is not None else "leads" if held(case) else ""
    with served(case) as (url, _):
        window, fetched = browser.new_context(viewport={"width": 1400, "height": 1000}), []
        window.set_default_timeout(PATIENCE_MS)
        page = window.new_page()
        window.on("request", lambda request: fetched.append(request.url))
        path, _, query = at.partition("?")
        page.goto(url.replace("/?", f"/{path}?{query}&"))
        settle(page)
        yield page
        settle(page)
        window.close()
        own = (urljoin(url, "/"), "data:", "blob:")
        assert [x for x in fetched if not x.startswith(own)] == []


def settle(page):
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    assert page.get_by_test_id("stException").all_inner_texts() == []


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    settle(other)
    return other


def visit(page, title):
    page.get_by_test_id("stSidebarNav").get_by_role("link", name=title).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    settle(page)


def enter(page, label, words):
    page.get_by_role("textbox", name=label, exact=True).fill(words)
    page.keyboard.press("Enter")


def choose(page, label, option, place=0):
    """An open list closes when the page scrolls or unfolds, so open it again as a user would."""
    box = page.get_by_role("combobox", name=label, include_hidden=True).nth(place)

    def chosen():
        if box.get_attribute("aria-expanded") != "true":
            box.click()
            box.press("ArrowDown")
        with suppress(Timeout):
            page.get_by_role("option", name=option).click(timeout=5_000)
            return True

    wait_until(chosen)


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def sees(page, words):
    expect(page.get_by_test_id("stMain")).to_contain_text(words)
    settle(page)


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_text()


def unfold(page, label):
    """Open a fold and wait until it is still, since a click on a moving button can miss."""
    fold = page.locator("details", has=page.get_by_text(label, exact=True))
    settle(page)
    fold.locator("summary").first.click()
    expect(fold).to_have_attribute("open", "")
    expect(fold).not_to_have_css("overflow", "hidden")
