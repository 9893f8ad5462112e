import json

import networkx as nx
import pytest

from findspot import loaders
from tests.loaders.reading import bounds, keys, links, listed, values

TIE = ("Lenz", "linked to", "Keller")


def ties(reading):
    return [claim for claim in reading.claims if claim.object]


def gexf(edges, graph=""):
    return (
        f'<gexf xmlns="http://gexf.net/1.3"><graph {graph}><nodes><node id="1" label="Lenz"/>'
        f'<node id="2" label="Keller"/></nodes><edges>{edges}</edges></graph></gexf>'
    )


@pytest.mark.parametrize("heading", ["Weight", "value"])
def test_weights_load_and_zero_is_no_tie(load, heading):
    reading = load(f"Source,Target,{heading}\nA,B,2\nA,C,0\nA,D,0.0\nA,E,0.125\nA,F,\n")
    assert [(c.object.name, c.weight) for c in reading.claims] == [
        ("B", 2),
        ("E", 0.125),
        ("F", None),
    ]
    assert reading.rejected == [(f"row {n}", "Its weight is 0, which is no tie.") for n in (3, 4)]


def test_a_weight_that_is_no_number_is_listed(load):
    reading = load("Source;Target;Weight\nA;B;0,5\nA;C;strong\n")
    assert [claim.weight for claim in reading.claims] == [0.5, None]
    assert listed(reading) == ["row 3"]


def test_a_mapping_gives_weight_and_direction(load):
    mapping = """
    entities = { a.name = "{a}", b.name = "{b}" }
    claims = [{ subject = "a", predicate = "met", object = "b", weight = "{n}", undirected = true }]
    """
    reading = load("a,b,n\nLenz,Keller,3\nKeller,Lenz,0\n", mapping=mapping)
    assert [(claim.weight, claim.undirected) for claim in reading.claims] == [(3, True)]
    assert reading.rejected == [("row 3", "Its weight is 0, which is no tie.")]


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
@pytest.mark.parametrize("suffix", ["graphml", "gexf", "json"])
def test_a_graph_keeps_its_weights_and_direction(tmp_path, kind, suffix):
    graph, path = kind(), tmp_path / f"ties.{suffix}"
    graph.add_weighted_edges_from([("Lenz", "Keller", 2.5), ("Lenz", "Brandt", 0.0)])
    if suffix == "json":
        path.write_text(json.dumps(nx.node_link_data(graph, edges="links")))
    else:
        getattr(nx, f"write_{suffix}")(graph, path)
    (reading,) = loaders.read([path])
    assert links(reading) == [TIE]
    assert (ties(reading)[0].weight, ties(reading)[0].undirected) == (2.5, kind is nx.Graph)
    assert len(reading.rejected) == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Source,Target,Type\nLenz,Keller,Undirected\nLenz,Keller,Directed\n"),
        ("a.csv", "Source,Target,Edge Type\nLenz,Keller,undirected\nLenz,Keller,\n"),
        ("a.csv", "Source,Target,directed\nLenz,Keller,FALSE\nLenz,Keller,TRUE\n"),
        (
            "a.gexf",
            gexf(
                '<edge source="1" target="2"/><edge source="1" target="2" type="directed"/>',
                'defaultedgetype="undirected"',
            ),
        ),
        (
            "a.graphml",
            '<graphml><graph edgedefault="directed"><node id="Lenz"/><node id="Keller"/>'
            '<edge source="Lenz" target="Keller" directed="false"/>'
            '<edge source="Lenz" target="Keller"/></graph></graphml>',
        ),
    ],
)
def test_each_edge_has_its_own_direction(load, name, text):
    reading = load(text, name)
    assert links(reading) == [TIE, TIE]
    assert [claim.undirected for claim in ties(reading)] == [True, False]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.gexf",
            gexf(
                '<edge source="1" target="2"><spells><spell start="1961" end="1963"/>'
                '<spell start="1975.0"/></spells></edge>'
            ),
        ),
        ("a.gexf", gexf('<edge source="1" target="2" intervals="&lt;[1961,1963];[1975,INF]>"/>')),
        ("a.csv", 'Source,Target,timeset\nLenz,Keller,"<[1961.0, 1963.0]; [1975.0, Infinity]>"\n'),
    ],
)
def test_each_spell_is_a_period_of_its_own(load, name, text):
    periods = list(map(bounds, ties(load(text, name))))
    assert periods == [("1961-01-01", "1963-12-31"), ("1975-01-01", None)]


def test_a_weight_that_changes_keeps_its_periods(load):
    weights = "".join(
        f'<attvalue for="weight" value="{weight}" start="{year}" end="{year}"/>'
        for year, weight in ((1961, 2), (1962, 0), (1963, 5))
    )
    edge = f'<edge source="1" target="2"><attvalues>{weights}</attvalues></edge>'
    reading = load(gexf(edge), "a.gexf")
    assert [(c.when.text, c.weight) for c in ties(reading)] == [("1961", 2), ("1963", 5)]


