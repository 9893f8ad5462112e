"""A case's state and its history in words, as the terminal and the pages both put them."""

from datetime import datetime
from typing import NamedTuple

from findspot.api.history import GONE, STANDS, UNDO, Event
from findspot.api.status import MOST_COUNTED, Status
from findspot.util.words import count

NOTHING_WAITS = "Nothing waits for a decision."
NOT_COUNTED = "Duplicates and objects to research have not been counted."
OUTDATED = "Duplicates and objects to research were counted before the last change."
UNDATED = "Undated"


class Task(NamedTuple):
    """Something to do, and the call that does it."""

    words: str
    call: str


def holdings(state: Status) -> str:
    """Return what a case holds, in a sentence."""
    if not state["sources"]:
        return "This case is empty."
    facts = "" if state["facts"] is None else f" and {count(state['facts'], 'fact')}"
    decided = f" It has {count(state['decisions'], 'decision')}." * bool(state["decisions"])
    return (
        f"This case holds {count(state['entities'], 'entity')}{facts}, which rest on "
        f"{count(state['claims'], 'claim')} from {count(state['sources'], 'source')}.{decided}"
    )


def waiting(state: Status) -> list[Task]:
    """Return each queue that is known to have something in it."""
    queues = state["queues"] or {"duplicates": 0, "objects": 0, "orphaned": 0}
    more = " or more" * (state["unreviewed"] == MOST_COUNTED)
    found = [
        (state["unreviewed"], "claim", f"{more} from the texts to review", "review"),
        (queues["duplicates"], "set", " of names that may be one", "resolve"),
        (queues["objects"], "object", " whose provenance raises an urgent question", "audit"),
        (queues["orphaned"], "decision", " about something that has left the case", "decisions"),
    ]
    return [Task(count(size, noun) + rest, call) for size, noun, rest, call in found if size]


def caveat(state: Status) -> str | None:
    """Return what the list of queues may lack."""
    if state["counted"]:
        return None if waiting(state) else NOTHING_WAITS
    return OUTDATED if state["queues"] else NOT_COUNTED


def next_steps(state: Status) -> list[Task]:
    """Return what to do, in the order in which each step helps the next."""
    if not state["sources"]:
        return [Task("Add a file.", "load")]
    unread = state["unread"]
    named = count(len(unread), "source") if unread[3:] else ", ".join(unread)
    texts = f"Read the texts of {named}, for names, owners and dates."
    duplicates = state["queues"] and state["queues"]["duplicates"]
    steps = [
        (state["unread"], texts, "extract"),
        (state["unreviewed"], "Review what was read. Until then it is no fact.", "review"),
        (duplicates, "Judge the likely duplicates, which split one party's facts.", "resolve"),
        (not state["trained"], "Train the models, to get leads.", "train"),
        (state["stale"], "Train the models again, as the case has changed.", "train"),
        (state["trained"], "Check the leads against your sources.", "leads"),
        (state["decisions"], "Keep a backup, which holds your decisions.", "backup"),
    ]
    return [Task(words, call) for applies, words, call in steps if applies]


def when(event: Event) -> str:
    """Return an event's day and time, on this computer's clock."""
    if not event["at"]:
        return UNDATED
    try:
        return f"{datetime.fromisoformat(event['at']).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError):
        return event["at"]


def done(event: Event) -> str:
    """Return the words that stand before what an event is about."""
    if f" as a {event['what']} " in event["about"]:
        return "Recorded"
    return event["what"][:1].upper() + event["what"][1:] + " on" * (event["kind"] == UNDO)


def mark(event: Event) -> str:
    """Return why an event no longer counts, if it does not."""
    return {STANDS: "", GONE: "withdrawn or replaced"}.get(event["state"], event["state"])
