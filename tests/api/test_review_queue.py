"""The queue, random samples, measured precision, and accepting the rest."""

import csv
import json

import pytest

import findspot
from findspot.api.neighbourhoods import Explorer, Filters
from findspot.api.review_queue import unreviewed_diagram
from findspot.api.sampling import interval
from findspot.presentation.diagrams import svg
from findspot.presentation.reviews import accepted_rest
from findspot.record.claim import Stance
from tests.cli.support import printed
from tests.readings import ids, links, read_as
from tests.support import dump, edges, rebuild, triple

OWNED, SOLD = ("Ada", "owned", "Mask"), ("Ada", "sold to", "Ben")


@pytest.fixture
def queued(case, write, tmp_path):
    findspot.load(case, write("known.csv", "Ada,owned,Mask"))
    statements = [(*OWNED, 0.99), ("Cy", "sold to", "Di", 0.6), *[(*SOLD, 0.9), (*SOLD, 0.8)] * 2]
    read_as(case, tmp_path / "article.txt", *statements, ("Di", "looted", "Urn", 0.7))
    return case


@pytest.fixture
def many(case, tmp_path):
    read_as(case, tmp_path / "article.txt", *links("sold to", 60), *links("worked for", 40, 60))
    return case


def measure(case, size=50):
    """Every sale is right, and no employment is."""
    drawn = findspot.sample(case, size)
    for verdict, predicate in ("accept", "sold to"), ("reject", "worked for"):
        findspot.review(case, verdict, ids(x for x in drawn if x["predicate"] == predicate))
    return drawn


def by_predicate(case):
    return {row["predicate"]: row for row in findspot.precision(case)}


def test_each_new_link_comes_once_before_any_repeat_and_support_comes_last(queued):
    listed = [(x["subject"], x["confidence"], x["novelty"]) for x in findspot.unreviewed(queued)]
    assert listed == [
        *[("Ada", 0.9, "new"), ("Di", 0.7, "new"), ("Cy", 0.6, "new")],
        *[("Ada", 0.9, "repeat"), ("Ada", 0.8, "repeat"), ("Ada", 0.8, "repeat")],
        ("Ada", 0.99, "support"),
    ]
    [best] = findspot.unreviewed(queued, top=1)
    assert (best["readings"], best["passage"]["words"]) == (4, "Item 2: Ada sold to Ben.")
    assert [*map(triple, findspot.unreviewed(queued, support=True))] == [OWNED]
    assert len(findspot.unreviewed(queued, predicate="SOLD_TO", support=False)) == 5
    with pytest.raises(findspot.NotFound, match="looted, owned, sold to"):
        findspot.unreviewed(queued, predicate="sold")
    shown = printed(queued, "review")
    assert shown.index("New links") < shown.index("(90%)") < shown.index("Further support")


@pytest.mark.parametrize(("verdict", "others"), [("accept", "support"), ("reject", "repeat")])
def test_a_review_moves_the_links_other_readings_down(queued, verdict, others):
    findspot.review(queued, verdict, findspot.unreviewed(queued)[0]["id"])
    queue = findspot.unreviewed(queued)
    assert [x["subject"] for x in queue[:2]] == ["Di", "Cy"]
    assert {x["novelty"] for x in queue if triple(x) == SOLD} == {others}


def test_a_dossier_offers_support_beside_the_fact_until_it_is_reviewed(queued):
    [fact] = findspot.show(queued, "Ada")["facts"]
    [support] = fact["support"]
    assert ([c["source"] for c in fact["claims"]], support["confidence"]) == (["known.csv"], 0.99)
    assert f"Further support? Unreviewed {support['id'][:8]}" in printed(queued, "show", "Ada")
    printed(queued, "review", "accept", "--all", "--support")
    [fact] = findspot.show(queued, "Ada")["facts"]
    assert ([c["unread"] for c in fact["claims"]], "support" in fact) == ([True, False], False)
    assert "[unread] Ada" not in printed(queued, "show", "Ada")
    assert len(findspot.unreviewed(queued)) == 6


def test_unreviewed_links_are_drawn_only_on_request_and_never_as_facts(queued):
    def kinds(**asked):
        drawn = Explorer(queued, Filters(**asked)).diagram({"name:ada": 1})
        return sorted((edge.predicate, edge.kind) for edge in drawn.edges)

    assert kinds() == [("owned", "asserted")]
    assert kinds(unreviewed=True) == [("owned", "asserted"), ("sold to", "unreviewed")]
    assert [edge.kind for edge in unreviewed_diagram(queued, 10).edges] == ["unreviewed"] * 3
    findspot.review(queued, "accept", predicate="sold to")
    assert kinds() == [("owned", "asserted"), ("sold to", "unread")]


