"""What several benchmarks need: a clock, a case of their own, and the graph of messages."""

import os
import tempfile
import time
from contextlib import contextmanager

import findspot
from findspot import loaders
from findspot.record.rules import Rules
from findspot.record.source import Cited
from findspot.workflows.scopes import graph_of

STUDY = findspot.limit_to(view="messages", after="2000", before="2002", domains=["enron.com"])


def timed(action, *arguments, **options):
    """The result and the seconds that it took."""
    started = time.perf_counter()
    result = action(*arguments, **options)
    return result, time.perf_counter() - started


@contextmanager
def scratch_case():
    # Benchmarks fill and empty their database, so it must never be the user's.
    os.environ.pop("NEO4J_URI", None)
    with tempfile.TemporaryDirectory() as folder, findspot.Case(folder) as case:
        try:
            findspot.db_start(case)
            yield case
        finally:
            findspot.db_stop(case)


def mail_claims(data):
    [reading] = loaders.read([data / "mail/enron.tar.gz"])
    source = reading.source()
    return [Cited(claim, source) for claim in reading.claims]


def message_graph(claims):
    return graph_of(claims, Rules(), STUDY)
