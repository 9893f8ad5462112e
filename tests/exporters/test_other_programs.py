"""What Gephi, NetworkX and SPARQL need of an export. scripts/check_gephi.py asks Gephi itself."""

from xml.etree.ElementTree import parse

import networkx as nx
import pyoxigraph
import pytest

from findspot.record.claim import Claim
from findspot.record.dates import parse_when
from tests.exporters.tangle import ATTRIBUTES, CLAIMS, EDGES, GUESSES, KELLER, VARRO, sale, tangle
from tests.exporters.test_exporters import loaded
from tests.exporters.writing import written

XSD = "http://www.w3.org/2001/XMLSchema#"


@pytest.mark.parametrize(
    ("format", "kind", "direction"),
    [("gexf", "kind", ("type", "undirected")), ("graphml", "label", ("directed", "false"))],
)
def test_no_two_edges_of_a_pair_share_a_kind(tmp_path, format, kind, direction):
    graph = parse(tangle(tmp_path, format)).find("{*}graph")
    edges = graph.findall(".//{*}edge")
    assert "defaultedgetype" not in graph.attrib
    assert [edge.get(kind) for edge in edges] == [
        *("sold to", "sold to #2", "sold to #3", "[attributed] sold to", "[possibly] sold to"),
        *("sold to #4", "knows", "[predicted] lent to", "[predicted] sold to"),
    ]
    assert [direction not in edge.items() for edge in edges] == [edge[3] for edge in EDGES]


@pytest.mark.parametrize("format", ["gexf", "graphml", "ttl"])
def test_weights_directions_and_doubts_load_back(tmp_path, format):
    def content(claims):
        return sorted(
            repr(claim._replace(locator="", citation=None, first_source=None)) for claim in claims
        )

    assert content(loaded(tangle(tmp_path, format)).claims) == content(CLAIMS)


@pytest.mark.parametrize(("format", "read"), [("gexf", nx.read_gexf), ("graphml", nx.read_graphml)])
def test_an_undirected_network_stays_so_with_its_weights_and_attributes(tmp_path, format, read):
    claims = [claim for claim in CLAIMS if claim.undirected or not claim.object]
    graph = read(written(tmp_path, format, claims, GUESSES[1:]))
    assert not graph.is_directed()
    assert {data["label"]: data.get("weight") for *_, data in graph.edges(data=True)} == {
        "sold to": None,
        "knows": 0.5,
        "[predicted] sold to": None,
    }
    [varro] = (data for _, data in graph.nodes(data=True) if data["label"] == "Varro")
    assert set(ATTRIBUTES.values()) < set(varro.values())
    assert (varro["stated x"], varro["stated color"]) == (ATTRIBUTES["x"], ATTRIBUTES["Color"])


def test_sparql_compares_dates(tmp_path):
    (tmp_path / "born.nt").write_text(f'<urn:x:lenz> <urn:x:born> "1899"^^<{XSD}gYear> .')
    claims = [
        *(sale(row, date) for row, date in enumerate(["530 BC", "1951", "1970"])),
        Claim(KELLER, "born", value="1901-03-04"),
        Claim(VARRO, "born", value="19010304"),
        *loaded(tmp_path / "born.nt").claims,
    ]
    store, path = pyoxigraph.Store(), written(tmp_path, "ttl", claims)
    store.load(path=path)

    def found(pattern, limit, kind="date"):
        query = f'SELECT ?x {{ {pattern} FILTER(?day < "{limit}"^^<{XSD}{kind}>) }} ORDER BY ?day'
        return [row["x"].value for row in store.query(query)]

    dated = "?claim <urn:findspot:term:latest> ?day ; <urn:findspot:term:date> ?x"
    assert found(f"{dated} ; <urn:findspot:term:object> []", "1960-01-01") == ["530 BC", "1951"]
    assert found("[] <urn:findspot:predicate:born> ?day, ?x", "1960-01-01") == ["1901-03-04"]
    assert found("?x <urn:x:born> ?day", "1900", "gYear") == ["urn:x:lenz"]
    back = loaded(path).claims
    assert len(back) == len(claims) and parse_when("530 BC") in [claim.when for claim in back]
