"""Why there is no path, what a step cites, and the scale of a scope's betweenness."""

import json

import networkx as nx
import pytest

import findspot
from findspot import FindspotError, limit_to
from tests.support import findspot_command, mock_service

LEDGER = [
    "subject,predicate,object,date,stance",
    "Ada,sold_to,Ben,1970,",
    "Ben,sold_to,Cy,1960,",
    "Cy,knew,Dora,,",
    "Ada,sold_to,Private collection,1971,",
    "Private collection,sold_to,Eli,1972,",
    "Ada,knew,Fay,,denied",
    "Gus,sold_to,Hal,1990,",
    "Hotel,sold_to,India,1980,",
    *(f"India,sold_to,Juliet,{year}," for year in (1950, 1951, 1952, 1985, 1999, "")),
    "Juliet,sold_to,Kilo,1990,",
    "India,sold_to,Juliet,,denied",
]


@pytest.fixture
def trade(case, write):
    findspot.load(case, write("ledger.csv", *LEDGER))
    return case


def test_no_path_comes_with_the_real_reason(trade, notices):
    def reason(*ends, **options):
        assert findspot.paths(trade, *ends, **options) == []
        return notices[-1]

    assert reason("Ada", "Cy", in_time_order=True) == (
        "Facts join them, but their dates do not run in time order. From “Cy” to “Ada” they do."
    )
    assert "every path has an undated step" in reason("Ben", "Dora", in_time_order=True)
    assert "only through the placeholder “Private collection”" in reason("Ada", "Eli")
    assert "only through “Ben”, which you asked to avoid." in reason("Ada", "Cy", avoid=["Ben"])
    assert "only through facts outside" in reason("Ada", "Cy", scope=limit_to(after="1965"))
    assert "only through a claim that is only denied" in reason("Ada", "Fay")
    assert "no one in particular, and a claim that is only denied" in reason("Eli", "Fay")
    assert "“Private collection” is a placeholder" in reason("Ada", "Private collection")
    assert "“Ben” is an end" in reason("Ada", "Ben", avoid=["Ben"])
    assert reason("Ada", "Gus") == "No path of facts joins them."
    with pytest.raises(FindspotError, match="the same entity, “Ada”"):
        findspot.paths(trade, "name:ada", "name:ada")
    with pytest.raises(FindspotError, match="1 or more"):
        findspot.paths(trade, "Ada", "Ben", top=0)


def test_the_terminal_gives_the_reason_beside_its_json(trade):
    done = findspot_command(
        "paths", "Ada", "Cy", "--in-time-order", "--json", "--case", trade.folder
    )
    assert (done.stdout, "do not run in time order" in done.stderr) == ("[]\n", True)


def test_a_step_in_time_order_cites_the_rows_that_allow_it(trade):
    def cited(*ends):
        [path] = findspot.paths(trade, *ends, in_time_order=True)
        return [claim["when"] or claim["stance"] for claim in path[1][0]["claims"]]

    assert cited("Hotel", "Juliet") == ["1985", "1999", "denied"]
    assert cited("Hotel", "Kilo") == ["1985", "denied"]


def test_a_report_states_its_question_and_why_it_has_no_answer(trade, tmp_path):
    def page(*ends, **options):
        findspot.report(trade, tmp_path / "report.html", *ends, **options)
        return (tmp_path / "report.html").read_text()

    limits = {"avoid": ["Ada"], "in_time_order": True, "scope": limit_to(before="2000")}
    limited = page("Hotel", "Kilo", **limits)
    assert "not through “Ada”; in time order; only claims before 2000-01-01" in limited
    assert "was limited" not in page("Hotel", "Kilo")
    assert "only through the placeholder" in page("Ada", "Eli")


def test_a_cut_list_of_paths_says_so(case, write, notices):
    rows = (f"{end},knew,Dealer {n}" for n in range(4) for end in ("Ada", "Ben"))
    findspot.load(case, write("ties.csv", "subject,predicate,object", *rows))
    assert (len(findspot.paths(case, "Ada", "Ben", top=4)), notices) == (4, [])
    assert len(findspot.paths(case, "Ada", "Ben")) == 3
    assert notices == [
        "The list is cut: only the first 3 of the paths. A larger `top=…` gives more."
    ]


def test_a_scopes_betweenness_is_that_of_its_own_graph(case, write, tmp_path):
    early = [("Ada", "Ben"), ("Ben", "Cy"), ("Cy", "Dora"), ("Ben", "Eli")]
    late = [("Ben", "Fay"), *(("Fay", f"Buyer {n}") for n in range(6))]
    heading = "subject,predicate,object,date,subject_type,object_type"
    for name, year, sales in ("early.csv", 1910, early), ("late.csv", 1950, late):
        rows = (f"{a},sold_to,{b},{year},Person,Person" for a, b in sales)
        findspot.load(case, write(name, heading, *rows))
    for scope, sales in (limit_to(before="1920"), early), (limit_to(sources=["late.csv"]), late):
        found = {
            row["entity"]: row["betweenness"] for row in findspot.centrality(case, scope=scope)
        }
        assert found == pytest.approx(nx.betweenness_centrality(nx.Graph(sales)))
        findspot.export(case, tmp_path / "part.graphml", scope=scope)
        exported = nx.Graph(nx.read_graphml(tmp_path / "part.graphml"))
        exported = nx.relabel_nodes(exported, dict(exported.nodes(data="label")))
        assert found == pytest.approx(nx.betweenness_centrality(exported))
    findspot.train(case, scope=limit_to(before="1920"), model="popularity")
    before = {row["entity"]: row["before"] for row in findspot.rewire(case, top=1)["shifts"]}
    assert before == pytest.approx(nx.betweenness_centrality(nx.Graph(early)))


