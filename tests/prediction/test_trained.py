import json
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from findspot.errors import FindspotError, NoModels
from findspot.prediction.experts.catalogue import EXPERTS
from findspot.prediction.lead import LeadFilter
from findspot.prediction.storage import ARRAYS, INDEX
from findspot.prediction.trained import NO_TRIPLES, TrainedModels
from findspot.record.when import Day
from tests.prediction.graphs import numbered


def ask(models, top=20, model="combined", exclude=NO_TRIPLES, scorer=None, **parts):
    return models.leads(top, model, LeadFilter(**parts), exclude=exclude, scorer=scorer)


def triple(lead):
    return lead.triple


def on_record(graph):
    rows = np.concatenate([graph.facts, graph.excluded])
    return set(map(tuple, np.r_[rows, rows[graph.symmetric[rows[:, 1]], ::-1]].tolist()))


@pytest.mark.parametrize("include_linked", [False, True])
@pytest.mark.parametrize("model", [*EXPERTS, "kblrn", "combined"])
def test_a_lead_is_never_on_record_a_loop_or_a_placeholder(models, graph, model, include_linked):
    dealer, sold_to, _ = numbered(graph, "Dealer 3", "sold_to", "Town 3")
    questions = [{}, {"subject": dealer}, {"object": dealer}, {"predicate": sold_to}]
    lists = [ask(models, 15, model, **parts, include_linked=include_linked) for parts in questions]
    # Only letters have pictures here, and each already has its one writer.
    assert lists[0] or model in ("recency", "visual")
    for question, leads in zip(questions, lists, strict=True):
        assert not {*map(triple, leads)} & on_record(graph)
        assert len({*map(triple, leads)}) == len(leads) <= 15
        assert leads == sorted(leads, key=lambda lead: -lead.score)
        for lead in leads:
            found = LeadFilter(*lead.triple)
            assert found.subject != found.object
            assert not graph.placeholder[[found.subject, found.object]].any()
            assert all(getattr(found, part) == value for part, value in question.items())


def test_the_default_list_has_new_pairs_once_each_and_no_hub(models, graph):
    leads = models.leads(30)
    pairs = {frozenset(triple(lead)[::2]) for lead in leads}
    assert len(pairs) == 30
    assert not pairs & {frozenset(fact[::2]) for fact in on_record(graph)}
    assert max(Counter(entity for pair in pairs for entity in pair).values()) <= 4
    assert [*map(triple, models.leads(10))] == [*map(triple, leads[:10])]


def test_the_default_list_has_one_home_for_each_dealer(models, graph):
    lives_in = graph.predicates.index("lives_in")
    homes = Counter(s for s, p, _ in map(triple, models.leads(300)) if p == lives_in)
    assert set(homes.values()) == {1}
    assert len(ask(models, 3, subject=next(iter(homes)), predicate=lives_in)) == 3


def test_a_missing_home_is_found_and_explained(models, graph):
    wanted = numbered(graph, "Dealer 2", "lives_in", "Town 2")
    assert wanted in map(triple, models.leads(20))
    [lead] = ask(models, 1, subject=wanted[0], predicate=wanted[1])
    assert triple(lead) == wanted
    assert lead.hit_rate > 0.05
    assert "If X works_at A and A located_in Y" in lead.evidence.rules[0].text
    assert lead.evidence.paths[0] == (
        numbered(graph, "Dealer 2", "works_at", "Gallery 2"),
        numbered(graph, "Gallery 2", "located_in", "Town 2"),
    )


def test_evidence_is_made_of_recorded_facts_and_shares_add_up(models, graph):
    facts = set(map(tuple, graph.without_placeholders().facts.tolist()))
    for lead in models.leads(40):
        assert sum(lead.evidence.attributions.values()) == pytest.approx(1)
        assert set(lead.evidence.attributions) <= set(models.models)
        assert {step for path in lead.evidence.paths for step in path} <= facts


def test_kblrn_has_only_its_three_kinds_of_expert(models):
    assert models.models["kblrn"].experts == {"complex", "rules", "numbers"}


def test_a_lead_has_one_score_and_hit_rate_however_it_is_asked_for(models):
    [lead] = models.leads(1)
    [again] = models.leads(1, "combined", LeadFilter(*triple(lead)))
    assert again.score == pytest.approx(lead.score, rel=1e-3)
    assert again.hit_rate == lead.hit_rate


