"""Authorities. The reconciliation service is real; Wikidata's API is a mock, from its docs."""

import bz2
import json
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import pytest

import findspot
from findspot.cypher.server.local import free_port
from findspot.errors import FindspotError
from findspot.util import remote
from tests.support import dump, findspot_json, mock_service, wait_until

MAPPING = """
[entities.person]
name = "{name}"
text = { ulan = "{ulan}", notes = "{notes}" }
dates = { born = "{born}" }
"""
PEOPLE = [
    "name,born,ulan,notes",
    "G. Varro,,500000001,",
    "Anna Keller,1931,,Her father is at https://en.wikipedia.org/wiki/Otto_Keller",
    "Otto Keller,1890,,See https://en.wikipedia.org/wiki/Otto_Keller for his firm",
    "Paul Brandt,,,",
]
ENTRIES = [
    ("Q1", "Giulio Varro", 1901, "500000001"),
    ("Q2", "Otto Keller", 1890, None),
    ("Q3", "Anna Keller", 1931, None),
    ("Q4", "Anna Keller", 1851, None),
    ("Q5", "Petra Brandt", 1950, None),
]
STATUSES = {
    "G. Varro": ("linked", ["Q1"]),
    "Anna Keller": ("proposed", ["Q3"]),
    "Otto Keller": ("linked", ["Q2"]),
    "Paul Brandt": ("not in the authority", []),
}


def item(id, label, born, ulan):
    def statement(value, rank="normal"):
        return {"rank": rank, "mainsnak": {"snaktype": "value", "datavalue": {"value": value}}}

    births = [("+1700-00-00T00:00:00Z", "deprecated"), (f"+{born}-01-01T00:00:00Z", "normal")]
    return {
        "type": "item",
        "id": id,
        "labels": {"mul": {"language": "mul", "value": label}},
        "aliases": {"en": [{"language": "en", "value": f"{label} the dealer"}]} if ulan else [],
        "descriptions": {"en": {"language": "en", "value": "invented dealer"}},
        "sitelinks": {"enwiki": {"site": "enwiki", "title": label}},
        "claims": {
            "P569": [statement({"time": time, "precision": 9}, rank) for time, rank in births],
            "P570": [{"rank": "normal", "mainsnak": {"snaktype": "somevalue"}}],
            "P245": [statement(ulan)] if ulan else [],
        },
    }


def wikidata(request):
    query = request.query
    if query["action"] == "query":
        last = query["srsearch"].replace("=", " ").split()[-1]
        hits = [
            {"ns": 0, "title": e[0]} for e in ENTRIES if last in (e[3], e[1].lower().split()[1])
        ]
        return {"batchcomplete": "", "query": {"search": hits}}
    wanted = query.get("ids", "").split("|")
    found = {e[0]: item(*e) for e in ENTRIES if e[0] in wanted or e[1] == query.get("titles")}
    return {"entities": found or {"-1": {"missing": ""}}, "success": 1}


@pytest.fixture
def people(case, write):
    findspot.load(case, write("people.csv", *PEOPLE), mapping=write("people.toml", MAPPING))
    return case


@pytest.fixture
def dumped(tmp_path):
    lines = ",\n".join(json.dumps(item(*entry)) for entry in ENTRIES)
    (path := tmp_path / "latest-all.json.bz2").write_bytes(bz2.compress(f"[\n{lines}\n]".encode()))
    return path


def outcomes(rows):
    return {x["entity"]: (x["status"], [c["id"] for c in x["candidates"]]) for x in rows}


def test_ids_are_checked_and_a_relatives_is_not_taken(people, dumped, tmp_path):
    found = findspot_json("reconcile", "--authority", dumped, "--case", people.folder)
    assert outcomes(found) == STATUSES
    assert [x["entity"] for x in found if x["doubts"]] == ["Anna Keller"]
    gained = findspot.show(people, "Giulio Varro")["values"]
    assert {(c["predicate"], c["object"]) for c in gained if c["source"] == "Wikidata"} == {
        ("same as", "http://www.wikidata.org/entity/Q1"),
        ("same as", "http://vocab.getty.edu/ulan/500000001"),
        ("alias", "Giulio Varro"),
        ("alias", "Giulio Varro the dealer"),
        ("description", "invented dealer"),
        ("born", "1901"),
    }
    findspot.export(people, tmp_path / "case.nt")
    same_as = "<http://www.w3.org/2002/07/owl#sameAs> <http://www.wikidata.org/entity/Q1> ."
    assert same_as in (tmp_path / "case.nt").read_text()


def test_links_are_accepted_and_undone_for_good(people, database, dumped):
    before = dump(database)
    findspot.reconcile(people, dumped)
    with pytest.raises(FindspotError, match="life dates"):
        findspot.link(people, "Anna Keller", "Q4", dumped)
    findspot_json("link", "Anna Keller", "Q3", "--authority", dumped, "--case", people.folder)
    for name in ("Anna Keller", "Otto Keller", "Giulio Varro"):
        findspot.unlink(people, name)
    again = findspot.reconcile(people, dumped, link_above=0.6)
    assert {row["status"] for row in again} == {"not in the authority"}
    assert [row for row in dump(database) if not row.startswith("(['Decision")] == before


