"""Networks in the forms in which the field publishes them, with no mapping."""

import random

import networkx as nx
import pytest

from findspot import loaders
from findspot.errors import FindspotError
from tests.loaders.reading import bounds, links, listed, values


def ties(reading):
    """Each as its ends, with its weight. Those with no direction have their ends in order."""
    found = (claim for claim in reading.claims if claim.object)
    return sorted(
        (*(sorted if c.undirected else list)(end.name for end in c.ends), c.weight, c.undirected)
        for c in found
    )


MUTUAL = [("Ada", "Bo", None, True), ("Bo", "Cy", None, True)]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Ada,Bo,Cy\nAda,0,1,0\nBo,1,0,1\nCy,0,1,0\n",
        ";Ada;Bo;Cy\nCy;0,0;1,0;0,0\nAda;0,0;1,0;0,0\nBo;1,0;0,0;1,0\n",
        "Who knew whom\n,Ada,Bo,Cy\nAda,-,x,\nBo,X,-,x\nCy,,x,-\n",
        '"Ada"\t"Bo"\t"Cy"\n"Ada"\t1\t1\t0\n"Bo"\t1\t1\t1\n"Cy"\t0\t1\t1\n',
        "```\nNAME,ADA,BO,CY\nAda,0,1e0,0\nBo,１,0,1\nCy,0,1.0,0\nTotal,1,2,1\n```\n",
        ",Ada,Bo,Cy\nAda,,,\nBo,1,,\nCy,0,1,\n",
        ",Ada,Bo,Cy,Total\nAda,0,1,0,1\nBo,1,0,1,2\nCy,0,1,0,1\nTotal,1,2,1,4\n",
    ],
)
def test_a_symmetric_matrix_gives_each_tie_once_however_it_is_saved(load, text):
    assert ties(load(text)) == MUTUAL


def test_a_matrix_of_calls_runs_from_row_to_column_and_cites_its_cell(load):
    reading = load('"","1","4","9"\n"1",0,3,0\n"4",1,0,0\n"9",0,2,0\n')
    assert ties(reading) == [("1", "4", 3, False), ("4", "1", 1, False), ("9", "4", 2, False)]
    assert reading.claims[0].locator == "row 2, column 3"


def test_people_by_meetings_are_ties_and_a_table_of_figures_is_none(load):
    assert links(load(",Fair,Sale\nAda,x,\nBo,x,x\nCy,,x\n")) == [
        ("Ada", "linked to", "Fair"),
        ("Bo", "linked to", "Fair"),
        ("Bo", "linked to", "Sale"),
        ("Cy", "linked to", "Sale"),
    ]
    for text in ",Height,Width\nJug,1,4\nCup,0,2\nUrn,3,3\n", "Name,Dead,Rich\nAda,1,0\nBo,0,1\n":
        with pytest.raises(loaders.MappingNeeded):
            load(text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "7\t8\t2\n8\t9\t1.5\n9\t7\t7\n"),
        ("a.txt", "# Calls\n% 3 nodes\n7 8 2\n8 9 1.5\n9 7 7\n"),
        ("a.edgelist", "7 8 {'weight': 2}\n8 9 {'weight': 1.5}\n9 7 {'weight': 7}\n"),
        ("a.csv", "Calls in May\n7,8,2\n8,9,1.5\n9,7,7\nTotal,,10.5\n"),
        ("a.ncol", "7 8 2\n8 9 1.5\n9 7 7\n"),
        ("a.csv", "Vertex 1,Vertex 2,Weight\n7,8,2\n8,9,1.5\n9,7,7\n"),
        ("a.csv", "from,to,value\n7,8,2\n8,9,1.5\n9,7,7\n"),
    ],
)
def test_a_weighted_edge_list(load, name, text):
    expected = [("7", "8", 2, False), ("8", "9", 1.5, False), ("9", "7", 7, False)]
    assert ties(load(text, name)) == expected


def test_years_are_no_weights_and_unknown_headings_are_no_tie(load):
    dated = load("Ada,Bo,1931\nBo,Cy,1932\n")
    assert [(c.weight, c.when.text) for c in dated.claims] == [(None, "1931"), (None, "1932")]
    for text in (
        "Teacher,Pupil\nAda,Bo\nBo,Cy\n",
        "From,To,Object,Price\nAda,Bo,Jug,5\nBo,Cy,Jug,6\n",
    ):
        with pytest.raises(loaders.MappingNeeded):
            load(text)


