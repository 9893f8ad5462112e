"""What several benchmarks need: a clock, a case of their own, graphs, and trained vectors."""

import os
import tempfile
import time
from contextlib import contextmanager

import numpy as np
import psutil

import findspot
from findspot import loaders
from findspot.case.cache import RecordCache
from findspot.cypher.server.launch import home_argument
from findspot.kge.triples import Triples
from findspot.latent.space import Space
from findspot.prediction.ensemble.ensemble import Ensemble
from findspot.prediction.experts.expert import TrainingConfig
from findspot.record.rules import Rules
from findspot.record.source import Cited

STUDY = findspot.limit_to(view="messages", after="2000", before="2002", domains=["enron.com"])


def timed(action, *arguments, **options):
    """The result and the seconds that it took."""
    started = time.perf_counter()
    result = action(*arguments, **options)
    return result, time.perf_counter() - started


@contextmanager
def scratch_case(disk=None):
    # Benchmarks fill and empty their database, so it must never be the user's.
    os.environ.pop("NEO4J_URI", None)
    with tempfile.TemporaryDirectory(dir=disk) as folder, findspot.Case(folder) as case:
        try:
            findspot.db_start(case)
            yield case
        finally:
            findspot.db_stop(case)


def servers(case):
    """The case's server and its keeper."""
    home = home_argument(case.server.home)
    return [p for p in psutil.process_iter(["cmdline"]) if home in (p.info["cmdline"] or ())]


def trained_vectors(graph, models, text, seed):
    text = np.empty((len(graph.texts), 0)) if text is None else text
    experts = Ensemble.fit(Triples(graph), text, models, TrainingConfig(seed)).experts
    return {name: expert.vectors for name, expert in experts.items()}


def trained_spaces(graph, models, text, seed):
    return [Space.of(*each) for each in trained_vectors(graph, models, text, seed).items()]


def mail_claims(data):
    return claims_of(data / "mail/enron.tar.gz")


def claims_of(file, mapping=None):
    [reading] = loaders.read([file], mapping=mapping)
    source = reading.source()
    return [Cited(claim, source) for claim in reading.claims]


def message_graph(claims):
    return RecordCache([], claims, Rules()).view(STUDY).graph
