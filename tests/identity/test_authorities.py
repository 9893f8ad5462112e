"""Wikidata and the Getty as they really answer. Both are mocks, written from their docs."""

import json
from urllib.parse import parse_qsl

import pytest

from findspot.errors import FindspotError
from findspot.identity.authorities.index import dumped, is_dump
from findspot.identity.authorities.service import Service
from findspot.identity.authorities.wikibase import entry_of
from findspot.identity.authorities.wikidata import Wikidata
from findspot.identity.identifiers import Identifier
from findspot.util import remote
from tests.support import mock_service


def item(**labels):
    terms = {code: {"language": code, "value": label} for code, label in labels.items()}
    return {"type": "item", "id": "Q7", "labels": terms}


def wikidata(own, **general):
    def reply(request):
        if request.query["action"] == "query":
            return {"query": {"search": [{"title": "Q7"}], "general": general}}
        wanted = request.query.get("languages", "|".join(own["labels"])).split("|")
        labels = {code: term for code, term in own["labels"].items() if code in wanted}
        return {"entities": {"Q7": own | {"labels": labels}}}

    return reply


def searched(url, tmp_path, name, contact=None):
    return Wikidata(f"{url}/w/api.php", tmp_path / "replies", contact).search(name)


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        ("İzmir", "İzmir"),
        ("सुनील वर्मा", "सुनील वर्मा"),
        ("ปราสาทเมืองต่ำ", "ปราสาทเมืองต่ำ"),
        ("Thane’s", "thane's"),
        ("Lenz, Otto (1870–1944)", "lenz otto"),
        ('Orn OR "Vey" -insource:x', "orn or vey insource x"),
    ],
)
def test_a_name_is_sent_whole_and_never_as_syntax(tmp_path, name, sent):
    with mock_service(wikidata(item(tr=name))) as (url, heard):
        [entry] = searched(url, tmp_path, name, "Łucja <l@example.org>")
    assert (heard[0].query["srsearch"], entry.label) == (sent, name)
    assert "Lucja <l@example.org>" in heard[0].headers["User-Agent"]


def test_the_name_that_was_sought_stays_among_an_entrys_own(tmp_path):
    with mock_service(wikidata(item(en="Thebes", el="Θήβα", ru="Фивы"))) as (url, _):
        [entry] = searched(url, tmp_path, "Θήβα")
    assert (entry.label, entry.aliases) == ("Thebes", ["Θήβα"])


def test_a_busy_search_is_asked_again_and_a_lagging_replica_holds_nothing_up(tmp_path, monkeypatch):
    monkeypatch.setattr(remote, "FIRST_WAIT", 0)
    troubles = [{"error": {"code": "cirrussearch-too-busy-error"}}] * 2

    def reply(request):
        if "maxlag" in request.query:
            return {"error": {"code": "maxlag"}}
        return troubles.pop() if troubles else wikidata(item(en="Lenz"))(request)

    with mock_service(reply) as (url, _):
        assert [entry.id for entry in searched(url, tmp_path, "Lenz")] == ["Q7"]


def test_another_wikibase_is_not_taken_for_wikidata(tmp_path):
    base = {"wikibase-conceptbaseuri": "https://base.example/entity/"}
    with mock_service(wikidata(item(en="Lenz"), **base)) as (url, heard):
        with pytest.raises(FindspotError, match="another Wikibase"):
            searched(url, tmp_path, "Lenz")
        assert heard[0].query["meta"] == "siteinfo"


@pytest.mark.parametrize(
    ("calendar", "qualifiers", "born"),
    [("Q1985727", {}, "1564-02-15"), ("Q1985786", {}, "1564"), ("", {"P1480": []}, "c. 1564")],
)
def test_a_date_is_no_more_exact_than_wikidata_has_it(calendar, qualifiers, born):
    time = {"time": "+1564-02-15T00:00:00Z", "precision": 11, "calendarmodel": f"wd/{calendar}"}
    statement = {"mainsnak": {"datavalue": {"value": time}}, "qualifiers": qualifiers}
    entry = entry_of(item(en="Lenz") | {"claims": {"P569": [statement]}})
    assert (entry.born, entry.profile.born) == (born, 1564)


def test_a_saved_reply_is_an_authority(tmp_path):
    (file := tmp_path / "Q7.json").write_text(
        json.dumps({"entities": {"Q7": item(en="Lenz")}}, indent=1)
    )
    assert is_dump(file) and [entry.label for entry in dumped(file)] == ["Lenz"]


def test_the_gettys_vocabularies_are_asked_apart_and_known_by_their_bare_ids(tmp_path):
    entries = {"/ulan": "ulan/500000001", "/tgn": "tgn/7000001"}

    def getty(request):
        if not request.body:
            view = {"url": "http://vocab.getty.edu/page/{{id}}"}
            return {"name": "Getty", "identifierSpace": "http://vocab.getty.edu/", "view": view}
        asked = json.loads(dict(parse_qsl(request.body.decode()))["queries"])["q"]
        ids = [id for type, id in entries.items() if asked.get("type", type) == type]
        return {"q": {"result": [{"id": id, "name": "Lenz"} for id in ids]}}

    with mock_service(getty) as (url, _):
        people, places = (Service(f"{url}/#{own}", tmp_path / "replies", None) for own in entries)
        assert [own.uri for own in places.search("Lenz")] == ["http://vocab.getty.edu/tgn/7000001"]
        found = people.identified(Identifier("ulan", "500000001"))
        assert found.uri == "http://vocab.getty.edu/ulan/500000001"
        assert people.entry("0000001") is None and people.title != places.title


def test_dates_come_by_the_hits_own_type_in_its_own_language(tmp_path):
    def service(request):
        form = dict(parse_qsl(request.body.decode()))
        if "queries" in form:
            return {"q": {"result": [{"id": "7", "name": "Lenz", "type": [{"id": "person"}]}]}}
        if "extend" in form:
            dates = {"b": "1901-01-01T00:00:00+00:00", "d": "1975-03-02T00:00:00+00:00"}
            return {"rows": {"7": {id: [{"date": own}] for id, own in dates.items()}}}
        if request.path == "/properties":
            names = {"p": "Geburtsort", "b": "Geburtsdatum", "d": "Sterbedatum"}
            offered = names.items() if request.query["type"] == "person" else ()
            return {"properties": [{"id": id, "name": name} for id, name in offered]}
        where = {"service_url": f"http://{request.headers['Host']}", "service_path": "/properties"}
        return {
            "name": "GND",
            "defaultTypes": [{"id": "thing"}],
            "extend": {"propose_properties": where},
        }

    with mock_service(service) as (url, _):
        [entry] = Service(url, tmp_path / "replies", None).search("Lenz")
    assert (entry.born, entry.died) == ("1901", "1975-03-02")
