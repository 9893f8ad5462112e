"""Patience with a web service, which is a mock on loopback."""

import time

import pytest

from findspot.errors import FindspotError
from findspot.util import remote
from findspot.util.remote import BrokenReply, Remote
from tests.support import mock_service


@pytest.fixture
def waits(monkeypatch):
    slept = []
    monkeypatch.setattr(remote.time, "sleep", slept.append)
    return slept


def test_it_waits_as_long_as_it_is_told_and_between_requests(tmp_path, waits):
    replies = [(429, {"Retry-After": "40"}, b""), {"n": 1}, {"n": 2}]
    client = Remote(tmp_path / "replies", pause=6)
    with mock_service(lambda _: replies.pop(0)) as (url, _):
        found = [client.ask(url, dict, params={"q": q}) for q in "aab"]
    assert found == [{"n": 1}, {"n": 1}, {"n": 2}]
    assert waits == pytest.approx([0, 40, 6], abs=2)


@pytest.mark.parametrize(
    ("reply", "cause", "requests"),
    [
        ((503, {}, b""), "answered 503 Service Unavailable. Its answers", remote.ATTEMPTS),
        ((500, {}, b'{"error": "Out of memory"}'), "500.*“Out of memory”", remote.ATTEMPTS),
        ((429, {}, b'{"error": {"message": "No quota"}}'), "429.*“No quota”", remote.ATTEMPTS),
        ((200, {}, b"<h1>Sign in</h1>"), "cannot be read: “<h1>Sign in", 1),
        ((429, {"Retry-After": "86400"}, b""), "429", 1),
        ((429, {"Retry-After": "Fri, 31 Dec 2999 23:59:59 GMT"}, b""), "429", 1),
        ((307, {"Location": "/elsewhere"}, b""), "moved to /elsewhere", 1),
        ((404, {}, b"No such model"), "No such model", 1),
    ],
)
def test_a_failure_is_named(tmp_path, waits, reply, cause, requests):
    with mock_service(lambda _: reply) as (url, heard), pytest.raises(FindspotError, match=cause):
        Remote(tmp_path / "replies").ask(url, dict)
    assert len(heard) == requests


def test_a_broken_reply_is_not_kept(tmp_path):
    replies, client = [(200, {}, b'{"n": '), {"n": 1}], Remote(tmp_path / "replies")
    with mock_service(lambda _: replies.pop(0)) as (url, _):
        with pytest.raises(BrokenReply):
            client.ask(url, dict)
        assert client.ask(url, dict) == {"n": 1}


def test_silence_times_out(tmp_path, monkeypatch):
    monkeypatch.setattr(remote, "FIRST_WAIT", 0)
    with mock_service(lambda _: time.sleep(0.3)) as (url, _):  # noqa: SIM117
        with pytest.raises(FindspotError, match="no answer"):
            Remote(tmp_path / "replies", timeout=0.05).ask(url, dict)