def test_a_sample_is_remembered_and_holds_no_repeat_or_support(queued):
    first = findspot.sample(queued, 2)
    assert findspot.sample(queued, 2, seed=5) == findspot.unreviewed(queued, sampled=True) == first
    whole = findspot.sample(queued, 10)
    assert (whole[:2], [x["novelty"] for x in whole]) == (first, ["new"] * 3)
    assert [row["kind"] for row in findspot.decisions(queued)] == ["sample", "sample"]
    findspot.undo(queued)
    assert findspot.unreviewed(queued, sampled=True) == first


def test_precision_counts_only_what_was_drawn_and_read(many):
    findspot.review(many, "accept", ids(findspot.unreviewed(many, top=10)))
    assert findspot.precision(many) == []
    with pytest.raises(findspot.NotFound, match="No precision"):
        findspot.accept_above(many, 0.8)
    drawn = findspot.sample(many, 20, predicate="sold to")
    assert ids(drawn) != ids(findspot.unreviewed(many, top=20))
    findspot.review(many, "accept", ids(drawn[:17]))
    findspot.review(many, "reject", ids(drawn[17:19]))
    [row] = findspot.precision(many)
    assert (row["right"], row["reviewed"], row["pending"], row["rest_low"]) == (17, 19, 1, None)
    assert findspot.accept_above(many, 0.5)["ids"] == []
    findspot.correct(many, drawn[19]["id"], predicate="lent to")
    [row] = findspot.precision(many)
    assert (row["precision"], row["rest"], row["rest_low"]) == (0.85, 30, row["low"])
    assert (row["low"], row["high"]) == pytest.approx((0.640, 0.948), abs=0.001)
    assert "63%–95%" in printed(many, "precision")

    # Ten right claims picked out of thirty leave at least 0.64 * 30 - 10 among twenty.
    findspot.review(many, "accept", ids(findspot.unreviewed(many, top=10)))
    [later] = findspot.precision(many)
    assert (later["reviewed"], later["rest"]) == (20, 20)
    assert later["rest_low"] == pytest.approx(0.459, abs=0.001)


def test_accepting_all_at_once_measures_nothing(many):
    findspot.sample(many, 30)
    findspot.review(many, "accept")
    assert {row["reviewed"] for row in findspot.precision(many)} == {0}


def test_the_rest_is_accepted_by_its_lower_bound_and_one_undo_takes_it_back(many, database):
    measure(many)
    sales = by_predicate(many)["sold to"]
    assert sales["precision"] == 1 > 0.95 > sales["low"] > 0.8
    assert findspot.accept_above(many, 0.95)["ids"] == []
    before = [row for row in dump(database) if "Decision" not in row]
    trial = findspot.accept_above(many, 0.8, dry_run=True)
    assert (len(trial["ids"]), trial["decision"]) == (sales["rest"], None)
    done = json.loads(printed(many, "accept-above", 0.8, "--json"))
    assert (done["ids"], len(edges(many, "SOLD_TO"))) == (trial["ids"], 60)
    assert {x["predicate"] for x in findspot.unreviewed(many)} == {"worked for"}
    assert by_predicate(many)["sold to"]["reviewed"] == sales["reviewed"]
    assert [row["id"] for row in findspot.reviews(many) if row["unread"]] == done["ids"]
    findspot.undo(many, done["decision"])
    assert [row for row in dump(database) if "Decision" not in row] == before
    with pytest.raises(findspot.BadArgument, match=r"such as 0\.8"):
        findspot.accept_above(many, 80)


def test_an_unread_claim_says_so_everywhere_until_a_person_reads_it(many, database, tmp_path):
    measure(many)
    own = findspot.unreviewed(many, predicate="sold to")[0]
    accepted = findspot.accept_above(many, 0.8)["ids"]

    def marked():
        cypher = "MATCH (c:Claim {unread: true}) RETURN count(*) AS n"
        return findspot.query(many, cypher)[0]["n"], len(edges(many, "SOLD_TO {unread: true}"))

    for command in ["show", own["subject"]], ["paths", own["subject"], own["object"]]:
        shown = printed(many, *command)
        assert f"[unread] {own['subject']}" in shown
        assert "no person has read this claim" in shown
    findspot.export(many, file := tmp_path / "out.csv")
    with file.open(encoding="utf-8-sig") as lines:
        assert sum(row["unread"] == "true" for row in csv.DictReader(lines)) == len(accepted)
    assert marked() == (len(accepted),) * 2
    findspot.review(many, "accept", own["id"])
    assert marked() == (len(accepted) - 1,) * 2
    assert "unread" not in printed(many, "show", own["subject"])
    findspot.review(many, "undo", own["id"])
    assert marked() == (len(accepted),) * 2

    held, figures = dump(database), findspot.precision(many)
    rebuild(many)
    assert dump(database) == held
    findspot.backup(many, tmp_path / "backup")
    database.driver.execute_query("MATCH (n) DETACH DELETE n")
    with findspot.Case(tmp_path / "restored") as many:
        findspot.restore(many, tmp_path / "backup")
        assert (marked(), findspot.precision(many)) == ((len(accepted),) * 2, figures)


