"""What becomes of a candidate, whatever the model: its list, its passages and its evidence."""

from dataclasses import replace

import numpy as np
import pytest

from findspot.extraction.kinds import with_kinds
from findspot.identity.variants import variants_in
from findspot.kge.triples import QueryBatch, Triples
from findspot.prediction.lead import Group
from findspot.prediction.ranking import tidying
from findspot.prediction.ranking.possible import Possible
from findspot.prediction.ranking.screen import DROPPED
from findspot.prediction.ranking.search import KnownTriples, Ranking
from findspot.prediction.ranking.verdicts import Verdicts
from findspot.prediction.rules.evidence import HUB, NO_RULES, RuleExplainer
from findspot.record.claim import Claim
from findspot.record.keys import Mention
from tests.prediction.graphs import graph_of, numbered, with_texts

TRADE = [
    ("Giulio Varro", "sold_to", "Otto Lenz"),
    ("Anna Keller", "sold_to", "Maria Roke"),
    ("Paul Brandt", "advised", "Otto Lenz"),
]
SALE = "Giulio Varro", "sold_to", "Anna Keller"
ADVICE = "Giulio Varro", "advised", "Anna Keller"


def links_of(*rows, texts=()):
    graph = with_kinds(graph_of(*rows))
    return Triples(with_texts(replace(graph, variants=variants_in(graph)), *texts))


def rows_of(links, *triples):
    return np.array([numbered(links.graph, *own) for own in triples], np.int64).reshape(-1, 3)


def group_of(links, triple):
    known, rows = KnownTriples.of(links), rows_of(links, triple)
    return known.screen.groups(rows, known.links_pair(rows))[0]


def is_possible(links, triple):
    """Both ends must give the same answer."""
    edges = links.both_ways(rows_of(links, triple))
    wrong = Possible(links).ruled_out(QueryBatch.undated(edges[:, 0], edges[:, 1]))
    [answer] = {*wrong[[0, 1], edges[:, 2]].tolist()}
    return not answer


def year(name, attribute, value):
    return Claim(Mention.named(name), attribute, value=value)


def test_a_vase_neither_buys_nor_sells():
    links = links_of(*TRADE, ("Otto Lenz", "restored", "bronze vase"))
    assert is_possible(links, SALE)
    assert not is_possible(links, ("Giulio Varro", "sold_to", "bronze vase"))
    assert not is_possible(links, ("bronze vase", "sold_to", "Anna Keller"))


@pytest.mark.parametrize(
    ("when", "expected"), [("1915", True), ("1925", False), ("1870", False), (None, True)]
)
def test_parties_whose_records_lie_far_apart_did_not_deal(when, expected):
    assert is_possible(links_of((*TRADE[0], "1900"), (*TRADE[1], when)), SALE) is expected


@pytest.mark.parametrize(
    ("attribute", "value", "expected"),
    [
        ("born", 1890, True),
        ("born", 1905, False),
        ("year of birth", 1700, False),
        ("died", 1840, False),
        ("died", 1930, True),
        ("born", 0, True),
        ("died", 9999, True),
    ],
)
def test_parties_whose_lives_did_not_overlap_did_not_deal(attribute, value, expected):
    life = year("Giulio Varro", "born", 1850), year("Giulio Varro", "died", 1900)
    links = links_of(*TRADE, *life, year("Anna Keller", attribute, value))
    assert is_possible(links, SALE) is expected


@pytest.mark.parametrize(
    ("predicate", "when", "expected"),
    [
        ("sold_to", "1878-12-01", True),
        ("sold_to", "1985-06-01", False),
        ("sold_to", "1790-06-01", False),
        ("honoured_by", "1985-06-01", True),
    ],
)
def test_no_one_deals_at_a_date_outside_their_life(predicate, when, expected):
    life = year("Giulio Varro", "born", 1810), year("Giulio Varro", "died", 1878)
    honour = "Giulio Varro", "honoured_by", "Maria Roke", "1950"
    links = links_of(*TRADE, *life, honour, year("Maria Roke", "born", 1870))
    edges = links.both_ways(rows_of(links, (SALE[0], predicate, SALE[2])))
    days = np.full(2, np.datetime64(when).astype(float))
    wrong = Possible(links).ruled_out(QueryBatch(edges[:, 0], edges[:, 1], days))
    assert wrong[[0, 1], edges[:, 2]].tolist() == [not expected] * 2


