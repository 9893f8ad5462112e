import pytest

from findspot.errors import FindspotError
from tests.loaders.reading import bounds, keys, links, listed, values

EX, LABEL = "http://example.org/", "http://www.w3.org/2000/01/rdf-schema#label"
LINES = (
    f'<{EX}1> <{EX}soldTo> <{EX}2> .\n<{EX}1> <{LABEL}> "Varro" .\n<{EX}2> <{LABEL}> "Keller" .\n'
)
PREFIXES = f"""@prefix : <{EX}> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix crm: <http://www.cidoc-crm.org/cidoc-crm/> .
"""
SYNTAXES = {
    "a.nt": LINES,
    "a.n3": LINES,
    "a.txt": LINES,
    "a.nq": LINES.replace(" .", f" <{EX}ledger> ."),
    "a.ttl": f'{PREFIXES} :1 :soldTo :2; rdfs:label "Varro". :2 rdfs:label "Keller".',
    "a.xml": f"""<?xml version="1.0"?>
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="{EX}">
    <rdf:Description rdf:about="{EX}1"><name>Varro</name><soldTo>
    <rdf:Description rdf:about="{EX}2"><name>Keller</name></rdf:Description>
    </soldTo></rdf:Description></rdf:RDF>""",
    "a.json": '{"@context": {"@vocab": "http://example.org/", "ex": "http://example.org/"},'
    '"@id": "ex:1", "name": "Varro", "soldTo": {"@id": "ex:2", "name": "Keller"}}',
}


@pytest.mark.parametrize("name", SYNTAXES)
def test_every_syntax_keeps_uris_and_takes_names_from_labels(load, name):
    reading = load(SYNTAXES[name], name)
    assert links(reading) == [("Varro", "sold to", "Keller")]
    assert keys(reading) == {f"uri:{EX}1", f"uri:{EX}2"}
    assert f"<{EX}1> <{EX}soldTo> <{EX}2>" in [claim.quote for claim in reading.claims]


def test_a_named_graph_is_a_citation(load):
    assert load(SYNTAXES["a.nq"], "a.nq").claims[0].citation == f"{EX}ledger"


def test_literals_types_and_languages(load):
    reading = load(
        f"""{PREFIXES} :1 a :Vase; rdfs:label "Cratère"@fr, "Krater"@en; :height 45.5; :no "007";
        :made "-0499"^^xsd:gYear; :note "" .""",
        "a.ttl",
    )
    assert [claim[1:] for claim in values(reading)] == [
        *[("type", "Vase"), ("alias", "Cratère"), ("name", "Krater")],
        *[("height", 45.5), ("no", "007"), ("made", "-0499")],
    ]
    assert bounds(reading.claims[-1]) == ("-0499-01-01", "-0499-12-31")
    assert listed(reading) == ["triple 7"]


def test_a_name_may_hang_off_another_node(load):
    text = f"""{PREFIXES} :1 :soldTo :2; crm:P1_is_identified_by
        [crm:P190_has_symbolic_content "17"], [crm:P190_has_symbolic_content "Varro"] ."""
    reading = load(text, "a.ttl")
    assert ("Varro", "sold to", f"{EX}2") in links(reading)
    assert reading.source() == load(text, "a.ttl").source()


def test_two_predicates_that_read_alike_stay_two(load):
    reading = load(f"{PREFIXES} :1 :owner :2; crm:owner :2 .", "a.ttl")
    assert len({claim.predicate for claim in reading.claims}) == 2


def test_a_broken_line_is_listed(load):
    reading = load(f"<{EX}1> oops .\n{LINES}", "a.nt")
    assert (len(reading.claims), listed(reading)) == (3, ["line 1"])


def test_a_context_elsewhere_is_not_fetched(load, save):
    context = save("context.jsonld", '{"@context": {"@vocab": "http://example.org/"}}')
    with pytest.raises(FindspotError, match="nothing is fetched"):
        load(f'{{"@context": "{context.as_uri()}", "name": "Varro"}}', "a.jsonld")
