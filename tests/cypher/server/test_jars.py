"""Downloads, from a stand-in for the Maven repository that runs on loopback."""

import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from findspot.cypher.server.jars import Jar, install, pinned_jars
from findspot.errors import FindspotError
from tests.support import findspot_command

CONTENT = b"the bytes of a jar"
JAR = Jar(hashlib.sha256(CONTENT).hexdigest(), "org.neo4j", "kernel", "1.0")


@pytest.fixture
def repository(tmp_path):
    served = tmp_path / "repository/org/neo4j/kernel/1.0/kernel-1.0.jar"
    served.parent.mkdir(parents=True)
    served.write_bytes(CONTENT)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "repository")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}", served
        server.shutdown()


def test_a_jar_is_fetched_once_and_again_only_if_damaged(repository, tmp_path):
    url, served = repository
    kept = install(tmp_path / "cache", [JAR], url) / JAR.place
    kept.write_bytes(b"damaged")
    install(tmp_path / "cache", [JAR], url)
    served.unlink()
    install(tmp_path / "cache", [JAR], url)
    assert kept.read_bytes() == CONTENT


def test_a_jar_with_the_wrong_hash_is_not_kept(repository, tmp_path):
    url, served = repository
    served.write_bytes(b"something else")
    with pytest.raises(FindspotError, match="does not match its pinned hash"):
        install(tmp_path / "cache", [JAR], url)
    assert not list((tmp_path / "cache").rglob("*.jar"))


def test_a_failed_download_gets_one_message_and_makes_no_case(
    repository, tmp_path, write, monkeypatch
):
    monkeypatch.setenv("FINDSPOT_MAVEN_MIRROR", repository[0])
    monkeypatch.setenv("FINDSPOT_CACHE", str(tmp_path / "cache"))
    done = findspot_command("load", write("a.csv", "Ada,knows,Ben"), cwd=tmp_path)
    assert done.returncode == 1
    assert done.stderr.startswith("Error: The download of Neo4j failed")
    assert done.stderr.count("\n") == 1
    assert not (tmp_path / "case").exists()


def test_every_pinned_jar_has_a_place_of_its_own():
    jars = pinned_jars()
    assert len({jar.place for jar in jars}) == len(jars) > 300