def test_an_object_outlasts_its_owners_and_a_line_of_descent_its_members():
    links = links_of(
        ("Giulio Varro", "restored", "bronze vase", "1800"),
        ("Anna Keller", "restored", "gold mask", "1990"),
        ("Otto Lenz", "sold_to", "Giulio Varro", "1800"),
        ("Maria Roke", "sold_to", "Anna Keller", "1990"),
        ("Maria Roke", "descends_from", "Otto Lenz"),
    )
    assert is_possible(links, ("Anna Keller", "restored", "bronze vase"))
    assert is_possible(links, ("Anna Keller", "descends_from", "Giulio Varro"))
    assert not is_possible(links, SALE)


@pytest.mark.parametrize(
    ("text", "triple", "group"),
    [
        ("Giulio Varro sold a vase to Anna Keller.", SALE, Group.STATED),
        ("Anna Keller bought a vase from Giulio Varro.", SALE, Group.STATED),
        ("Anna Keller paid Giulio Varro 400 francs for a vase.", SALE, Group.STATED),
        ("The vase passed from Giulio Varro to Anna Keller.", SALE, Group.STATED),
        ("Giulio Varro sold to Paul Brandt, but not to Otto Lenz or Anna Keller.", SALE, DROPPED),
        (
            "Giulio Varro sold to Otto Lenz, while Maria Roke sold to Anna Keller.",
            SALE,
            Group.HYPOTHESES,
        ),
        ("Giulio Varro once dined with Anna Keller.", SALE, Group.HYPOTHESES),
        ("Giulio Varro once dined with Anna Keller.", ADVICE, Group.STATED),
        ("The guests were Giulio Varro, Paul Brandt and Anna Keller.", ADVICE, Group.HYPOTHESES),
        ("The mourners were Giulio Varro, Anna Keller and the vicar.", ADVICE, Group.HYPOTHESES),
        ("Giulio Varro met Anna Keller and the vicar.", ADVICE, Group.STATED),
        ("Giulio Varro sold a vase. Anna Keller was away.", SALE, Group.HYPOTHESES),
        ("Giulio Varro never sold a vase to Anna Keller.", SALE, DROPPED),
        ("Anna Keller did not buy the vase from Giulio Varro.", SALE, DROPPED),
        ("Giulio Varro never sold a vase to Anna Keller.", ADVICE, Group.HYPOTHESES),
        ("Anna Keller never sold a vase to Giulio Varro.", SALE, Group.HYPOTHESES),
    ],
)
def test_a_sentence_may_state_a_link_or_deny_it(text, triple, group):
    assert group_of(links_of(*TRADE, texts=[text]), triple) == group


SOLD = "Giulio Varro sold a psalter to Anna Keller"


@pytest.mark.parametrize(
    "text",
    [
        f"The story that {SOLD} is a myth.",
        f"The claim that {SOLD} in 1970 has since been disproved.",
        f"That {SOLD} is simply not true.",
        f"It is a myth that {SOLD}.",
        f"It is not true that {SOLD}.",
        f"There is no truth in the rumour that {SOLD}.",
        f"It was wrongly reported that {SOLD}.",
        f"It has often been said that {SOLD}. This is false.",
        f"It has often been said that {SOLD}.\nThat, however, is a mistake.",
        f"The catalogue says that {SOLD}, but this is untrue.",
        f"Some say that {SOLD}. No such sale took place.",
        "Neither Giulio Varro nor his heirs sold a single leaf to Anna Keller.",
        "After the war, neither Giulio Varro nor Paul Brandt sold a leaf to Anna Keller.",
        "Giulio Varro sold nothing to Anna Keller.",
        "Giulio Varro sold no vases to Anna Keller.",
        "Giulio Varro sold to neither Anna Keller nor Paul Brandt.",
        "Contrary to the old catalogue, Varro did not sell the fragment to Keller.",
    ],
)
def test_a_denial_in_other_words_drops_the_link(text):
    assert group_of(links_of(*TRADE, texts=[text]), SALE) == DROPPED


@pytest.mark.parametrize(
    "text",
    [
        f"{SOLD}. This was a mistake.",
        f"{SOLD}. It was false.",
        f"{SOLD}. The price is unknown. This is false.",
        f"The story that {SOLD} is true.",
        f"The story that {SOLD} rests on a letter that is false.",
        f"It is said that {SOLD.replace('sold', 'never sold')}. This is false.",
        "Giulio Varro, who sold a vase to Anna Keller, is said to have fled. This is false.",
        "Giulio Varro sold no fewer than ten vases to Anna Keller.",
        "Giulio Varro sold nothing but vases to Anna Keller.",
    ],
)
def test_a_denial_of_something_else_leaves_the_link_stated(text):
    assert group_of(links_of(*TRADE, texts=[text]), SALE) == Group.STATED


