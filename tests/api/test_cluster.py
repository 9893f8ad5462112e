"""The same work on a real cluster on loopback as on this machine, whatever befalls a worker."""

import os
import shutil
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import distributed
import numpy as np
import psutil
import pytest
from safetensors.numpy import load_file

import findspot
from findspot import BadArgument, FindspotError
from findspot.cypher.server.local import free_port
from findspot.extraction import recogniser
from findspot.extraction.offline import entailment
from findspot.gnn import text
from findspot.kge.parallel import distributed_map
from findspot.loaders.formats.scans import ocr
from findspot.prediction.experts import embedding
from findspot.util import cluster as clustering
from findspot.vision import matching
from tests.api.test_offline_reader import ARTICLE
from tests.api.test_retraining import FACTS
from tests.clusters import cluster
from tests.drawing import catalogue
from tests.loaders.test_scans import OTHER, PAGE, saved
from tests.support import dump, findspot_json, run_cypher, wait_until

SLOW = [
    (ocr, "_recognised"),
    (recogniser, "transformer"),
    (entailment, "transformer"),
    (text, "_set_up"),
    (matching, "described"),
    (embedding, "fit"),
]


@pytest.fixture(scope="module")
def client():
    with cluster(2) as connected:
        yield connected


@clustering.with_cluster
def mapped(work, jobs, **_):
    return [*distributed_map(lambda: work, jobs)]


def learnt(case):
    [file] = (case.folder / "models").rglob("*.safetensors")
    return load_file(file)


def test_a_cluster_gives_the_same_claims_and_models_though_a_worker_is_killed(
    client, case, database, write, tmp_path, monkeypatch
):
    folder = catalogue(tmp_path / "files", range(5)).parent
    write("files/circles.csv", "subject,predicate,object", *FACTS)
    write("files/article.txt", ARTICLE)
    (folder / "letter.pdf").write_bytes(saved(PAGE, "PDF", save_all=True, append_images=[OTHER]))

    def work(**where):
        findspot.load(case, folder, **where)
        findspot.extract(case, **where)
        stored = [own for own in dump(database) if "FindspotCase" not in own]
        return stored, findspot.train(case, **where), learnt(case)

    here = work()
    case.close()
    run_cypher(database, "MATCH (n) DETACH DELETE n")
    shutil.rmtree(case.folder)

    def kill_one_at_work():
        def busy():
            return [x for x, tasks in client.processing().items() if tasks and len(sent) > 12]

        wait_until(busy, 600)
        psutil.Process(client.run(os.getpid)[worker := (busy() or [*client.nthreads()])[0]]).kill()
        return worker

    sent, shared_out = [], clustering.Cluster.map
    monkeypatch.setattr(clustering.Cluster, "map", lambda *x: sent.append(x) or shared_out(*x))
    # This process may no longer run any model, nor fit any embedding.
    for owner, name in SLOW:
        monkeypatch.setattr(owner, name, None)
    with ThreadPoolExecutor() as pool:
        killed = pool.submit(kill_one_at_work)
        there = work(cluster=client.scheduler.address)
    assert killed.result() not in client.nthreads()
    assert {*there[0]} ^ {*here[0]} == set()
    assert there[1] == here[1]
    assert there[2].keys() == here[2].keys()
    assert [
        name for name, own in here[2].items() if not np.array_equal(own, there[2][name], True)
    ] == []


def test_the_commands_take_an_address_with_no_scheme(client, case, write):
    where = "--cluster", client.scheduler.address.removeprefix("tcp://"), "--case", case.folder
    findspot_json("load", write("circles.csv", *FACTS), *where)
    assert findspot_json("train", "--model", "transe", *where)["tested"] > 10


def test_results_come_in_order_and_a_workers_error_is_the_callers(client):
    def work(job):
        if job < 0:
            raise findspot.BadFile("It is damaged.")
        return job, os.getpid()

    jobs, workers = zip(*mapped(work, range(99), cluster=client.scheduler.address), strict=True)
    assert jobs == (*range(99),) and {*workers} <= {*client.run(os.getpid).values()}
    with pytest.raises(findspot.BadFile, match="damaged"):
        mapped(work, [1, -1, 2], cluster=client.scheduler.address)


def test_nothing_goes_to_another_machine_unless_online(client, monkeypatch):
    """The tunnel is a mock: this process takes another name than the workers' machine has."""
    with monkeypatch.context() as patch:
        patch.setattr(distributed, "Client", None)
        with pytest.raises(FindspotError, match=r"send the case's .* to head\.example.*online"):
            mapped(abs, [-1], cluster="tls://head.example:8786")
    monkeypatch.setattr(clustering, "THIS_MACHINE", "laptop")
    with pytest.raises(FindspotError, match=f"to {socket.gethostname()}.*online"):
        mapped(abs, [-1], cluster=client.scheduler.address)
    assert mapped(abs, [-1], cluster=client.scheduler.address, online=True) == [1]


def test_a_wrong_address_a_silent_one_and_a_missing_dask_are_named(case, write, monkeypatch):
    file = write("a.csv", *FACTS)
    for wrong in "", "127.0.0.1", "http://127.0.0.1:8787", "tcp://127.0.0.1:port":
        with pytest.raises(BadArgument, match="no scheduler's address"):
            findspot.load(case, file, cluster=wrong)
    monkeypatch.setattr(clustering, "SECONDS_TO_CONNECT", 1)
    with pytest.raises(FindspotError, match="No scheduler answers"):
        findspot.load(case, file, cluster=f"127.0.0.1:{free_port()}")
    with pytest.raises(FindspotError, match="must name your certificates"):
        findspot.load(case, file, cluster="tls://127.0.0.1:8786")
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(FindspotError, match=r"\.\[cluster\]"):
        findspot.load(case, file, cluster="127.0.0.1:8786")
    assert not case.exists


def test_a_lost_scheduler_is_an_error_and_no_endless_wait():
    with cluster(1) as own:
        scheduler = own.run_on_scheduler(os.getpid)
        with pytest.raises(FindspotError, match="connection to the cluster was lost"):
            mapped(lambda _: psutil.Process(scheduler).kill(), [0], cluster=own.scheduler.address)
