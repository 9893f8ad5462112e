"""Asking an OpenAI-compatible server, with whichever settings it accepts."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from findspot.extraction.relations.completion import Completion, completion_in
from findspot.util.remote import UNREADABLE, BadStatus, BrokenReply, Remote, quoted

T = TypeVar("T")
Body = dict[str, Any]

INVALID = {400, 413, 422}
"""The statuses that refuse a request for what it holds: a setting, or the passage."""
THINKING_TOKENS = 16_000
NO_THINKING = {
    "reasoning_effort": "none",  # Ollama's switch, and OpenAI's
    "chat_template_kwargs": {"enable_thinking": False},  # vLLM's, and llama.cpp's
}
# A streamed reply shows that a slow server is alive.
PREFERRED = {"stream": True, "temperature": 0, **NO_THINKING}
NAMED_BY = {
    "chat_template_kwargs": "chat_template_kwargs|enable_thinking",
    "reasoning_effort": "reasoning_effort|reasoning|think|thinking",
    "max_tokens": "max_tokens",
    "max_completion_tokens": "max_completion_tokens",
    "temperature": "temperature",
    "stream": "stream|streaming",
    "response_format": "response_format|json_schema",
}
"""The settings that a request can do without, and the words by which a refusal names each."""


@dataclass
class Chat:
    """A server's address for chat completions, and the settings that last worked there."""

    url: str
    remote: Remote
    settings: Body = field(default_factory=lambda: dict(PREFERRED))
    """They are laid over each request. `None` leaves a setting out."""

    def ask(self, request: Mapping[str, Any], read: Callable[[str], T]) -> T:
        """Return what `read` makes of the model's answer. It raises `ValueError` for a bad one."""
        settings = self.settings
        while True:
            body = {name: x for name, x in {**request, **settings}.items() if x is not None}
            try:
                completion = self.remote.fetch(self.url, completion_in, {"json": body})
            except BadStatus as error:
                if not (change := _after_refusal(body, error)):
                    raise
            else:
                with suppress(*UNREADABLE):
                    found = read(_answer(completion))
                    self.settings = settings
                    return found
                if not (change := _room_to_think(body, completion)):
                    raise BrokenReply(_fault(completion))
            settings = settings | change


def _after_refusal(body: Body, error: BadStatus) -> Body:
    """Return the change of settings that is worth a try, if any."""
    if error.status not in INVALID:
        return {}
    for name, words in NAMED_BY.items():
        if name in body and re.search(rf"(?i)\b(?:{words})\b", error.body):
            # OpenAI's reasoning models take only the newer name, and Ollama only the older.
            is_renamed = name == "max_tokens" and "max_completion_tokens" in error.body
            return {name: None} | ({"max_completion_tokens": body[name]} if is_renamed else {})
    return dict.fromkeys(body.keys() & NO_THINKING)


def _room_to_think(body: Body, completion: Completion) -> Body:
    """Return the change of settings for a model that thinks although it was asked not to."""
    if not _has_overthought(completion):
        return {}
    limits = body.keys() & {"max_tokens", "max_completion_tokens"}
    raised = {name: THINKING_TOKENS for name in limits if body[name] < THINKING_TOKENS}
    # At a temperature of 0, thinking can go round in circles.
    return raised and {**raised, "temperature": None}


def _has_overthought(completion: Completion) -> bool:
    # OpenAI does not show its models' thinking.
    has_thought = bool(completion.thinking) or not completion.answer
    return completion.finish_reason == "length" and has_thought


def _answer(completion: Completion) -> str:
    """Return the answer. LM Studio holds a model's thinking to the schema, and gives only that."""
    is_misplaced = completion.finish_reason != "length" and completion.thinking.startswith("{")
    return completion.answer or (completion.thinking if is_misplaced else "")


def _fault(completion: Completion) -> str:
    if completion.refusal:
        return f"The model refused: {quoted(completion.refusal)}."
    if completion.finish_reason == "content_filter":
        return "The server's content filter withheld the reply."
    if _has_overthought(completion):
        return (
            "The model reached its limit on length by thinking, before it had answered. "
            "On its server, turn thinking off or give it a longer context."
        )
    if completion.finish_reason == "length":
        return "The model's reply was cut short at its limit on length."
    if not completion.answer:
        return "The model's reply was empty."
    return f"The model's reply was broken, or not the JSON asked for: {quoted(completion.answer)}."
