"""A hub's groups, saved views and communities."""

import json
from collections import Counter
from xml.etree import ElementTree

import pytest

import findspot
from findspot.api import communities
from findspot.api.neighbourhoods import Explorer, Filters, facts_during, with_details
from findspot.api.queries import answer_to
from findspot.api.views import GraphView, keep_view, short_id
from findspot.errors import BadArgument, BadFile, Conflict, NotFound
from findspot.presentation.diagrams import contents, grouped, svg
from findspot.presentation.drawing.style import words_of
from findspot.record.diagram import EVER, PREDICTED
from findspot.record.fact import Triple
from findspot.record.prediction import Prediction
from tests.cli.support import printed

HEADING = "subject,predicate,object,date,subject_type,object_type,citation"
# The 15 painters have two claims each, and so are the best attested.
HUB = [
    *(f"Hub,showed,Painter {n},{year},Dealer,Artist," for n in range(15) for year in (1900, 1901)),
    *(f'Hub,sold_to,Buyer {n:02},{1950 + n},Dealer,Person,"Stock Book, p. {n}"' for n in range(40)),
    *(f"Hub,sold_to,Museum {n},1960,Dealer,Museum," for n in range(3)),
    *(f"Seller {n},sold_to,Hub,,Person,Dealer," for n in range(2)),
    "Hub,paid,Porter,,Dealer,Person,",
]


@pytest.fixture
def hub(case, write):
    findspot.load(case, write("hub.csv", HEADING, *HUB))
    return case


def names(diagram):
    return {node.name for node in diagram.nodes.values() if node.key}


def groups(diagram):
    return {grouped(diagram, id): id for id, node in diagram.nodes.items() if node.is_group}


def test_a_hubs_neighbours_are_grouped_and_open_a_batch_at_a_time(hub):
    explorer = Explorer(hub, Filters())
    first = explorer.explore({"name:hub": 1}, {}, ())
    ids = groups(first.diagram)
    assert {*ids} == {
        "Hub sold to 40 more (Person)",
        "Hub sold to 3 more (Museum)",
        "2 more (Person) sold to Hub",
    }
    assert names(first.diagram) == {"Hub", "Porter", *(f"Painter {n}" for n in range(15))}
    assert first.diagram.nodes["name:hub"].hidden == 45
    assert first.choices.sources == ["hub.csv", "Stock Book"]
    buyers = ids["Hub sold to 40 more (Person)"]
    assert first.diagram.during((1950, 1959)).nodes[buyers].members == 10

    more = explorer.explore({"name:hub": 1}, {buyers: 1}, ["name:buyer 39"])
    added = names(more.diagram) - names(first.diagram)
    assert added == {f"Buyer {n:02}" for n in (*range(15), 39)}
    assert [own.name for own in more.groups[buyers]] == [f"Buyer {n}" for n in range(15, 39)]


def test_filters_and_guesses_take_away_nothing_that_they_do_not_name(hub):
    def drawn(predictions=(), **filters):
        explorer = Explorer(hub, Filters(**filters))
        explorer.predictions = [Prediction(Triple(*own), 1, None, "m", "r") for own in predictions]
        return explorer.diagram({"name:hub": 1})

    whole = drawn()
    assert names(whole) - names(drawn(types=["Artist", "Museum"])) == {"Porter"}
    assert names(whole) - names(drawn(without=["name:porter"])) == {"Porter"}
    assert names(drawn(predicates=["paid"])) == {"Hub", "Porter"}
    cited = drawn(scope=findspot.limit_to(sources="Stock Book"))
    assert [*groups(cited)] == ["Hub sold to 25 more (Person)"]

    guesses = [("name:hub", "knew", f"name:buyer {n:02}") for n in range(20)]
    guessed = drawn([*guesses, ("name:hub", "paid", "name:porter")])
    assert names(whole) < names(guessed)
    assert [e.kind for e in guessed.edges if e.object == "name:porter"] == ["asserted"]
    assert "Hub knew? 5 more (Person)" in groups(guessed)
    assert Counter(e.kind for e in guessed.edges if e.object in guessed.nodes)[PREDICTED] == 16


def test_a_hub_of_many_predicates_has_a_few_groups_that_leave_no_one_out(case, write):
    rows = (f"Hub,verb {n % 40},Other {n}" for n in range(200))
    findspot.load(case, write("hub.csv", *rows))
    diagram = Explorer(case, Filters()).diagram({"name:hub": 1})
    assert len(groups(diagram)) == 13
    assert len(names(diagram)) + sum(node.members for node in diagram.nodes.values()) == 201