def test_a_table_is_an_authority_and_a_threshold_links(people, write):
    rows = (f"{id};{name};{born};{ulan or ''}" for id, name, born, ulan in ENTRIES)
    table = write("register.csv", "id;name;born;ULAN", *rows)
    found = outcomes(findspot.reconcile(people, table, link_above=0.9))
    assert found == STATUSES | {"Anna Keller": ("linked", ["Q3"])}
    assert "register" in [source["title"] for source in findspot.sources(people)]


def test_an_id_with_no_name_beside_it_links(case, write, dumped):
    same_as = "<http://www.w3.org/2002/07/owl#sameAs> <http://vocab.getty.edu/ulan/500000001>"
    findspot.load(case, write("a.nt", f"<https://example.org/artist/7> {same_as} ."))
    found = outcomes(findspot.reconcile(case, dumped))
    assert found["https://example.org/artist/7"] == ("linked", ["Q1"])


def test_nothing_is_sent_unless_asked(people, monkeypatch):
    monkeypatch.setattr(remote.Remote, "ask", lambda *_, **__: pytest.fail("It asked."))
    assert {row["status"] for row in findspot.reconcile(people)} == {"unchecked"}
    for authority in ("wikidata", "https://service.invalid/reconcile"):
        with pytest.raises(FindspotError, match="online=True"):
            findspot.reconcile(people, authority)


def test_wikidata_is_asked_politely_and_work_resumes(people, monkeypatch):
    monkeypatch.setattr(remote, "FIRST_WAIT", 0)
    lagged = json.dumps({"error": {"code": "maxlag", "info": "Waiting"}}).encode()
    troubles = [(200, {"Retry-After": "0"}, lagged), (429, {}, b""), None, None, (403, {}, b"No")]

    def reply(request):
        return (troubles and troubles.pop(0)) or wikidata(request)

    with mock_service(reply) as (url, heard):
        with pytest.raises(FindspotError, match="403"):
            findspot.reconcile(people, f"{url}/w/api.php", contact="kim@example.org")
        assert "kim@example.org" in heard[0].headers["User-Agent"]
        answered = [request.query for request in heard[2:4]]
        heard.clear()
        assert outcomes(findspot.reconcile(people, f"{url}/w/api.php")) == STATUSES
        assert heard and not [request for request in heard if request.query in answered]


@contextmanager
def real_service(tmp_path):
    """The address of Datasette's reconciliation service, which lists the entries."""
    with closing(sqlite3.connect(tmp_path / "register.db")) as store, store:
        store.execute("CREATE TABLE people (id TEXT PRIMARY KEY, name TEXT, born INTEGER, ulan)")
        store.executemany("INSERT INTO people VALUES (?, ?, ?, ?)", ENTRIES)
    plugin = {"datasette-reconcile": {"id_field": "id", "name_field": "name", "max_limit": 20}}
    settings = {"databases": {"register": {"tables": {"people": {"plugins": plugin}}}}}
    (tmp_path / "settings.json").write_text(json.dumps(settings))
    port = free_port()
    url = f"http://127.0.0.1:{port}/register/people/-/reconcile"
    command = [sys.executable, "-m", "datasette", "register.db", "-m", "settings.json"]

    def answers():
        with suppress(URLError, ConnectionError):
            return build_opener(ProxyHandler({})).open(url).status == 200

    with subprocess.Popen([*command, "-p", str(port)], cwd=tmp_path) as server:
        try:
            wait_until(answers)
            yield url
        finally:
            server.terminate()


def test_a_real_reconciliation_service(people, tmp_path):
    with real_service(tmp_path) as url:
        found = findspot.reconcile(people, url, names=["Anna Keller", "Paul Brandt"])
        linked = findspot.link(people, "Anna Keller", "Q3", url)
    assert outcomes(found) == {name: STATUSES[name] for name in ("Anna Keller", "Paul Brandt")}
    assert found[0]["candidates"][0]["born"] == "1931"
    assert linked["uris"] == [url.replace("-/reconcile", "Q3")]


def test_a_link_is_made_and_undone_without_the_whole_record(case, write, monkeypatch):
    findspot.load(case, write("a.csv", "Kim Vey,knows,Lee Roke", "K. Vey,knows,Ada Orn"))
    findspot.judge(case, "Kim Vey", "K. Vey", "same")
    dealers = write("dealers.csv", "id,name,born", "d1,Kim Vey,1901", "d2,Lee Roke,1910")
    monkeypatch.delattr(findspot.Case, "record")
    linked = findspot.link(case, "K. Vey", "d1", dealers)
    other = findspot.link(case, "Lee Roke", "d2", dealers)
    assert findspot.show(case, "Kim Vey")["authorities"] == linked["uris"]
    assert findspot.unlink(case, "Kim Vey")["uris"] == linked["uris"]
    assert findspot.show(case, "Kim Vey")["authorities"] == []
    assert findspot.show(case, "Lee Roke")["authorities"] == other["uris"]


def test_no_threshold_links_a_firm_to_its_branch(case, write):
    findspot.load(case, write("a.csv", "Orrin Vale & Co.,sold,Krater"))
    branches = write("firms.csv", "id,name", "f1,Orrin Vale & Co. Paris")
    [row] = findspot.reconcile(case, branches, names="Orrin Vale & Co.", link_above=0.51)
    assert (row["status"], row["candidates"][0]["probability"] > 0.51) == ("proposed", True)