def test_a_link_that_one_document_states_and_another_denies_is_for_a_person_to_read():
    texts = [f"Giulio Varro {verb} a vase to Anna Keller." for verb in ("never sold", "sold")]
    assert group_of(links_of(*TRADE, texts=texts), SALE) == Group.STATED


def test_a_known_link_explains_why_two_are_named_together():
    links = links_of(*TRADE, texts=["Giulio Varro sold a vase to Otto Lenz."])
    assert group_of(links, ("Giulio Varro", "advised", "Otto Lenz")) == Group.HYPOTHESES


def passages(triple, *texts):
    links = links_of(*TRADE, texts=texts)
    found = KnownTriples.of(links).screen.statements.passages(rows_of(links, triple)[0])
    by_id = dict(zip(links.graph.corpus.documents, texts, strict=True))
    return [by_id[document][start:end].strip() for document, start, end in found]


def test_passages_come_by_what_was_read_and_then_by_nearness():
    apart, near = (
        "Giulio Varro left. Anna Keller stayed.",
        "Giulio Varro was as old as Anna Keller.",
    )
    read, far = "Giulio Varro sold it to Anna Keller.", "Giulio Varro left. " + "It rained. " * 3
    assert passages(SALE, apart, near, read) == [read, near, apart]
    assert passages(SALE, far + "Anna Keller stayed.") == []
    assert passages(SALE, "Giulio Varro left.", "Anna Keller stayed.") == []


def test_the_passage_that_states_a_link_comes_before_one_that_denies_or_reverses_it():
    denial = "Giulio Varro never sold a vase to Anna Keller."
    reverse, stated = "Anna Keller sold a cup to Giulio Varro.", denial.replace("never ", "")
    assert passages(SALE, denial, reverse, stated)[0] == stated


@pytest.mark.parametrize(
    ("rows", "triple", "cause"),
    [
        (
            [("Giulio Varro Gallery", "advised", "Maria Roke")],
            ("Giulio Varro", "advised", "Giulio Varro Gallery"),
            (tidying.NAMES, "Giulio Varro", "Giulio Varro Gallery"),
        ),
        (
            [("Otto Lenz", "sold_to", "Ambry Museum"), ("Ambry Museum of Art", "advised", "Zxq")],
            ("Otto Lenz", "sold_to", "Ambry Museum of Art"),
            (tidying.REPEAT, "Ambry Museum of Art", "Ambry Museum"),
        ),
        (
            [("Otto Lenz", "owned", "Orsk hoard"), ("gold mask", "part_of", "Orsk hoard")],
            ("Otto Lenz", "owned", "gold mask"),
            (tidying.COLLECTION, "gold mask", "Orsk hoard"),
        ),
    ],
)
def test_what_is_no_news_has_its_cause(rows, triple, cause):
    links = links_of(*TRADE, *rows)
    screen = KnownTriples.of(links).screen
    (found, *ends), news = screen.tidying.causes(rows_of(links, triple, SALE))
    assert (found, *(links.graph.names[end] for end in ends)) == cause
    assert news[0] == tidying.NO_CAUSE
    assert group_of(links, triple) == Group.TIDYING


def test_one_who_handled_a_collection_is_not_a_part_of_it():
    links = links_of(("Otto Lenz", "knew_of", "Orsk hoard"), ("Anna Keller", "dug", "Orsk hoard"))
    assert group_of(links, ("Otto Lenz", "knew_of", "Anna Keller")) == Group.HYPOTHESES


def test_an_accusation_is_dropped_even_if_a_sentence_may_state_it():
    rows, text = [*TRADE, ("Otto Lenz", "bribed", "Maria Roke")], "Giulio Varro met Anna Keller."
    assert group_of(links_of(*rows, texts=[text]), (SALE[0], "bribed", SALE[2])) == DROPPED


def test_verdicts_move_like_leads_most_and_leave_others_alone():
    links = links_of(*TRADE)
    same_end, same_predicate = (SALE[0], "sold_to", "Maria Roke"), (TRADE[2][0], *TRADE[1][1:])
    triples, scores = rows_of(links, ADVICE, same_predicate, same_end), np.full(3, 0.2)
    judged, none = rows_of(links, SALE), rows_of(links)
    other, lower, higher = Verdicts(links, judged, none).moved(triples, scores)
    assert 0.2 == other < lower < higher < 1
    other, higher, lower = Verdicts(links, none, judged).moved(triples, scores)
    assert 0.2 == other > higher > lower > 0
    ranking = Ranking(triples, scores, np.zeros((3, 0)), np.zeros(3, np.int64))
    assert (Verdicts(links, judged, none).applied(ranking).triples == triples[::-1]).all()