def test_a_doubt_shows_alike_around_an_entity_and_in_a_querys_result(case, write):
    rows = "Ames,knew,Abt,possibly,by 1985", "Ames,paid,Abt,possibly,", "Ames,paid,Abt,,1970"
    findspot.load(case, write("a.csv", "subject,predicate,object,certainty,date", *rows))
    answer = answer_to(case, "MATCH (:Entity)-[r]->() RETURN r")
    around = Explorer(case, Filters()).diagram({"name:ames": 1})
    for diagram in around, with_details(case, answer.diagram):
        assert sorted((words_of(e), e.kind, e.years) for e in diagram.edges) == [
            ("[possibly] knew", "uncertain", ((1985, 1985),)),
            ("paid", "asserted", ((1970, 1970),)),
        ]


def test_a_period_keeps_what_could_fall_in_it_and_cites_only_that(case, write):
    sales = [f"Ames,sold_to,Abt,{date}," for date in ("", "1902", "1918-1922", "1921")]
    others = "Ames,sold_to,Abt,1950,denied", "Ames,paid,Abt,1902,", "Ames,paid,Bo,1902,"
    others += "Ames,paid,Bo,,", "Ames,paid,Cy,1902,", "Bo,knew,Cy,1902,"
    findspot.load(case, write("a.csv", "subject,predicate,object,date,stance", *sales, *others))
    explorer = Explorer(case, Filters())
    answer = answer_to(case, "MATCH (:Entity)-[r]->() RETURN r")
    for diagram in explorer.diagram({"name:ames": 1}), with_details(case, answer.diagram):
        assert names(diagram.during((1921, 1921))) == {"Ames", "Abt", "Bo"}
        assert "Faint lines are undated" in svg(diagram.during((1921, 1921)))
        assert "Faint lines are undated" not in svg(diagram.during((1902, 1902)))
    [fact] = facts_during(explorer.evidence("name:ames", "name:abt")[0], (1921, 1921))
    assert [claim["when"] for claim in fact["claims"]] == ["1918-1922", "1921", "1950", None]


def test_a_figure_states_its_filters_and_a_redacted_report_names_none(hub, write, tmp_path):
    findspot.load(hub, write("Porter's diary.csv", HEADING, "Hub,sold_to,Zeno,1950,,Person,"))
    filters = {"types": ["Person"], "predicates": ["sold_to", "paid"], "without": ["name:porter"]}
    limits = {"sources": ["Porter's diary.csv"], "stances": ["asserted"], "after": "1949"}
    keep_view(hub, "Few", GraphView.around("name:hub").changed(**filters, **limits))
    findspot.export_view(hub, "Few", tmp_path / "a.svg")
    assert [x.text for x in ElementTree.parse(tmp_path / "a.svg").findall(".//{*}text")][-6:] == [
        "Only neighbours of 1 type: “Person”.",
        "Only links with 2 predicates: “sold to”, “paid”.",
        "Only claims from 1 source: “Porter's diary.csv”.",
        "Only asserted claims.",
        "Only claims dated after 1949-12-31.",
        "It leaves out 1 hidden entity.",
    ]
    findspot.add_to_report(hub, view="Few")
    findspot.report(hub, tmp_path / "a.html", picked=True, redact=True)
    report = (tmp_path / "a.html").read_text()
    assert ("Only claims from 1 source." in report, "Porter" in report) == (True, False)
    with pytest.raises(NotFound, match=r"No view is called “Many”\. The case has “Few”\."):
        findspot.saved_view(hub, "Many")