def test_lists_of_neighbours(load):
    reading = load("p;q\nq;r;s\nt\nu;p;v;w\n")
    assert ["".join(tie[:2]) for tie in ties(reading)] == ["pq", "qr", "qs", "up", "uv", "uw"]
    assert listed(reading) == ["row 3"]
    assert ties(load("Name,Friends\nAda,Bo\nBo,Ada,Cy\nCy,Bo\nDi\n")) == MUTUAL
    assert len(links(load("# nodes\na b c\nb c\n", "a.adjlist"))) == 3


@pytest.mark.parametrize("kind", [nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize(("suffix", "write"), [("gml", nx.write_gml), ("net", nx.write_pajek)])
def test_what_networkx_writes_comes_back(tmp_path, kind, suffix, write):
    chance, graph = random.Random(0), kind()
    names = ["Lenz, Otto", "Żółć", "Ada", "Bo Orn", "007"]
    graph.add_weighted_edges_from((*chance.sample(names, 2), n + 0.5) for n in range(12))
    write(graph, file := tmp_path / f"a.{suffix}")
    is_mutual = not graph.is_directed()
    assert ties(*loaders.read([file])) == sorted(
        (*(sorted if is_mutual else list)((a, b)), weight, is_mutual)
        for a, b, weight in graph.edges(data="weight")
    )


def test_pajek_keeps_namesakes_and_each_sections_direction_and_name(load):
    reading = load(
        '% made by hand\n*Vertices 4\n1 "Lenz" 0.1 0.2 0.5 ic Red\n2 "Lenz"\n3 Orn\n'
        '*Arcs :1 "sold to"\n1 2 3\n*Edges :2 "knew"\n2 3\n*Arcslist\n3 1 4\n'
        "*Partition kinds\n*Vertices 4\n1\n1\n2\n2\n",
        "a.paj",
    )
    found = [(c.predicate, c.weight, c.undirected) for c in reading.claims if c.object]
    assert found == [("sold to", 3, False), ("knew", None, True), *[("linked to", None, False)] * 2]
    assert len({*reading.claims[0].keys}) == 2 and links(reading)[-1][2] == "4"


def test_gml_may_repeat_an_edge_and_describes_its_nodes(load):
    edge = 'edge [ source 1 target 2 label "sold to" date "{}" ]'
    reading = load(
        'Creator "yEd"\ngraph\n[ directed 1 node [ id 1 label "Lenz" born 1901 graphics [ x 1 ] ]\n'
        f'node [ id 2 label "Orn" ] {edge.format(1931)} {edge.format(1950)} ]',
        "graph.txt",
    )
    assert links(reading) == [("Lenz", "sold to", "Orn")] * 2
    assert [c.when.text for c in reading.claims if c.object] == ["1931", "1950"]
    assert ("Lenz", "born", "1901") in values(reading)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.gml", "graph [ edge [ source 1 target 2 ] ]"),
        ("a.net", "*Vertices 2\n*Arcs\none two\n"),
        ("a.net", "*Vertices 99999999999\n"),
        ("a.edgelist", "a b c d e\n"),
    ],
)
def test_a_broken_graph_file_is_named_so(load, name, text):
    with pytest.raises(FindspotError, match="It is not valid"):
        load(text, name)


def test_kumus_elements_describe_the_ends_of_its_connections(save):
    elements = save("elements.csv", "Label,Type,Description\nAda,Person,A dealer\nBo,Person,\n")
    rows = "From,To,Type,Direction,Description\nAda,Bo | Cy,Sold to,,in Basel\nBo,Ada,,mutual,\n"
    nodes, edges = loaders.read([elements, save("connections.csv", rows)])
    assert links(edges) == [
        ("Ada", "Sold to", "Bo"),
        ("Ada", "Sold to", "Cy"),
        ("Bo", "linked to", "Ada"),
    ]
    assert edges.claims[0].quote == "in Basel" and edges.claims[-1].undirected
    assert {("Ada", "type", "Person"), ("Ada", "Description", "A dealer")} < {*values(nodes)}


