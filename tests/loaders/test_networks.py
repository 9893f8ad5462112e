import pytest

from findspot import loaders
from findspot.errors import FindspotError
from tests.loaders.reading import bounds, keys, links, listed, values

GRAPHML = """<?xml version="1.0"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="d0" for="node" attr.name="label"/>
<key id="d1" for="node" attr.name="type"><default>Dealer</default></key>
<key id="d2" for="edge" attr.name="relation"/><key id="d3" for="edge" attr.name="source"/>
<graph>
<node id="n0"><data key="d0">Varro</data></node>
<node id="n1"><data key="d0">Keller</data><data key="d1">Collector</data></node>
<edge source="n0" target="n1"><data key="d2">sold to</data><data key="d3">Ledger A</data></edge>
</graph></graphml>"""
GEXF = """<gexf xmlns="http://www.gexf.net/1.2draft"><graph mode="dynamic">
<attributes class="node"><attribute id="0" title="height" type="float"/></attributes>
<nodes><node id="0" label="Varro"/>
<node id="1" label="Krater"><attvalues><attvalue for="0" value="1.234"/></attvalues></node>
<node id="2" label="Alone"/></nodes>
<edges><edge id="0" source="0" target="1" label="held" start="1971.0" end="1973.0"/></edges>
</graph></gexf>"""
NODES = "Id,Label,born\n1,Varro,1931\n2,Krater,\n3,Krater,\n,Nobody,\n"
EDGES = "Source,Target,Type,Weight\n1,2,Undirected,1\n1,3,Undirected,2\n"


def test_graphml(load):
    reading = load(GRAPHML, "trade.graphml")
    assert links(reading) == [("Varro", "sold to", "Keller")]
    assert reading.claims[0].citation == "Ledger A"
    assert {("Varro", "type", "Dealer"), ("Keller", "type", "Collector")} < set(values(reading))


def test_gexf_keeps_periods_numbers_and_lone_nodes(load):
    reading = load(GEXF, "trade.gexf")
    assert links(reading) == [("Varro", "held", "Krater")]
    assert bounds(reading.claims[0]) == ("1971-01-01", "1973-12-31")
    assert ("Krater", "height", 1.234) in values(reading)
    assert len(keys(reading)) == 3


def test_a_pair_of_tables_names_its_ends_and_keeps_namesakes_apart(save):
    edges, nodes = loaders.read([save("edges.csv", EDGES), save("nodes.csv", NODES)])
    assert links(edges) == [("Varro", "linked to", "Krater")] * 2
    assert len(keys(edges)) == 3
    assert keys(edges) == keys(nodes)
    assert bounds(next(c for c in nodes.claims if c.predicate == "born"))[0] == "1931-01-01"
    assert listed(nodes) == ["row 5"]


def test_two_pairs_in_a_folder_do_not_mix(save, tmp_path):
    for case, dealer in (("a", "Varro"), ("b", "Brandt")):
        save(f"{case}-edges.csv", EDGES)
        save(f"{case}-nodes.csv", NODES.replace("Varro", dealer))
    first, _, second, _ = loaders.read([tmp_path])
    assert (links(first)[0][0], links(second)[0][0]) == ("Varro", "Brandt")


def test_edges_alone_ask_for_their_nodes(load):
    assert any("table of nodes" in note for note in load(EDGES).notes)


@pytest.mark.parametrize(("name", "root"), [("a.graphml", "graphml"), ("a.rdf", "rdf:RDF")])
def test_xml_resolves_no_entities(load, save, name, root):
    other = save("other.txt", "words")
    for declared in ('"words"', f'SYSTEM "{other.as_uri()}"'):
        with pytest.raises(FindspotError, match="entities"):
            load(f"<!DOCTYPE x [<!ENTITY e {declared}>]><{root}>&e;</{root}>", name)
