import json

import pytest

from findspot.loaders.formats.museums.makers import Attribution
from tests.loaders.reading import links, values

STATEMENT = "Otto Lenz, Vienna, by 1921; given to the Harlow Institute, 1954."
HARBOUR = {"id": 1, "title": "Harbour", "images": [{"url": "a.jpg"}], "provenance": STATEMENT}
WORKSHOP = "attributed to the workshop of"


@pytest.mark.parametrize(
    "document",
    [HARBOUR, [HARBOUR], {"data": HARBOUR, "info": {"licence": "CC0"}}, {"data": [HARBOUR]}],
)
def test_one_record_is_one_object_whatever_lists_it_holds(load, document):
    reading = load(json.dumps(document), "a.json")
    assert values(reading) == [
        ("Harbour", "type", "Object"),
        ("Harbour", "name", "Harbour"),
        ("Harbour", "provenance", STATEMENT),
        ("Harbour", "id", "1"),
    ]
    assert reading.notes[-1] == "Not read: images."


@pytest.mark.parametrize(
    "fields",
    [
        {"creators": [{"description": "Jan Thane (Dutch, 1601-1660)", "qualifier": "workshop of"}]},
        {
            "creators": [{"description": "Jan Thane (Dutch, 1601-1660)", "role": "artist"}],
            "tombstone": "After the Storm, 1640. Jan Thane (Dutch, 1601-1660), and Workshop. Oil",
        },
        {"artist_title": "Jan Thane", "artist_display": "Workshop of Jan Thane\nDutch, 1601–1660"},
        {"artist_titles": ["Jan Thane"], "artist_display": "Studio of Johannes Thanius"},
        {"artist_title": None, "artist_display": "Workshop of Jan Thane (Dutch, 1601–1660)"},
        {"artistDisplayName": "Jan Thane", "artistPrefix": "Workshop of"},
        {"artistDisplayName": "Jan Thane", "constituents": [{"name": "Workshop of Jan Thane"}]},
        {"people": [{"displayname": "Jan Thane", "name": "Jan Thane", "prefix": "Workshop of"}]},
    ],
)
def test_each_museum_s_way_of_saying_workshop(load, fields):
    reading = load(json.dumps({"title": "Harbour", "accessionNumber": "54.1"} | fields), "a.json")
    assert links(reading) == [("Harbour", WORKSHOP, "Jan Thane")]
    assert ("Harbour", "accession number", "54.1") in values(reading)
    assert "Jan Thane" not in [value for *_, value in values(reading)]


@pytest.mark.parametrize(
    ("written", "caption", "role", "name", "predicate"),
    [
        ("Jan Thane", "After the Bath, after 1640. Jan Thane", "painter", None, "made by"),
        ("Jan Thane", "Jan Thane (Dutch, possibly 1601), after Lee Roke", "", None, "made by"),
        ("Lee Roke", "Jan Thane (Dutch), after a design by Lee Roke", "", None, "made after"),
        ("Thane, Jan", "Attrib. to Jan Thane", "", None, "attributed to"),
        ("Jan Thane", "Jan Thane or Lee Roke", "", None, "attributed to"),
        ("Lee Roke", "Jan Thane or Lee Roke", "", None, "attributed to"),
        ("Studio Prints", "", "printer", None, "made by"),
        ("Thane Studio", "", "", None, "made by"),
        ("Royal School of Needlework", "", "", None, "made by"),
        ("Quill Press", "", "published by", None, "has publisher"),
        ("Lee Roke", "", "Sitter", None, "has sitter"),
        ("Jan Thane (?)", "", "", "Jan Thane", "attributed to"),
        ("Jan Thane (workshop of)", "", "", "Jan Thane", WORKSHOP),
        ("Jan Thane, follower of", "", "", "Jan Thane", "attributed to a follower of"),
        ("Possibly by the workshop of Jan Thane", "", "", "Jan Thane", WORKSHOP),
        ("Formerly attributed to Jan Thane", "", "", "Jan Thane", "formerly attributed to"),
        ("Near the Ambry Painter", "", "", "Ambry Painter", "attributed to the circle of"),
        ("d'après Jan Thane", "", "", "Jan Thane", "made after"),
    ],
)
def test_attributions(written, caption, role, name, predicate):
    found = Attribution.of(written, [], [caption], [role])
    assert found[:2] == (name or written, predicate)
    assert bool(found.qualifier) != (predicate == "made by" or predicate.startswith("has "))


def test_objects_among_a_network_s_nodes_keep_their_links(load):
    nodes = [{"id": "a", "title": "Harbour", "name": "Harbour", "accession_no": "1"}, {"id": "b"}]
    document = {"nodes": nodes, "links": [{"source": "b", "target": "a", "label": "owned"}]}
    assert links(load(json.dumps(document), "a.json")) == [("b", "owned", "Harbour")]


def test_a_mapping_overrules(load):
    mapping = """
        entities = {work = {name = "{title}"}, number = {name = "No. {id}"}}
        claims = [{subject = "work", predicate = "has number", object = "number"}]
    """
    reading = load(json.dumps({"data": HARBOUR}), "a.json", mapping)
    assert links(reading) == [("Harbour", "has number", "No. 1")]


def test_an_unknown_qualifier_that_relates_to_the_maker_is_no_sure_attribution():
    found = [
        Attribution.of("Lenz", [own], [], [])[1:] for own in ("cerchia di", "painted by", "and")
    ]
    assert found == [("attributed to", "cerchia di"), ("made by", None), ("made by", None)]