@pytest.mark.parametrize(
    ("prefix", "headings"),
    [
        ("", "node_id_start,node_id_end,rel_type,link,start_date,end_date,sourceID"),
        ("", "START_ID,END_ID,TYPE,link,start_date,end_date,sourceID"),
        ("n.", "node_1,node_2,rel_type,r.link,r.start_date,r.end_date,r.sourceID"),
    ],
)
def test_offshore_leaks_join_their_tables_and_no_namesake(save, prefix, headings):
    def nodes(name, columns, *rows):
        return save(name, "\n".join([",".join(prefix + x for x in columns.split()), *rows]))

    ties = (
        "12,10,officer_of,Shareholder of,05-MAR-2003,01-JAN-2009,A\n12,14,registered_address,,,,A"
    )
    files = [
        save("relationships.csv", f"{headings}\n{ties}"),
        nodes("nodes-officers.csv", "node_id name sourceID", "12,Otto Lenz,A", "13,Otto Lenz,B"),
        nodes("nodes-entities.csv", "node_id name struck_off_date sourceID", "10,Quill,2010,A"),
        nodes("nodes-addresses.csv", "node_id address name sourceID", "14,1 Quay St,,A"),
    ]
    edges, officers, entities, _ = loaders.read(files)
    assert links(edges) == [
        ("Otto Lenz", "shareholder of", "Quill"),
        ("Otto Lenz", "registered address", "1 Quay St"),
    ]
    held = edges.claims[0]
    assert (bounds(held), held.citation) == (("2003-03-05", "2009-01-01"), "A")
    assert held.subject.key.endswith("offshoreleaks.icij.org/nodes/12")
    assert len({claim.subject.key for claim in officers.claims}) == 2
    assert ("Quill", "type", "Organisation") in values(entities)
    assert loaders.read(files[:1])[0].claims[0].keys == held.keys


def test_letters_load_with_their_correspondents(save):
    rows = "Letter ID\tLetter Author\tLetter Recipient\tSource City\tDate\r1\tAda\tBo\tRome\t1633\r"
    people = save("people.txt", "Full Name\tPlace of Birth\rAda\tPisa\rBo\t\rCy\tLucca\r")
    letters, born = loaders.read([save("letters.txt", rows), people])
    assert links(letters) == [("Ada", "wrote to", "Bo")] and letters.claims[0].when.text == "1633"
    assert ("Cy", "place of birth", "Lucca") in values(born)
    assert not letters.options.mapping


def test_a_file_of_headings_heads_its_parts(save):
    files = {"rels-header": ":START_ID,:END_ID,:TYPE", "rels-1": "a,b,PAID", "rels-2": "b,c,KNEW"}
    readings = loaders.read([save(f"{name}.csv", text) for name, text in files.items()])
    assert [*map(links, readings)] == [[("a", "PAID", "b")], [("b", "KNEW", "c")]]


def test_a_web_page_that_is_saved_as_a_workbook_gives_its_table(load):
    page = (
        "<html><table><tr><td><table><tr><th>subject<th>predicate<th>object"
        "<tr><td rowspan=2>Müller &amp; Co.<td>sold to<td>007<tr><td>paid<td><b>Orn</b></table>"
    )
    assert links(load(page, "a.xls")) == [
        ("Müller & Co.", "sold to", "007"),
        ("Müller & Co.", "paid", "Orn"),
    ]


def test_pajek_keeps_a_ties_years_and_its_relation_over_its_label(load):
    reading = load(
        '*Vertices 2\n1 a\n2 b\n*Arcs :1 "likes"\n1 2 1 l "at school" [1971-1972]\n', "a.net"
    )
    [tie] = (claim for claim in reading.claims if claim.object)
    assert (tie.predicate, tie.quote, tie.when.latest.year) == ("likes", "at school", 1972)


def test_a_tie_from_a_year_to_none_has_not_ended(load):
    reading = load(
        ":START_ID,:END_ID,:TYPE,from:int,to:int\nBo,Jar,OWNED,1950,1960\nCy,Jar,OWNED,1960,\n"
    )
    found = [(claim.subject.name, claim.when.text) for claim in reading.claims if claim.object]
    assert found == [("Bo", "1950 to 1960"), ("Cy", "since 1960")]