def stops(*rows):
    """The names that each of the sale's paths passes through."""
    links = links_of(*TRADE[:2], *rows)
    _, paths, _ = RuleExplainer(links, NO_RULES).explain(rows_of(links, SALE)[0])
    names = [{links.graph.names[end] for fact in path for end in fact[::2]} for path in paths]
    return [own - {*SALE} for own in names]


def both(predicate, name):
    return [(end, predicate, name) for end in SALE[::2]]


def test_no_path_runs_through_a_title_a_country_or_a_hub_while_there_is_another():
    crowd = [(f"Bidder {n}", "bid_at", "Orsk Auctions") for n in range(HUB)]
    vague = [*both("has_role", "art dealer"), *both("lives_in", "Italy")]
    vague += [*both("bid_at", "Orsk Auctions"), *crowd]
    assert stops(*vague, *both("restored", "bronze vase")) == [{"bronze vase"}]
    assert stops(*vague, ("Otto Lenz", "advised", "Maria Roke")) == [{"Otto Lenz", "Maria Roke"}]
    assert len(stops(*vague)) == 1


def test_a_job_title_is_vague_with_a_capital_too():
    rows = [*both("has_role", "Art Dealer"), ("Otto Lenz", "advised", "Maria Roke")]
    assert stops(*rows) == [{"Otto Lenz", "Maria Roke"}]


def test_the_path_through_the_less_connected_entity_comes_first():
    staff = [(f"Clerk {n}", "works_at", "Orsk Museum") for n in range(5)]
    rows = [*both("works_at", "Orsk Museum"), *staff, *both("wrote_to", "Paul Brandt")]
    assert stops(*rows) == [{"Paul Brandt"}, {"Orsk Museum"}]


def test_a_path_that_accuses_is_shown_only_if_there_is_no_other():
    bribes = both("bribed", "Paul Brandt")
    assert stops(*bribes, *both("restored", "bronze vase")) == [{"bronze vase"}]
    assert stops(*bribes) == [{"Paul Brandt"}]


def test_paths_through_the_same_entities_are_shown_once():
    assert stops(*both("restored", "bronze vase"), *both("drew", "bronze vase")) == [
        {"bronze vase"}
    ]


def test_a_sentence_with_the_word_of_a_further_link_may_state_it():
    links = links_of(*TRADE, texts=["Giulio Varro, who advised Otto Lenz, left Rome."])
    assert group_of(links, ("Giulio Varro", "advised", "Otto Lenz")) == Group.STATED


@pytest.mark.parametrize(("known", "is_news"), [("advised", True), ("sells_to", False)])
def test_a_link_read_between_a_linked_pair_is_news_unless_it_is_reworded(known, is_news):
    rows = *TRADE, ("Giulio Varro", known, "Anna Keller")
    links = links_of(*rows, texts=["Giulio Varro sold a vase to Anna Keller."])
    assert KnownTriples.of(links).are_news(rows_of(links, SALE)).tolist() == [is_news]


@pytest.mark.parametrize("verb", ["sold", "never sold"])
def test_what_a_passage_says_is_no_hypothesis_under_a_like_name(verb):
    rows = *TRADE, *(("Paul Brandt", "sold_to", f"Ambry Museum{x}") for x in ("", " of Art"))
    links = links_of(*rows, texts=[f"Giulio Varro {verb} a vase to the Ambry Museum."])
    assert group_of(links, ("Giulio Varro", "sold_to", "Ambry Museum of Art")) == Group.TIDYING


def test_two_names_for_the_same_words_are_both_accounted_for():
    rows = *TRADE, *(("Paul Brandt", "sold_to", f"{x}Ambry Museum") for x in ("", "The "))
    text = "Anna Keller sold a mask to Otto Lenz, while Giulio Varro sold one to the Ambry Museum."
    links = links_of(*rows, texts=[text])
    for name in "Ambry Museum", "The Ambry Museum":
        assert group_of(links, ("Anna Keller", "sold_to", name)) == Group.HYPOTHESES


