import pytest

import findspot
from findspot import FindspotError, limit_to
from tests.cli.support import printed
from tests.readings import read_as
from tests.support import edges, sale

# The tale as the talk "Latent Spaces of Heritage Crime" (Shawn Graham) tells it.
RED_RIDING_HOOD = """\
Red Riding Hood,lives_in,Village
Red Riding Hood,is_child_of,Mother
Mother,gives_basket_to,Red Riding Hood
Red Riding Hood,visits,Grandma
Grandma,lives_in,Forest House
Wolf,lives_in,Forest
Wolf,meets,Red Riding Hood
Wolf,eats,Grandma
Wolf,disguises_as,Grandma
Wolf,waits_in,Forest House
Woodcutter,hunts,Wolf
Woodcutter,saves,Red Riding Hood
Grandma,is_at,Forest House
Wolf,is_at,Forest House"""


def test_fourteen_triples_run_and_are_too_few_to_back_test(case, write):
    job = findspot.run(case, write("tale.csv", RED_RIDING_HOOD))
    assert job["load"]["claims"] == 14
    assert job["leads"] == findspot.leads(case)[:10] != []
    assert "too few" in " ".join(job["train"]["notes"]).lower()
    assert {figures["mrr"] for figures in job["train"]["models"].values()} == {None}
    assert {lead["hit_rate"] for lead in findspot.find_leads(case)} == {None}


def test_a_single_triple_runs(case, write):
    assert findspot.run(case, write("one.csv", "Ada,knows,Ben"))["rewire"]["added"] == 0


def test_models_learn_only_asserted_claims_in_scope_and_never_predictions(case, write):
    rows = [
        *(f"Dealer {n},sold_to,Buyer {n % 2},1960," for n in range(4)),
        "Dealer 0,sold_to,Buyer 1,1980,",
        "Dealer 1,sold_to,Buyer 0,1960,attributed",
    ]
    findspot.run(case, write("a.csv", "subject,predicate,object,date,stance", *rows))

    assert edges(case, "PREDICTED")

    def facts_learnt(**limits):
        findspot.train(case, scope=limit_to(**limits))
        return len(case.models.load(case.models.last()).graph.facts)

    assert facts_learnt() == 5
    assert edges(case, "PREDICTED")
    assert facts_learnt(before="1970") == 4
    assert facts_learnt(stances=["asserted", "attributed"]) == 6
    with pytest.raises(FindspotError, match="nothing to learn"):
        facts_learnt(before="1900")


def test_leads_need_models(case, write):
    findspot.load(case, write("a.csv", "Ada,knows,Ben"))
    with pytest.raises(findspot.NoModels, match="no models yet"):
        findspot.find_leads(case)


def test_the_past_predicts_the_future_better_than_popularity(trained, seed):
    report = findspot.evaluate_before(trained, "1990", seed=seed)
    assert report["tested"] > 0
    assert report["models"]["combined"]["mrr"] > report["models"]["popularity"]["mrr"]


def test_fiction_never_mixes_with_a_real_case(case, write):
    findspot.load(case, write("a.csv", "Ada,knows,Ben"))
    with pytest.raises(FindspotError, match="fiction"):
        findspot.run_demo(case)


def test_prose_alone_is_read_and_ends_at_the_queue(case, write):
    article = write("article.txt", sale("Giulio Varro", "Anna Keller"))
    job = findspot.run(case, article)
    assert (job["extract"]["mentions"], job["train"], job["rewire"]) == (2, None, None)
    assert (job["leads"], job["unreviewed"]) == ([], findspot.unreviewed(case))
    assert ("Giulio Varro", "sold to", "Anna Keller") in edges(case, "UNREVIEWED")
    shown = printed(case, "run", article, "--no-dashboard")
    assert shown.index("Giulio Varro sold to Anna Keller?") < shown.index("To review: ")
    assert f"The case has {findspot.overview(case)['claims']} claims in all" in shown
    assert "The files were loaded before.\nNothing new to add." in shown


def test_prose_beside_a_table_is_read_and_the_job_says_what_waits(case, write, tmp_path):
    tale = write("tale.csv", RED_RIDING_HOOD)
    read_as(case, tmp_path / "article.txt", ("Wolf", "sold to", "Mother", 0.9))
    quick = "--no-dashboard", "--no-extract", "--model", "popularity"
    assert "To review: 1 new link." in printed(case, "run", tale, *quick)
    assert not findspot.show(case, "Wolf")["mentions"]
    job = findspot.run(case, tale, model="popularity")
    assert job["extract"]["mentions"]
    assert job["train"]["models"]