def test_a_saved_view_follows_the_case_and_keeps_its_places(hub, write, notices):
    view = GraphView.around("name:porter").changed(places={short_id("name:hub"): (5, -7)})
    keep_view(hub, "Porter's pay", view)
    assert GraphView.unpacked(view.packed) == view
    findspot.load(hub, write("more.csv", "The Porter,knew,Zeno", "The Porter,knew,Yves"))
    findspot.judge(hub, "Porter", "The Porter", "same")
    drawn = findspot.saved_view(hub, "porter's PAY")
    assert contents(drawn) == "4 entities and 3 facts."
    assert drawn.nodes["name:hub"].place == (5, -7)

    keep_view(hub, "Early", GraphView.around("name:hub").changed(period=(EVER, 1952)))
    assert "Hub sold to 3 more (Person)" in groups(findspot.saved_view(hub, "Early"))
    findspot.save_view(hub, "Books", "Hub", scope=findspot.limit_to(sources="hub.csv"))
    findspot.withdraw(hub, "hub.csv")
    assert findspot.saved_view(hub, "Books").nodes == {}
    assert notices[-2:] == [
        "The case no longer has 1 entity of this view.",
        "This view is limited to “hub.csv”, which the case no longer has.",
    ]


def test_views_are_saved_listed_drawn_and_deleted_from_the_terminal(hub, tmp_path):
    limits = "--type", "Person", "--after", "1949", "--before", "1953"
    printed(hub, "save-view", "Early buyers", "hub", *limits)
    assert names(findspot.saved_view(hub, "Early buyers")) == {
        "Hub",
        *(f"Buyer 0{n}" for n in "012"),
    }
    [row] = json.loads(printed(hub, "saved-views", "--json"))
    assert (row["name"], row["address"]) == ("Early buyers", "graph?view=Early+buyers")
    said = printed(hub, "export-view", "Early buyers", tmp_path / "a.svg")
    assert "4 entities and 3 facts" in said
    assert ">Buyer 02<" in (tmp_path / "a.svg").read_text()
    printed(hub, "export-view", "Early buyers", tmp_path / "a.png")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")

    with pytest.raises(Conflict, match="There is a view called “Early buyers”"):
        findspot.save_view(hub, "early buyers", "Porter")
    findspot.save_view(hub, "early buyers", "Porter", replace=True)
    assert names(findspot.saved_view(hub, "Early buyers")) == {"Hub", "Porter"}
    findspot.save_view(hub, "Antiquity", "Hub", scope=findspot.limit_to(before=-450))
    assert names(findspot.saved_view(hub, "Antiquity")) == {"Hub"}
    with pytest.raises(BadArgument, match="letters"):
        findspot.save_view(hub, "../out", "Hub")
    with pytest.raises(BadArgument, match="damaged"):
        GraphView.unpacked(GraphView.around("name:hub").packed[:-12])
    (hub.folder / "views/Antiquity.json").write_text('{"opened": 3}')
    with pytest.raises(BadFile, match="damaged"):
        findspot.saved_view(hub, "Antiquity")
    findspot.delete_view(hub, "Antiquity")
    assert "No view is saved" in printed(hub, "saved-views", "--delete", "Early buyers")
    with pytest.raises(NotFound):
        findspot.delete_view(hub, "Early buyers")


def circles():
    """A circle of five and one of four, in which all know all, with two sales between them."""
    rows = ["subject,predicate,object,date", "A0,sold_to,B0,1970", "A0,lent_to,B0,1990"]
    for letter, size, year in ("A", 5, 1950), ("B", 4, 1980):
        pairs = ((a, b) for a in range(size) for b in range(a))
        rows += (f"{letter}{a},knew,{letter}{b},{year}" for a, b in pairs)
    return [*rows, "A1,sold_to,Private collection,", "B1,sold_to,Private collection,"]


@pytest.mark.parametrize("has_gds", [True, False])
def test_communities_are_found_counted_and_drawn(case, write, monkeypatch, has_gds):
    monkeypatch.setattr(communities, "has_gds", lambda _: has_gds)
    findspot.load(case, write("circles.csv", *circles()))
    found = findspot.communities(case)
    assert [(x["members"], x["facts_within"], x["facts_outside"]) for x in found] == [
        (["A0", "A1", "A2", "A3", "A4"], 10, 2),
        (["B0", "B1", "B2", "B3"], 6, 2),
    ]
    assert json.loads(printed(case, "communities", "--json")) == found
    assert printed(case, "communities").startswith("The 9 linked entities form 2 communities.")
    [early] = findspot.communities(case, scope=findspot.limit_to(before=1960))
    assert early["size"] == 5
    assert findspot.communities(case, scope=findspot.limit_to(before=1900)) == []

    findspot.save_view(case, "All")
    drawn = findspot.saved_view(case, "All")
    assert contents(drawn) == "2 communities, and the 2 facts between them."
    assert contents(drawn.during((1965, 1975))) == "2 communities, and the 1 fact between them."