def test_a_rejected_lead_never_returns(models):
    [lead] = models.leads(1)
    for question in ({}, {"subject": lead.triple[0]}, {"predicate": lead.triple[1]}):
        leads = ask(models, **question, exclude=np.array([triple(lead)]), include_linked=True)
        assert triple(lead) not in map(triple, leads)


def test_an_entity_with_no_link_has_leads(models, graph):
    assert ask(models, subject=graph.names.index("Dealer Newcomer"))


def test_a_date_moves_the_leads_to_those_active_then(models, graph):
    sold_to = graph.predicates.index("sold_to")
    for year, town in ((1905, 0), (1975, 7)):
        [lead] = ask(models, 1, "recency", predicate=sold_to, at=Day(year, 1, 1))
        towns = {int(graph.names[end].split()[1]) % 8 for end in lead.triple[::2]}
        assert town in towns
    assert {lead.hit_rate for lead in ask(models, at=Day(1905, 1, 1))} == {None}


def test_doubts_are_known_facts_least_plausible_first(models, graph):
    doubts = models.doubts(1000)
    assert len(doubts) > 400
    assert {*map(triple, doubts)} <= on_record(graph)
    assert doubts == sorted(doubts, key=lambda doubt: doubt.score)
    assert numbered(graph, "Dealer 9", "lives_in", "Town 6") in map(triple, doubts[:5])


@pytest.mark.parametrize("model", ["transe", "distmult"])
def test_exported_vectors_rank_as_the_model_does(models, graph, model):
    entities, relations = models.vectors(model)
    dealer, sold_to, _ = numbered(graph, "Dealer 5", "sold_to", "Town 5")
    for end, other, row in (("subject", 2, 0), ("object", 0, len(graph.predicates))):
        head, relation = entities[dealer], relations[row + sold_to]
        scores = entities @ (head * relation)
        if model == "transe":
            scores = -np.linalg.norm(head + relation - entities, axis=1)
        leads = ask(models, 10, model, predicate=sold_to, include_linked=True, **{end: dealer})
        ranked = [triple(lead)[other] for lead in leads]
        assert ranked == sorted(ranked, key=lambda entity: -scores[entity])


def test_a_scorer_takes_the_models_place(models, graph):
    entities, relations = models.vectors("distmult")

    def score(queries):
        scores = (entities[queries.heads] * relations[queries.relations]) @ entities.T
        scores[range(len(scores)), queries.heads] = -99
        return scores

    ours, theirs = ask(models, 10, "distmult"), ask(models, 10, "distmult", scorer=score)
    assert [*map(triple, theirs)] == [*map(triple, ours)]
    contrary = ask(models, 10, "distmult", scorer=lambda queries: -score(queries))
    assert {*map(triple, contrary)}.isdisjoint(map(triple, ours))


def test_saved_models_give_the_same_answers(models, tmp_path):
    models.save(tmp_path)
    loaded = TrainedModels.load(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {ARRAYS, INDEX}
    assert loaded.report.to_json() == models.report.to_json()
    assert loaded.leads() == models.leads()
    assert ask(loaded, subject=5) == ask(models, subject=5)
    assert (loaded.doubts(), loaded.rules()) == (models.doubts(), models.rules())


@pytest.mark.parametrize(
    ("file", "content"),
    [(ARRAYS, "junk"), (INDEX, "junk"), (INDEX, json.dumps({"format": 1, "parts": {}}))],
)
def test_damaged_or_older_models_get_one_message(models, tmp_path, file, content):
    models.save(tmp_path)
    (tmp_path / file).write_text(content)
    with pytest.raises(NoModels, match="train again"):
        TrainedModels.load(tmp_path)


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ({"model": "oracle"}, "no model “oracle”"),
        ({"top": -1}, "0 or more"),
    ],
)
def test_a_bad_question_gets_one_message(models, question, message):
    with pytest.raises(FindspotError, match=message):
        ask(models, **question)


def test_the_code_that_reads_saved_leads_does_not_import_torch():
    program = "import sys, findspot.api.leads, findspot.prediction.trained; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "findspot.prediction.storage" in imported
    assert "torch" not in imported