def test_a_sample_says_nothing_of_claims_that_were_read_after_it(many, tmp_path):
    measure(many)
    read_as(many, tmp_path / "later.txt", *links("sold to", 30, 200))
    later = {x["id"] for x in findspot.unreviewed(many) if x["source"].startswith("later")}
    assert later.isdisjoint(findspot.accept_above(many, 0.8)["ids"])
    findspot.review(many, "reject", ids(findspot.sample(many, 10, predicate="sold to")))
    sales = [row for row in findspot.precision(many) if row["predicate"] == "sold to"]
    assert [(row["precision"], row["rest"]) for row in sales] == [(1, 0), (0, 20)]


def test_a_sample_follows_its_claims_into_an_edited_article(many, tmp_path):
    measure(many)
    figures, file = findspot.precision(many), tmp_path / "article.txt"
    file.write_text(f"A new first line.\n{file.read_text()}")
    findspot.load(many, file)
    assert findspot.precision(many) == figures


def test_every_review_is_listed_and_can_be_undone_alone(queued):
    first, second, third = findspot.unreviewed(queued, top=3)
    findspot.review(queued, "accept", ids([first, second]), by="Kim")
    findspot.correct(queued, third["id"], predicate="lent to", by="Lee")
    assert [(x["id"], x["review"], x["by"]) for x in findspot.reviews(queued)] == [
        (third["id"], "corrected", "Lee"),
        (first["id"], "accepted", "Kim"),
        (second["id"], "accepted", "Kim"),
    ]
    assert "Di looted Urn" in printed(queued, "reviews")
    findspot.withdraw(queued, "article.txt")
    findspot.review(queued, "undo", second["id"][:8])
    assert ids(findspot.reviews(queued)) == ids([third, first])
    with pytest.raises(findspot.BadArgument, match="neither ids nor an undo"):
        findspot.review(queued, "undo", predicate="sold to")


def test_a_correction_changes_whose_word_a_claim_is(case, tmp_path):
    read_as(case, tmp_path / "a.txt", (*SOLD, 0.9), stance=Stance.ATTRIBUTED, attributed_to="Ben")
    read_as(case, tmp_path / "b.txt", (*OWNED, 0.8))
    hearsay, plain = ids(findspot.unreviewed(case))

    def voice(id, **meant):
        claim = findspot.correct(case, id, **meant)
        return claim["stance"], claim["attributed_to"]

    assert voice(hearsay, date=1972) == ("attributed", "Ben")
    assert voice(hearsay, attributed_to=" ") == ("attributed", None)
    assert voice(hearsay, stance="asserted") == ("asserted", None)
    assert voice(plain, attributed_to="Cy") == ("attributed", "Cy")
    assert voice(plain, stance="denied", attributed_to="Cy") == ("denied", "Cy")
    with pytest.raises(findspot.BadArgument, match="cannot be that of “Cy”"):
        voice(plain, stance="asserted", attributed_to="Cy")
    assert "(according to Di)" in printed(case, "correct", hearsay, "--attributed-to", "Di")
    [fact] = findspot.show(case, "Ben")["facts"]
    assert [claim["attributed_to"] for claim in fact["claims"]] == ["Di"]
    assert "according to Di" in findspot.reviews(case)[0]["note"]


def test_drawings_mark_hearsay_and_denials_that_wait_and_hearsay_that_is_unread(case, tmp_path):
    read_as(case, tmp_path / "a.txt", (*SOLD, 0.9), stance=Stance.ATTRIBUTED)
    read_as(case, tmp_path / "b.txt", (*OWNED, 0.8), stance=Stance.DENIED)

    def around(**asked):
        return svg(Explorer(case, Filters(**asked)).diagram({"name:ada": 1}))

    drawn = svg(unreviewed_diagram(case, 10))
    assert "[attributed] sold to?" in drawn
    assert "[denied] owned?" in drawn
    assert "[attributed] sold to?" in around(unreviewed=True)
    findspot.review(case, "accept")
    assert "[unread] sold to (attributed)" in around()


