"""Who gets the dashboard's websocket. Every request goes to its own port on loopback."""

import os

import requests

from tests.dashboards.browsing import served
from tests.support import NO_NETWORK

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}


def test_its_owner_by_any_address_and_no_other_page_or_user(case, tmp_path):
    def status(origin, **headers):
        headers |= UPGRADE | {"Origin": origin}
        with session.get(f"{root}/_stcore/stream", headers=headers, stream=True) as reply:
            return reply.status_code

    case.create()
    (hosts := tmp_path / "hosts").touch()
    (tmp_path / "sitecustomize.py").write_text(NO_NETWORK.format(log=str(hosts)))
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    with served(case, PYTHONPATH=path, no_proxy="*") as (url, _), requests.Session() as session:
        root, session.trust_env = url.partition("/?")[0], False
        stranger = status(root)
        session.get(url)
        cookie = "; ".join(f"{name}={value}" for name, value in session.cookies.items())
        assert {
            "stranger": stranger,
            "owner": status(root),
            "by name": status("http://desk.test:8501", Host="desk.test:8501", Cookie=cookie),
            "local page": status("http://localhost:1"),
            "foreign page": status("https://example.org"),
            "looked up": hosts.read_text(),
        } == {
            "stranger": 403,
            "owner": 101,
            "by name": 101,
            "local page": 403,
            "foreign page": 403,
            "looked up": "",
        }