@pytest.mark.parametrize(
    "text",
    [
        "Giulio Varro was never in touch with Anna Keller.",
        "Giulio Varro didn't care for Anna Keller.",
        "It is not known whether Giulio Varro met Anna Keller.",
        "A denial came that Giulio Varro had met Anna Keller.",
    ],
)
def test_a_negation_before_either_name_makes_no_lead_of_their_being_named_together(text):
    assert group_of(links_of(*TRADE, texts=["It rained. " + text]), ADVICE) == Group.HYPOTHESES


@pytest.mark.parametrize(
    "text",
    [
        "It did not rain. Giulio Varro met Anna Keller, who was not pleased.",
        "At No. 5, Giulio Varro not only met Anna Keller but dined there.",
    ],
)
def test_a_negation_of_something_else_leaves_two_named_together(text):
    assert group_of(links_of(*TRADE, texts=[text]), ADVICE) == Group.STATED


@pytest.mark.parametrize(
    ("predicate", "count", "more", "group"),
    [
        ("found_at", 2, [], DROPPED),
        ("found_at", 2, [("vase 0", "found_at", "Site 1")], Group.HYPOTHESES),
        ("kept_at", 2, [], Group.HYPOTHESES),
        ("kept_at", 20, [], DROPPED),
    ],
)
def test_no_second_answer_is_guessed_where_nothing_has_two(predicate, count, more, group):
    rows = [(f"vase {n}", predicate, f"Site {n % 2}") for n in range(count)]
    links = links_of(*rows, *more, ("Otto Lenz", "restored", "gold mask"))
    assert group_of(links, ("vase 1", predicate, "Site 0")) == group
    assert group_of(links, ("gold mask", predicate, "Site 0")) == Group.HYPOTHESES


def test_a_second_answer_that_a_document_gives_is_listed():
    rows = ("bronze vase", "found_at", "Ambry"), ("gold mask", "found_at", "Orsk")
    links = links_of(*rows, texts=["The gold mask was found at Ambry."])
    assert group_of(links, ("gold mask", "found_at", "Ambry")) == Group.STATED


@pytest.mark.parametrize(
    ("firm", "group"),
    [("Varro Fossils Ltd", Group.TIDYING), ("Giulio Fossils Ltd", Group.HYPOTHESES)],
)
def test_a_firm_with_a_persons_surname_gives_their_link_away(firm, group):
    links = links_of(*TRADE, ("Otto Lenz", "owns", firm))
    assert group_of(links, ("Giulio Varro", "owns", firm)) == group


@pytest.mark.parametrize(
    ("text", "group"),
    [
        ("Giulio Varro never sold to Anna Keller again after a first deal in 1995.", Group.STATED),
        ("Giulio Varro does not sell to Anna Keller any more.", Group.STATED),
        ("Giulio Varro did not sell to Anna Keller after 1995.", Group.HYPOTHESES),
        ("Giulio Varro has not sold to Anna Keller since the war.", Group.HYPOTHESES),
        (f"There is no evidence that {SOLD}.", Group.HYPOTHESES),
        ("Giulio Varro again did not sell to Anna Keller.", DROPPED),
    ],
)
def test_only_a_whole_denial_drops_a_link(text, group):
    assert group_of(links_of(*TRADE, texts=[text]), SALE) == group


@pytest.mark.parametrize(
    ("text", "triple", "group"),
    [
        ("Tazi denied that he had ever sold to Anna Keller.", ("Amir Tazi", *SALE[1:]), DROPPED),
        ("Otto Lenz was never based in Prague.", ("Otto Lenz", "based_in", "Prague"), DROPPED),
        (
            "Otto Lenz was not based in Prague until 1990.",
            ("Otto Lenz", "based_in", "Prague"),
            Group.HYPOTHESES,
        ),
        (
            "Otto Lenz has not been a trustee of the Orsk Museum.",
            ("Otto Lenz", "is_trustee_of", "Orsk Museum"),
            DROPPED,
        ),
    ],
)
def test_a_denial_is_read_of_one_of_no_known_kind_and_with_no_known_verb(text, triple, group):
    rows = ("Amir Tazi", "based_in", "Prague"), ("Amir Tazi", "is_trustee_of", "Orsk Museum")
    assert group_of(links_of(*TRADE, *rows, texts=[f"Amir Tazi left. {text}"]), triple) == group


def test_one_person_may_employ_another_to_whom_a_fact_joins_them():
    rows = *TRADE, ("Paul Brandt", "employed", "Maria Roke")
    links = links_of(*rows, texts=["Otto Lenz employed Giulio Varro."])
    triple = "Otto Lenz", "employed", "Giulio Varro"
    assert group_of(links, triple) == Group.STATED
    assert KnownTriples.of(links).are_news(rows_of(links, triple)).all()