@pytest.mark.parametrize(("recorded", "read"), [("asserted", "denied"), ("denied", "asserted")])
def test_a_contradiction_is_offered_under_the_fact_and_named_in_the_queue(
    case, write, tmp_path, recorded, read
):
    rows = "subject,predicate,object,stance", f"Ada,owned,Mask,{recorded}"
    findspot.load(case, write("known.csv", *rows))
    read_as(case, tmp_path / "a.txt", (*OWNED, 0.9), (*SOLD, 0.8), stance=Stance(read))
    against, other = findspot.unreviewed(case)
    assert ([x["source"] for x in against["contradicts"]], other["contradicts"]) == (
        ["known.csv"],
        [],
    )
    assert printed(case, "review").count("It contradicts what is recorded") == 1
    dossier = findspot.show(case, "Ada")
    [fact] = dossier["facts"] + dossier["denied"]
    assert (ids(fact["against"]), "support" in fact) == ([against["id"]], False)
    assert (len(fact["claims"]), dossier["contradictions"]) == (1, [])
    assert f"Contradicted? Unreviewed {against['id'][:8]}" in printed(case, "show", "Ada")
    findspot.review(case, "reject", against["id"])
    assert "Contradicted?" not in printed(case, "show", "Ada")


def test_a_link_in_an_edited_sentence_waits_again_beside_its_earlier_review(case, tmp_path):
    file, kept = tmp_path / "a.txt", ("Cy", "paid", "Di", 0.7)
    read_as(case, file, kept, (*SOLD, 0.9), (*OWNED, 0.8))
    sold, owned, paid = ids(findspot.unreviewed(case))
    findspot.correct(case, sold, subject="Eve", by="Kim")
    findspot.review(case, "reject", [owned, paid], by="Lee")
    read_as(case, tmp_path / "b.txt", (*SOLD, 0.6))
    file.write_text(f"A byline.\n{file.read_text()}")
    findspot.load(case, file)
    assert not any(row["orphaned"] for row in findspot.reviews(case))

    # Swapping the last two changes their numbers, and so their words.
    read_as(case, file, kept, (*OWNED, 0.8), (*SOLD, 0.9))
    earlier = [
        (x["source"][:5], x["predicate"], x["earlier"] and x["earlier"]["review"])
        for x in findspot.unreviewed(case)
    ]
    assert earlier == [
        ("a.txt", "sold to", "corrected"),
        ("a.txt", "owned", "rejected"),
        ("b.txt", "sold to", None),
    ]
    assert edges(case, "!UNREVIEWED") == set()
    assert "Kim corrected this link to Eve sold to Ben" in printed(case, "review")
    assert [row["orphaned"] for row in findspot.reviews(case)] == [True, False, True]
    assert printed(case, "reviews").count("(orphaned)") == 2


def test_all_predicates_together_have_a_row_from_the_samples_that_drew_from_all(many):
    measure(many)
    sales, _, whole = findspot.precision(many)
    assert (whole["predicate"], whole["right"], whole["reviewed"]) == ("(all)", sales["right"], 50)
    assert (whole["rest"], whole["rest_low"]) == (50, None)
    assert f"Right: {sales['right']} of 50 claims" in printed(many, "precision")
    findspot.review(many, "accept", ids(findspot.sample(many, 10, predicate="sold to")))
    assert findspot.precision(many)[-1] == whole | {"rest": 40}


def test_a_level_that_is_not_reached_is_explained_by_its_cause(case, tmp_path):
    read_as(case, tmp_path / "article.txt", *links("sold to", 12))

    def why(level):
        return accepted_rest(findspot.accept_above(case, level, dry_run=True))

    drawn = ids(findspot.sample(case, 6))
    assert "has 6 claims of these still to read" in why(0.6)
    findspot.review(case, "accept", drawn)
    assert "takes 16 drawn claims of one predicate" in why(0.8)
    assert interval(15, 15)[0] < 0.8 < interval(16, 16)[0]
    assert "6 right of 6, which shows only 60%" in why(0.7)
    assert "No sample can show" in why(1)
    findspot.review(case, "accept", ids(findspot.unreviewed(case, top=3)))
    assert "picked out of its rest" in why(0.6)
    findspot.review(case, "reject", drawn[:3])
    assert "3 right of 6, so drawing more is unlikely to help" in why(0.6)
    findspot.review(case, "reject")
    assert "None that a sample could have drawn still waits" in why(0.6)
