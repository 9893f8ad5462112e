"""Whether a model server on this machine would pass text on to another."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import requests

from findspot.errors import FindspotError
from findspot.util.remote import PASSING, BadStatus, Remote, check_allowed

REVEALED = "the text of the case's documents"
CLOUD_NAME = re.compile(r"[:-]\s*cloud\s*(?::latest\s*)?$", re.IGNORECASE)


def guarded(remote: Remote, endpoint: str, model: str, online: bool) -> Remote:
    """Return a client that, unless `online`, refuses a model that runs on another machine."""
    check_allowed(endpoint, online, REVEALED)
    if online:
        return remote
    if CLOUD_NAME.search(model):
        raise _refusal(model, "Ollama's cloud")
    listing = cache(lambda: _listing(remote, endpoint))

    def guard() -> None:
        # A server that is down is asked again before the next attempt.
        with suppress(requests.ConnectionError):
            if host := _upstream(listing(), model):
                raise _refusal(model, host)

    return replace(remote, guard=guard)


def _refusal(model: str, host: str) -> FindspotError:
    return FindspotError(
        f"“{model}” does not run on this machine: its server would send {REVEALED} to {host}. "
        "Choose a local model, or add `online=True` to allow it."
    )


def _upstream(listing: list[Mapping[str, Any]], model: str) -> str | None:
    """Return the host to which Ollama would pass on requests for this model, if any.

    Ollama lists a `remote_host` for a copy or an alias of a cloud model, whatever its name.
    """
    for listed in listing:
        host = str(listed.get("remote_host") or "")
        if host and _short(model) in {_short(str(listed.get(key))) for key in ("name", "model")}:
            return urlsplit(host).hostname or host
    return None


def _listing(remote: Remote, endpoint: str) -> list[Mapping[str, Any]]:
    """Ollama's models. Other servers have no such list."""
    root = endpoint.rstrip("/").removesuffix("/chat/completions").removesuffix("/v1")
    reply = remote.send(url := f"{root}/api/tags", {})
    if reply.status_code in PASSING:
        raise BadStatus(url, reply)
    try:
        return [dict(listed) for listed in reply.json()["models"]]
    except (ValueError, LookupError, TypeError):
        return []


def _short(name: str) -> str:
    """Return a model's name as Ollama compares it.

    Ollama ignores case, and fills in its own registry and the tag "latest".
    """
    name = re.sub(r"^(?:\w+://)?(?:registry\.ollama\.ai/)?(?:library/)?", "", name.strip().lower())
    return name.removesuffix(":local").removesuffix(":latest")
