"""A chat completion, as servers really send it: whole or streamed, with or without thinking."""

import json
from typing import Any, NamedTuple

from findspot.util.remote import BrokenReply, reason_in


class Completion(NamedTuple):
    """What a model wrote, and why it stopped."""

    answer: str
    thinking: str
    refusal: str
    finish_reason: str | None


def completion_in(body: bytes) -> Completion:
    """Return the completion in a reply's body, which is JSON or a stream of server-sent events."""
    choices = [choice for event in _events(body) for choice in _choices(event)]
    if not choices:
        raise ValueError("It holds no completion.")
    pieces = [choice.get("delta") or choice.get("message") or {} for choice in choices]

    def joined(field: str) -> str:
        return "".join(piece.get(field) or "" for piece in pieces)

    # A server that does not set thinking apart leaves it in the content, perhaps unfinished.
    closed, _, rest = joined("content").rpartition("</think>")
    answer, _, unclosed = rest.partition("<think>")
    thinking = joined("reasoning") or joined("reasoning_content") or closed or unclosed
    finish_reason = next(filter(None, (choice.get("finish_reason") for choice in choices)), None)
    return Completion(answer.strip(), thinking.strip(), joined("refusal"), finish_reason)


def _events(body: bytes) -> list[bytes]:
    if body.lstrip().startswith(b"{"):
        return [body]
    data = (line[5:].strip() for line in body.splitlines() if line.startswith(b"data:"))
    return [event for event in data if event not in (b"", b"[DONE]")]


def _choices(event: bytes) -> list[Any]:
    parsed = json.loads(event)
    if parsed.get("error"):
        raise BrokenReply(f"The server says: {reason_in(event.decode())}.")
    return list(parsed.get("choices") or ())