NAMED = [{"name": "Keller"}, {"name": "Lenz"}]


@pytest.mark.parametrize(
    "document",
    [
        {"nodes": NAMED, "links": [{"source": 1, "target": 0}]},
        {"nodes": NAMED, "links": [{"source": 1.0, "target": 0.0}, {"source": None, "target": 0}]},
        {"nodes": NAMED, "links": [{"source": 1, "target": 0}, {"source": 7, "target": 0}]},
        {
            "nodes": {"l": {"name": "Lenz"}, "k": {"name": "Keller"}},
            "edges": [{"source_id": "l", "target_id": "k"}],
        },
        {"nodes": ["Keller", "Lenz"], "links": [[1, 0]]},
        {"nodes": [{"id": "Keller"}, {"id": "Lenz"}], "links": [{"source": 1, "target": 0}]},
        {"nodes": NAMED, "links": [{"source": NAMED[1], "target": NAMED[0]}]},
        {
            "nodes": [{"id": 1, "label": "Lenz"}, {"id": 0, "label": "Keller"}],
            "edges": [{"from": 1, "to": 0}],
        },
        {
            "graph": {
                "nodes": {"l": {"label": "Lenz"}, "k": {"label": "Keller"}},
                "edges": [{"source": "l", "target": "k"}],
            }
        },
        {
            "elements": {
                "nodes": [{"data": {"id": name[0], "name": name}} for name in ("Lenz", "Keller")],
                "edges": [{"data": {"source": "L", "target": "K"}}],
            }
        },
    ],
)
def test_links_join_the_named_nodes_in_each_shape_of_json(load, document):
    reading = load(json.dumps(document), "graph.json")
    assert links(reading) == [TIE]
    assert keys(reading) == {"name:lenz", "name:keller"}


def test_namesakes_linked_by_position_keep_their_keys_when_reordered(load):
    def sold(nodes, target):
        document = {"nodes": nodes, "links": [{"source": 0, "target": target}]}
        reading = load(json.dumps(document), "graph.json")
        assert len(keys(reading)) == 3
        return ties(reading)[0].object

    lenz, tall, small = NAMED[1], {"name": "Krater", "cm": 50}, {"name": "Krater", "cm": 9}
    assert sold([lenz, tall, small], 1) == sold([lenz, small, tall], 2)
    assert sold([lenz, tall, small], 1).name == "Krater"


def test_nodes_keyed_by_id_keep_their_types_and_edges_their_dates(load):
    document = {
        "nodes": {
            "l": {"id": "l", "type": "PERSON", "label": "Lenz", "attributes": {"role": "dealer"}},
            "k": {"id": "k", "type": "ARTIFACT", "label": "Krater", "attributes": {}},
        },
        "edges": [
            {
                "source": "l",
                "target": "k",
                "relation": "sold",
                "attributes": {"date": "1971-1973", "source": "Ledger A"},
            }
        ],
    }
    reading = load(json.dumps(document), "graph.json")
    assert links(reading) == [("Lenz", "sold", "Krater")]
    (sale,) = ties(reading)
    assert (bounds(sale), sale.citation) == (("1971-01-01", "1973-12-31"), "Ledger A")
    assert {("Lenz", "role", "dealer"), ("Krater", "type", "ARTIFACT")} < set(values(reading))


def test_the_header_of_neo4j_s_import_tool(load, save):
    edges = ":START_ID(P),since:int,:END_ID(P),:TYPE\np1,1961,p2,SOLD_TO\n"
    assert links(load(edges)) == [("p1", "SOLD_TO", "p2")]
    nodes = "personId:ID(P),name,born:int,:LABEL\np1,Lenz,1901,Person;Dealer\np2,Keller,,Person\n"
    sales, people = loaders.read([save("rels.csv", edges), save("people.csv", nodes)])
    assert links(sales) == [("Lenz", "SOLD_TO", "Keller")]
    assert bounds(sales.claims[0])[0] == "1961-01-01"
    assert {("Lenz", "type", "Dealer"), ("Lenz", "born", "1901")} < set(values(people))


def test_three_names_in_a_row_are_not_taken_for_triples(load):
    with pytest.raises(loaders.MappingNeeded):
        load("ann,bob,cy\nbob,cy,ann\ncy,bob,ann\n")


def test_each_end_is_found_in_its_own_table_of_nodes(save):
    files = [
        save("sold.csv", ":START_ID(Person),:END_ID(Vase),:TYPE\n1,1,SOLD\n1,2,SOLD\n"),
        save("people.csv", ":ID(Person),name\n1,Lenz\n"),
        save("vases.csv", ":ID(Vase),title\n1,Krater\n"),
    ]
    sales, *_ = loaders.read(files)
    assert links(sales) == [("Lenz", "SOLD", "Krater"), ("Lenz", "SOLD", "2")]
    assert sales.notes == ["Ends that are not among its nodes, such as “2”, go by their ids."]
