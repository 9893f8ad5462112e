"""Ways to run the product and to look behind it."""

import json
import os
import subprocess
import sys
import threading
import time
from collections import namedtuple
from contextlib import contextmanager
from dataclasses import asdict, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from unittest.mock import patch
from urllib.parse import parse_qsl

import findspot
from findspot.cypher.database import Database
from findspot.cypher.server.local import LocalServer
from findspot.record.claim import Claim
from findspot.record.dates import parse_when
from findspot.record.keys import Mention

COMMAND = [sys.executable, "-m", "findspot"]
Request = namedtuple("Request", "path query body headers")
NO_NETWORK = """
import sys

def refuse(event, given):
    if event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.connect", "socket.sendto"):
        host = given[0] if event.startswith("socket.get") else given[1][0]
        if host not in ("127.0.0.1", "localhost", "::1", "/"):
            with open({log!r}, "a") as log:
                print(host, file=log)
            raise OSError("Network is unreachable")

sys.addaudithook(refuse)
"""


def findspot_command(*arguments, **options):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def findspot_json(*arguments, **options):
    done = findspot_command(*arguments, "--json", **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def offline(folder):
    """Once the downloads are done: an environment whose Pythons note and refuse other hosts."""
    from findspot.gnn.text import encode

    findspot.Case(folder).server.install()
    encode([""], None)
    (folder / "hosts").touch()
    (folder / "sitecustomize.py").write_text(NO_NETWORK.format(log=str(folder / "hosts")))
    return os.environ | {"PYTHONPATH": str(folder)}


@contextmanager
def separate_server(folder, *, has_gds=True):
    """Its address is for routing, as a cluster's or Aura's is."""
    runtime = findspot.Case(folder).server.install()
    if not has_gds:
        (folder / "runtime/plugins").mkdir(parents=True)
        (folder / "runtime/lib").symlink_to(runtime / "lib")

    class Server(LocalServer):
        def install(self):
            return runtime if has_gds else folder / "runtime"

    server = Server(folder / "neo4j", folder, idle_minutes=60, memory_mb=2048)
    try:
        address = server.start()
        yield replace(address, uri=address.uri.replace("bolt:", "neo4j:"))
    finally:
        server.stop()


def select(address, monkeypatch):
    for name, value in asdict(address).items():
        monkeypatch.setenv(f"NEO4J_{name.upper()}", value)


def run_cypher(database, cypher, **parameters):
    with database.session() as session:
        return session.run(cypher, parameters).data()


def dump(database):
    """Every node and edge, in a fixed order, but what only serves a cache."""
    text = (
        "[key IN keys({0}) WHERE NOT key IN ['passages', 'change']"
        " | [key, coalesce(toStringOrNull({0}[key]), {0}[key])]]"
    )
    nodes = run_cypher(
        database,
        "MATCH (n:!FindspotPassage&!FindspotSentence) "
        f"RETURN labels(n) AS kind, [] AS ends, {text.format('n')} AS held",
    )
    edges = run_cypher(
        database,
        "MATCH (a)-[r]->(b) "
        f"RETURN [type(r)] AS kind, [a.id, b.id] AS ends, {text.format('r')} AS held",
    )
    return sorted(repr((sorted(x["kind"]), x["ends"], sorted(x["held"]))) for x in nodes + edges)


def claim(subject, predicate, target, when=None, **more):
    dated = parse_when(when) if when else None
    return Claim(Mention.named(subject), predicate, Mention.named(target), when=dated, **more)


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "The condition never held."
        time.sleep(0.02)


def triple(row):
    return row["subject"], row["predicate"], row["object"]


def listed(case, **asked):
    return [triple(lead) for lead in findspot.find_leads(case, **asked)]


def edges(case, kind):
    rows = findspot.query(
        case,
        f"MATCH (a:Entity)-[r:{kind}]->(b:Entity) "
        "RETURN a.name AS subject, r.predicate AS predicate, b.name AS object",
    )
    return set(map(triple, rows))


@contextmanager
def mock_service(reply):
    """Stands in for a remote service.

    `reply` gives JSON, or a status, headers and bytes. Bytes from an iterator are sent one by one.
    """
    heard = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            path, _, query = self.path.partition("?")
            heard.append(Request(path, dict(parse_qsl(query)), body, dict(self.headers)))
            answer = reply(heard[-1])
            plain = 200, {}, None
            status, headers, content = answer if isinstance(answer, tuple) else plain
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            content = json.dumps(answer).encode() if content is None else content
            self.wfile.writelines([content] if isinstance(content, bytes) else content)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", heard
        finally:
            server.shutdown()


def rebuild(case):
    """Throw the graph away, and have it derived again from the record."""
    run_cypher(case.connect(), "MATCH (e:Entity) DETACH DELETE e")
    run_cypher(case.connect(), "MATCH (c:FindspotCase) REMOVE c.rules")
    findspot.sources(case)


def mock_model(*statements):
    """Stands in for a language model, which finds each of these (subject, object) sales."""

    def completion(request):
        if not request.body:
            return 404, {}, b""
        passage = json.loads(request.body)["messages"][-1]["content"]
        claims = [
            {"quote": sale(subject, target), "subject": subject, "predicate": "sold to"}
            | {"object": target, "stance": "asserted", "attributed_to": "", "date": ""}
            for subject, target in statements
            if sale(subject, target) in passage
        ]
        return {"choices": [{"message": {"content": json.dumps({"claims": claims})}}]}

    return mock_service(completion)


def sale(seller, buyer):
    return f"{seller} sold a vase to {buyer}."


class PowerCut(BaseException):
    """Unlike an Exception, it leaves the writer no chance to tidy up."""


@contextmanager
def power_cut_after(transactions):
    started, write_together = count(), Database.write_together

    def fails_in_turn(self, *steps):
        if next(started) >= transactions:
            raise PowerCut
        return write_together(self, *steps)

    with patch.object(Database, "write_together", fails_in_turn):
        yield