def test_a_report_replaces_only_what_findspot_wrote(trade, write):
    mine = write("notes.html", "My notes")
    with pytest.raises(FindspotError, match="overwrite=True"):
        findspot.report(trade, mine, "Ada")
    assert mine.read_text() == "My notes\n"
    findspot.report(trade, mine, "Ada", overwrite=True)
    findspot.report(trade, mine, "Gus")
    assert "<h1>Gus</h1>" in mine.read_text()


def test_only_a_report_on_paths_can_be_in_time_order(case, tmp_path):
    with pytest.raises(FindspotError, match="paths between two names"):
        findspot.report(case, tmp_path / "ada.html", "Ada", in_time_order=True)


def test_lists_of_names_and_leads_say_when_they_are_cut(trade, notices):
    findspot.train(trade, model="popularity")
    assert len(findspot.find(trade, "hotel", top=1)) == 1
    assert not any("cut" in notice for notice in notices)
    assert len(findspot.find(trade, "y", top=1)) == 1
    assert "only the first 1 of 2 entities. `top=2` gives them all." in notices[-1]
    assert len(findspot.find_leads(trade, top=2)) == 2
    assert "only the first 2 of the leads. A larger `top=…` gives more." in notices[-1]


def test_neither_a_mention_nor_an_unreviewed_claim_is_a_path(case, write, notices):
    sale = "Giulio Varro sold a krater to Anna Keller."
    claim = {"quote": sale, "subject": "Giulio Varro", "predicate": "sold to"}
    claim |= {"object": "Anna Keller", "stance": "asserted", "attributed_to": "", "date": ""}
    reply = {"choices": [{"message": {"content": json.dumps({"claims": [claim]})}}]}
    article = write("article.txt", f"{sale} Years later Nadia Roke wrote about the affair.")
    findspot.load(case, write("known.csv", "Giulio Varro,knows,Kim Vey"), article)
    # The language model is a mock.
    with mock_service(lambda _: reply) as (url, _):
        findspot.extract(case, model="tiny", endpoint=f"{url}/v1")
    assert findspot.paths(case, "Kim Vey", "Anna Keller") == []
    assert "only through an unreviewed claim" in notices[-1]
    assert findspot.paths(case, "Kim Vey", "Nadia Roke") == []
    assert notices[-1] == "“Nadia Roke” has only mentions in documents, and a mention is no link."


def test_a_denial_places_no_one_in_a_period(case, write):
    rows = "A,sold_to,B,1871,", "B,sold_to,C,1872,", "D,sold_to,E,1873,denied", "D,sold_to,F,1900,"
    findspot.load(case, write("sales.csv", LEDGER[0], *rows))
    found = findspot.centrality(case, scope=limit_to(before="1880"))
    assert {row["entity"]: row["betweenness"] for row in found} == {"A": 0, "B": 1, "C": 0}


def test_a_draft_joins_no_one_and_is_shown_as_unsent(case, write, notices):
    def message(sender, to, subject, *more):
        people = ", ".join(f"{name}@example.org" for name in to)
        date = "Date: Mon, 3 May 1999 10:00:00 +0200"
        heads = f"From: {sender}@example.org", f"To: {people}", f"Subject: {subject}", date
        return "From x Mon May  3 10:00:00 1999", *heads, *more, "", "Hello", ""

    def asked(query, one, other):
        return findspot.query(case, query, {"one": f"{one}@example.org", "other": f"{other}@"})

    def reason(one, other, **limits):
        notices.clear()
        assert not findspot.paths(
            case, f"{one}@example.org", f"{other}@example.org", scope=limit_to(**limits)
        )
        return "".join(notices).rpartition("They are joined only through ")[2].partition(".")[0]

    lines = *message("a", "b", "Offer", "X-Status: T"), *message("a", "d", "Bill")
    lines += *message("b", "e", "Reply"), *message("a", "pqrstuvwxyz", "Notice")
    letter = write(
        "letters.csv",
        "subject,predicate,object,subject_type",
        "Deed,addressed_to,k@,Draft",
        "Deed,drafted_by,m@example.org,Draft",
    )
    findspot.load(case, write("mail.mbox", *lines), letter)
    assert asked("shortest-chain", "d", "e") == asked("intermediaries", "a", "b") == []
    assert [row["intermediary"] for row in asked("intermediaries", "a", "d")] == ["Bill"]
    assert [row["intermediary"] for row in asked("intermediaries", "m", "k")] == ["Deed"]
    others = {row["entity"]: row["others"] for row in findspot.query(case, "busiest")}
    assert (others["b@example.org"], "Offer" in others) == (1, False)
    assert reason("d", "e") == "a draft that was never sent"
    assert reason("a", "p") == "a mailing to so many people that it makes no ties"
    assert reason("a", "p", before="1990").startswith(
        "facts outside the limits of the question, and a"
    )
    facts = findspot.show(case, "b@example.org")["facts"]
    assert [(fact["subject"], fact["predicate"]) for fact in facts] == [
        ("Unsent draft “Offer”", "addressed_to"),
        ("b@example.org", "wrote_to"),
    ]
