import numpy as np
import pytest

import findspot
from findspot import FindspotError, limit_to
from findspot.gnn.text import encode
from findspot.prediction.text_features import entity_vectors
from tests.support import dump, edges

CROWD = " ".join(f"reader{n}@a.test" for n in range(11))
SMALL = [
    "ada@a.test,ben@a.test,,Crates,2001-03-01,Six crates",
    "ben@a.test,cy@a.test,,Export,2001-04-01,The licence",
    "ben@a.test,ada@a.test,cy@a.test,Thanks,2001-05-01,Received",
    "cy@a.test,dee@b.test,,Offer,2002-01-01,A krater",
    f"ada@a.test,{CROWD},,News,2001-06-01,To all",
]


@pytest.fixture
def mail(case, write):
    findspot.load(case, write("mail.csv", "From,To,Cc,Subject,Date,Body", *SMALL))
    return case


@pytest.fixture
def office(case, write):
    """Six teams, whose members write mostly to each other."""
    random, rows = np.random.default_rng(0), []
    for number, team in enumerate(random.integers(6, size=260)):
        sender, recipient = (f"p{team}-{n}@a.test" for n in random.choice(10, 2, replace=False))
        rows.append(f"{sender},{recipient},Lot {team},{1990 + number // 26},Note {number}")
    findspot.load(case, write("office.csv", "From,To,Subject,Date,Body", *rows))
    return case


def graph(case, **limits):
    with case.reading() as reader:
        return case.record(reader).view(limit_to(**limits)).graph


def ties(case, **limits):
    found = graph(case, **limits)
    short = [
        name.partition("@")[0] if " " not in name else name.split()[-1] for name in found.names
    ]
    return {f"{short[a]}>{short[b]}" for a, _, b in found.facts}


def test_the_people_view_has_who_wrote_to_whom_within_the_limits(mail, notices):
    assert ties(mail) == {"ada>ben", "ben>cy", "ben>ada", "cy>dee"}
    assert "Mailings to more than 10 people make no ties: 1 of 5" in notices[0]
    assert ties(mail, domains=["@A.test"]) == {"ada>ben", "ben>cy", "ben>ada"}
    assert ties(mail, after="March 2001", before="2002") == {"ben>cy", "ben>ada"}
    assert ties(mail, after="2001-03", before="2001-05") == {"ben>cy"}
    assert ties(mail, most_recipients=1) == {"ada>ben", "ben>cy", "cy>dee"}
    assert "ada>reader3" in ties(mail, most_recipients=11)


def test_the_messages_view_joins_one_to_those_its_recipient_sent_on(mail):
    assert ties(mail, view="messages") == {"Crates>Export", "Export>Offer"}
    assert ties(mail, view="messages", before="2002") == {"Crates>Export"}
    with pytest.raises(FindspotError, match="messages view is empty"):
        ties(mail, view="messages", after="2005")


def test_views_are_not_stored_and_a_message_is_no_broker(mail):
    assert {fact[1] for fact in edges(mail, "!PREDICTED")} == {"sent", "sent_to", "copied_to"}
    assert [row["entity"][:3] for row in findspot.centrality(mail)] == ["ben", "cy@", "ada", "dee"]
    [[first, second]] = findspot.paths(mail, "ADA@a.test", "cy@a.test")
    assert [claim["quote"] for claim in second[0]["claims"]] == [
        "Export: The licence",
        "Thanks: Received",
    ]
    assert {fact["predicate"] for fact in first} == {"wrote_to"}


def test_a_copy_in_another_source_counts_once(mail, write):
    findspot.load(mail, write("copy.csv", "From,To,Cc,Subject,Date,Body", SMALL[0]))
    assert len(findspot.query(mail, "MATCH (m:Message) RETURN m.id")) == len(SMALL)
    [[[tie, _]]] = findspot.paths(mail, "ada@a.test", "ben@a.test")
    assert len(tie["claims"]) == 1


def test_a_persons_text_comes_only_from_messages_that_are_not_hidden(mail):
    found = graph(mail)
    text, cy = encode(found.texts, None), found.names.index("cy@a.test")
    [krater] = encode(["krater"], None)
    hidden = found.with_rows(found.triples[:, 0] != cy)
    assert entity_vectors(found, text)[cy] @ krater > text[cy] @ krater + 0.1
    assert entity_vectors(hidden, text)[cy] == pytest.approx(text[cy], abs=1e-6)


def test_only_a_sample_of_a_busy_senders_messages_is_encoded(case, write):
    rows = [f"ada@a.test,ben@a.test,Lot {n},Note" for n in range(30)]
    findspot.load(
        case, write("a.csv", "From,To,Subject,Body", *rows, "ben@a.test,ada@a.test,Re,Yes")
    )
    assert len([*filter(None, graph(case).passages)]) == 8 + 1


def test_the_job_runs_on_people_and_its_leads_cite_messages(office, seed):
    findspot.train(office, seed=seed)
    leads = findspot.find_leads(office, top=5)
    assert all(lead["subject"][:2] == lead["object"][:2] for lead in leads)
    assert all(lead["evidence"]["paths"][0][0]["claims"][0]["quote"] for lead in leads)
    shifts = findspot.rewire(office)["shifts"]
    assert len(shifts) == 60
    assert {guess[1] for guess in edges(office, "PREDICTED")} == {"wrote_to"}


def test_a_run_on_messages_records_its_view_and_joins_messages(office, database, seed):
    report = findspot.train(office, scope=limit_to(view="messages", before="1996"), seed=seed)
    assert report["models"]["graphsage"]["beats_popularity"]
    before = dump(database)
    rewired = findspot.rewire(office, top=5)
    [run] = findspot.runs(office)
    assert (run["view"], run["model"]) == ("messages", "graphsage")
    assert len(findspot.query(office, "MATCH (:Message)-[p:PREDICTED]->(:Message) RETURN p")) == 5
    assert 100 < len(rewired["shifts"]) <= 6 * 26
    assert any(lead["evidence"]["paths"] for lead in findspot.find_leads(office))
    findspot.undo_rewiring(office)
    assert dump(database) == before
