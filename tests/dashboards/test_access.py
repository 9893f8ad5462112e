"""The dashboard opens only to its token, and asks nothing of any other host."""

import os
import sys
import zipfile
from urllib.parse import urlsplit

import psutil
import pytest
import requests
from starlette.responses import Response
from starlette.testclient import TestClient

import findspot
from findspot.dashboards import access
from findspot.dashboards.gate import Gate
from tests.dashboards.browsing import press, served, settle, visit
from tests.support import NO_NETWORK, mock_service, wait_until

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}
OPENS = """url => new Promise(done => {
    const socket = new WebSocket(url);
    socket.onopen = () => done(true);
    socket.onerror = () => done(false);
})"""


def visitor():
    session = requests.Session()
    session.trust_env = False
    return session


def socket_status(session, root, **headers):
    with session.get(f"{root}/_stcore/stream", headers=UPGRADE | headers, stream=True) as reply:
        return reply.status_code


def root_of(url):
    return url.partition("/?")[0]


@pytest.fixture
def loaded(case, tmp_path):
    (tmp_path / "sales.csv").write_text("subject,predicate,object\nOtto Lenz,sold to,Anna Keller\n")
    findspot.load(case, tmp_path / "sales.csv")
    return case


def test_only_the_token_opens_it_by_any_address_and_nothing_goes_out(loaded, tmp_path):
    hosts, opened, opener = tmp_path / "hosts", tmp_path / "opened", tmp_path / "browser.py"
    (tmp_path / "sitecustomize.py").write_text(NO_NETWORK.format(log=str(hosts)))
    opener.write_text(f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1])")
    environment = {
        "PYTHONPATH": os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")]),
        "STREAMLIT_SERVER_HEADLESS": "false",
        "DISPLAY": ":0",
        "BROWSER": f"{sys.executable} {opener} %s",
    }
    with served(loaded, **environment) as (url, server):
        root, token = root_of(url), url.partition("token=")[2]
        stranger, owner = visitor(), visitor()
        for path in ("", "entity", "?token=wrong", "?token=ü", "media/a.csv", "_stcore/metrics"):
            refusal = stranger.get(f"{root}/{path}")
            assert (refusal.status_code, "needs its token" in refusal.text) == (403, True)
        assert "needs its token" in stranger.put(f"{root}/_stcore/upload_file/a/b").text
        assert socket_status(stranger, root) == socket_status(stranger, root, Origin=root) == 403

        assert owner.get(url).status_code == 200
        assert socket_status(owner, root, Origin=root) == 101
        for origin in ("http://127.0.0.1:1", "http://localhost:1", "https://example.org", "null"):
            assert socket_status(owner, root, Origin=origin) == 403
        cookie = "; ".join(f"{name}={value}" for name, value in owner.cookies.items())
        elsewhere = {"Host": "192.168.1.5:8501", "Origin": "http://192.168.1.5:8501"}
        assert socket_status(visitor(), root, Cookie=cookie, **elsewhere) == 101
        assert socket_status(visitor(), root, **elsewhere) == 403

        wait_until(lambda: opened.exists() and opened.read_text())
        page = loaded.folder / "cache/dashboard.html"
        assert (opened.read_text(), page.stat().st_mode & 0o777) == (page.as_uri(), 0o600)
        assert url in page.read_text()
        assert token not in " ".join(psutil.Process(server.pid).cmdline())
    assert not hosts.exists()
    findspot.backup(loaded, tmp_path / "backup.zip")
    with zipfile.ZipFile(tmp_path / "backup.zip") as backup:
        assert not any(token.encode() in backup.read(name) for name in backup.namelist())


def test_a_browser_keeps_its_way_in_and_lends_it_to_no_other_page(browser, loaded):
    window = browser.new_context()
    page = window.new_page()
    with served(loaded) as (url, _):
        root = root_of(url)
        page.goto(f"{root}/sources")
        page.get_by_label("Token").fill(url)
        press(page, "Open")
        page.wait_for_url(f"{root}/sources")
        settle(page)
        visit(page, "Find")
        bookmark, socket = page.url, f"ws{root[4:]}/_stcore/stream"
        assert page.evaluate(OPENS, socket)

        html = f'<iframe src="{root}"></iframe><img src="{root}/favicon.png">'.encode()
        with mock_service(lambda _: (200, {"Content-Type": "text/html"}, html)) as (other, _):
            page.goto(other)
            assert not page.evaluate(OPENS, socket)
            assert page.evaluate("document.images[0].naturalWidth") == 0
            assert page.frames[1].title() != "Findspot"
    with served(loaded, urlsplit(url).port) as (again, _):
        assert again == url
        tab = window.new_page()
        tab.goto(bookmark)
        settle(tab)
    window.close()


def test_two_cases_on_one_host_each_keep_their_own_cookie(tmp_path):
    tokens = []
    for name in "ab":
        (tmp_path / name).mkdir()
        tokens.append(access.token(tmp_path / name))
    first, second = (TestClient(Gate(Response(), token)) for token in tokens)
    assert second.get(f"/?token={tokens[0]}").status_code == 403
    first.get(f"/?token={tokens[0]}")
    second.cookies = first.cookies
    assert second.get("/").status_code == 403
    second.get(f"/?token={tokens[1]}")
    first.cookies = second.cookies
    assert first.get("/").status_code == second.get("/").status_code == 200


def test_a_token_that_others_could_read_is_replaced(tmp_path):
    first, path = access.token(tmp_path), tmp_path / access.TOKEN_FILE
    assert access.token(tmp_path) == first
    path.chmod(0o644)
    assert access.token(tmp_path) != first
    assert path.stat().st_mode & 0o777 == 0o600
