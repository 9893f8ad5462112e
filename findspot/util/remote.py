"""Asking a web service for JSON: one request at a time, patiently, and never twice."""

import ipaddress
import json
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import requests
from anyascii import anyascii
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader, ReadTimeoutError

from findspot.errors import BadArgument, BadFile, FindspotError
from findspot.util.limits import MB
from findspot.util.memo import opened_memo
from findspot.util.words import shortened

T = TypeVar("T")

ATTEMPTS, FIRST_WAIT, LONGEST_WAIT = 4, 1.0, 300
SILENCES, LONGEST_REASON = 2, 400
PASSING = {408, 429, 500, 502, 503, 504}
RESUMES = "Its answers so far are kept, and the same command goes on from them."
UNREADABLE = ValueError, LookupError, TypeError, AttributeError, RecursionError


class BrokenReply(FindspotError):
    """The service answered, but not in the form that it documents."""


class BadStatus(FindspotError):
    """The service answered with an HTTP error. The message gives the service's own reason."""

    def __init__(self, url: str, reply: requests.Response) -> None:
        self.status, self.body = reply.status_code, reply.content.decode(errors="replace")
        reason = f": {reason_in(self.body)}" if self.body.strip() else ""
        super().__init__(f"{url} answered {self.status} {reply.reason}{reason}.")


class Unavailable(FindspotError):
    """The service is out of reach, silent or busy, and stayed so when it was asked again."""


class Busy(Exception):
    """A reader raises this for a reply that only asks the client to wait."""


def quoted(words: str) -> str:
    """Return a service's own words for a message: on one line, short, and in quotation marks."""
    return "“" + shortened(" ".join(words.replace("”", '"').split()), LONGEST_REASON) + "”"


def reason_in(body: str) -> str:
    """Return the message in the body of an error, or else the body itself, as a quotation."""
    with suppress(*UNREADABLE):
        error = json.loads(body)
        error = error.get("error") or error
        return quoted(error if isinstance(error, str) else error["message"])
    return quoted(body)


def is_local(url: str) -> bool:
    """Return whether the address is on this machine."""
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def check_allowed(url: str, online: bool, revealed: str) -> None:
    """Refuse an address on another machine, unless `online`. `revealed` is what would go there."""
    if urlsplit(url).scheme not in ("http", "https") or not urlsplit(url).hostname:
        raise BadArgument(f"“{url}” is no web address. One starts with http:// or https://.")
    if not (online or is_local(url)):
        raise FindspotError(
            f"This would send {revealed} to {urlsplit(url).hostname}. "
            "Add `online=True` to allow it."
        )


@dataclass
class Remote:
    """A client of one web service, which pauses, retries and keeps the replies."""

    cache: Path
    """A file of replies, so that work which was cut short resumes."""
    pause: float = 0
    timeout: float = 60
    """How long the service may be silent. A reply that keeps coming may take longer."""
    contact: str | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    guard: Callable[[], None] | None = None
    """Called before each request that is really sent. It raises to keep that from going."""
    _free_at: float = 0

    def ask(self, url: str, read: Callable[[Any], T], **request: Any) -> T:
        """Return what `read` makes of a GET with `params`, or a POST with `data` or `json`.

        Only a reply that `read` accepts is kept, and it serves until the month ends.
        """
        question = url, request, f"{date.today():%Y-%m}"
        with opened_memo(self.cache) as memo:
            if (body := memo.get(question)) is not None:
                return read(json.loads(body))
            try:
                body, found = self.fetch(url, lambda body: (body, read(json.loads(body))), request)
            except (BadStatus, Unavailable) as error:
                raise FindspotError(f"{error} {RESUMES}") from error
            memo.put(question, body)
        return found

    def fetch(self, url: str, read: Callable[[bytes], T], request: Mapping[str, Any]) -> T:
        """Return what `read` makes of a reply's body, and keep nothing."""
        # It is not mounted on the session, where it could see neither a `Busy` reply nor the guard.
        retry, silences = Retry(ATTEMPTS - 1, backoff_factor=FIRST_WAIT), 0
        while True:
            time.sleep(max(0, self._free_at - time.monotonic()))
            asked = 0.0
            try:
                if self.guard:
                    self.guard()
                reply = self.send(url, request)
                self._free_at = time.monotonic() + self.pause
                with suppress(InvalidHeader):
                    asked = retry.get_retry_after(reply.raw) or 0
                return _read(url, reply, read)
            except BadStatus as error:
                if error.status not in PASSING:
                    raise
                failure: FindspotError = error
            except Busy:
                failure = Unavailable(f"{url} is too busy.")
            except requests.RequestException as error:
                silences += (is_silent := _is_silence(error))
                silence = f"gave no answer for {self.timeout:g} seconds"
                failure = Unavailable(f"{url} {silence if is_silent else 'cannot be reached'}.")
            if not retry.total or asked > LONGEST_WAIT or silences == SILENCES:
                raise failure
            retry = retry.increment()
            wait = asked or max(retry.get_backoff_time(), FIRST_WAIT)
            self._free_at = time.monotonic() + max(wait, self.pause)

    def send(self, url: str, request: Mapping[str, Any]) -> requests.Response:
        contact = " ".join(anyascii(self.contact or "").split())
        agent = f"Findspot/{version('findspot')}" + (f" ({contact})" if contact else "")
        with requests.Session() as session:
            # Neither a proxy nor a redirect may carry a query to a host that no one allowed.
            session.trust_env = not is_local(url)
            return session.request(
                "POST" if request.keys() & {"data", "json"} else "GET",
                url,
                headers={"User-Agent": agent, **self.headers},
                timeout=self.timeout,
                allow_redirects=False,
                **request,
            )


def downloaded(url: str, most: int) -> bytes:
    """Return a file from the web, if it has no more than so many bytes."""
    headers, data = {"User-Agent": f"Findspot/{version('findspot')}"}, bytearray()
    try:
        with requests.Session() as session:
            session.trust_env = not is_local(url)
            reply = session.get(url, headers=headers, timeout=30, stream=True)
            if not reply.ok:
                raise Unavailable(f"Its server answered {reply.status_code} {reply.reason}.")
            for part in reply.iter_content(2**16):
                data += part
                if len(data) > most:
                    raise BadFile(f"It is larger than the limit of {most // MB} MB.")
    except (requests.RequestException, ValueError) as error:
        raise Unavailable("Its address cannot be reached.") from error
    return bytes(data)


def _is_silence(error: requests.RequestException) -> bool:
    # Requests reports a silence in the middle of a reply as a failed connection.
    return isinstance(error, requests.Timeout) or isinstance(error.__context__, ReadTimeoutError)


def _read(url: str, reply: requests.Response, read: Callable[[bytes], T]) -> T:
    if reply.is_redirect:
        raise FindspotError(f"{url} has moved to {reply.headers['Location']}. Give that address.")
    if not reply.ok:
        raise BadStatus(url, reply)
    try:
        return read(reply.content)
    except UNREADABLE as error:
        body = quoted(reply.content.decode(errors="replace"))
        raise BrokenReply(f"{url} gave a reply that cannot be read: {body}.") from error
