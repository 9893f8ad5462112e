"""Whatever is done to a mapping or a file, it is read or refused in words."""

import json
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
import tomli_w
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from findspot.errors import FindspotError

MAPPING = (Path(__file__).parents[2] / "examples/exhibitions.toml").read_text()
TABLE = """\
exhibition_id,title,institution,begin,end,person,role,wikidata,ulan
1,Vases; urns,Harlow,1963-28-5,1963-2-6,Ada Lane; Ben Ode,Artist,Q1,5
2,Urns,Harlow,,x,Ben Ode,,,1.5
"""
SETTINGS = """name key namespace without_key split type alias description text numbers dates subject
predicate object number date until stance attributed_to certainty quote citation precision event
paired once entities claims events missing headings decimal date_order sheets cell person"""
WORDS = ["{title}", "{person}", "{ulan}", "{begin}", "{x}", "{", "", " ", ";", "row", "year", "\0"]
values = st.recursive(
    st.sampled_from([*WORDS, "person", "denied", ",", 0, True, 1.5]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from([*SETTINGS.split(), ""]), inner, max_size=2)
    ),
    max_leaves=3,
)
LINK = {"subject": "Ada", "predicate": "knows", "object": ["Ben", "Cy"], "date": "1972"}
FILES = {
    "a.csv": 'subject,predicate,object,date,stance\nAda,"sold, to",Ben,3/14/1971,denied\n',
    "a.json": json.dumps({"claims": [LINK, LINK]}),
    "a.graphml": '<graphml><key id="k" for="node" attr.name="label"/><graph><node id="a">'
    '<data key="k">Ada</data></node><node id="b"/><edge source="a" target="b"/></graph></graphml>',
    "a.ttl": "@prefix : <http://a.test/> . :a :b :c ; "
    ':d "1972"^^<http://www.w3.org/2001/XMLSchema#gYear> .',
    "a.jsonld": '{"@context": {"b": "http://a.test/b"}, "@id": "http://a.test/a", "b": [1, "x"]}',
    "a.eml": "From: Ada <a@a.test>\nTo: =?utf-8?q?B?= <b@a.test>\n"
    "Date: Mon, 1 Oct 2001 10:00 -0700\n"
    "Content-Type: text/html; charset=utf-8\n\n<p>Words</p>",
    "a.emlx": "37\nFrom: a@a.test\nTo: b@a.test\n\nWords..\n\n<plist/>",
    "a.rtf": r"{\rtf1\ansi\ansicpg1252\uc1 Gen\'e8ve \u233?{\footnote A}{\pict\bin2 ab}\par}",
}
PIECES = [*(bytes([sign]) for sign in b"\"',;\n\r\0{}[]<>:=\\9 \xff"), b"", b"\\ud800", b"9" * 5000]


def fuzzed(examples):
    shared = [HealthCheck.function_scoped_fixture]
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=shared,
    )


def tables_in(value):
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [value] * isinstance(value, dict) + [table for x in inner for table in tables_in(x)]


def check(read):
    with suppress(FindspotError):
        reading = read()
        assert all(claim.subject.name and claim.predicate for claim in reading.claims)
        # Ids are made from UTF-8, as Neo4j's strings are.
        assert reading.source().id


@fuzzed(400)
@given(
    st.lists(st.tuples(st.integers(0, 99), st.sampled_from(SETTINGS.split()), values), max_size=2)
)
def test_any_setting_in_a_mapping(load, changes):
    mapping = tomllib.loads(MAPPING)
    tables = tables_in(mapping)
    for place, setting, value in changes:
        tables[place % len(tables)][setting] = value
    check(lambda: load(TABLE, mapping=tomli_w.dumps(mapping)))


@pytest.mark.parametrize("name", FILES)
@fuzzed(120)
@given(
    st.lists(st.tuples(st.integers(0, 199), st.integers(0, 3), st.sampled_from(PIECES)), max_size=3)
)
def test_any_bytes_in_a_file(load, name, changes):
    data = FILES[name].encode()
    assert load(data, name).claims
    for place, length, piece in changes:
        data = data[: place % len(data)] + piece + data[place % len(data) + length :]
    check(lambda: load(data, name))
