"""The three lists of leads, with their passages, filters, bars and verdicts, in a real case."""

import json

import pytest

import findspot
from findspot.api.leads import MAY_BE_STATED, choices
from findspot.presentation.leads import LISTS, why
from findspot.presentation.wording import withdrawal
from tests.cli.support import printed
from tests.prediction.trade import (
    COLLECTED,
    DENIAL,
    DENIED,
    NAMED,
    REPEATED,
    SENTENCE,
    STATED,
    THINGS,
    load_trade,
)
from tests.support import edges, listed, triple

ALL = 2000


@pytest.fixture
def trade(case, write):
    return load_trade(case, write)


def lead_for(case, link):
    [lead] = findspot.leads(case, subject=link[0], predicate=link[1], object=link[2])
    return lead


def every_lead(case, **asked):
    return [link for group in LISTS for link in listed(case, top=ALL, group=group, **asked)]


def predicates_of(links):
    return {predicate for _, predicate, _ in links}


def set_vocabulary(case, text):
    (case.folder / "vocabulary.toml").write_text(text)


def test_what_a_document_states_has_its_own_list_and_what_it_denies_has_none(trade, notices):
    news = findspot.leads(trade, top=ALL, subject=STATED[0])
    assert MAY_BE_STATED in notices
    assert {lead["group"] for lead in news} == {"hypotheses"}
    assert STATED not in map(triple, news)
    [lead] = findspot.leads(trade, group="stated", predicate="sold_to")
    assert (triple(lead), lead["was_read"], lead["predicted"]) == (STATED, True, True)
    assert lead == lead_for(trade, STATED)
    [passage] = lead["passages"]
    assert (passage["source"], passage["quote"]) == ("affair.txt", SENTENCE)
    opened = findspot.read(trade, passage["place"])
    assert opened["text"][opened["start"] : opened["end"]].strip() == SENTENCE
    others = every_lead(trade, subject=DENIED[0], predicate=DENIED[1])
    assert others and DENIED not in others


def test_a_passage_confirms_a_lead_and_is_quoted(trade):
    [passage] = lead_for(trade, STATED)["passages"]
    for wrong in {"source": "Ledger"}, {"quote": "words that it lacks"}:
        with pytest.raises(findspot.FindspotError):
            findspot.confirm(trade, *STATED, place=passage["place"], **wrong)
    assert findspot.verdicts(trade) == []
    verdict = findspot.confirm(trade, *STATED, place=passage["place"], date=1972, by="Kim")
    [path] = findspot.paths(trade, STATED[0], STATED[2], top=1)
    assert SENTENCE in json.dumps(path) and "affair.txt" in json.dumps(path)
    assert f"{passage['locator']}, confirmed by Kim" in json.dumps(path, ensure_ascii=False)
    assert STATED in edges(trade, "SOLD_TO") and STATED not in every_lead(trade)
    findspot.undo(trade, verdict["number"])
    assert STATED not in edges(trade, "SOLD_TO")
    assert STATED in listed(trade, group="stated")


def test_a_passage_that_lacks_an_end_confirms_with_a_warning(trade, notices):
    [passage] = lead_for(trade, STATED)["passages"]
    findspot.confirm(trade, *STATED, place=passage["place"])
    assert not any("does not seem to name" in notice for notice in notices)
    findspot.confirm(trade, *DENIED, place=passage["place"])
    assert any(f"does not seem to name {DENIED[2]}" in notice for notice in notices)


def test_a_withdrawn_document_takes_its_passages_and_what_it_confirmed(trade):
    [passage] = lead_for(trade, STATED)["passages"]
    findspot.confirm(trade, *STATED, place=passage["place"])
    assert "You confirmed or recorded 1," in withdrawal(findspot.withdraw(trade, "affair.txt"))
    assert STATED not in edges(trade, "SOLD_TO") and listed(trade, group="stated") == []
    findspot.train(trade, model="popularity")
    assert listed(trade, group="stated") == []
    assert STATED in listed(trade, subject=STATED[0], top=ALL)


def test_a_confirmation_follows_its_passage_into_a_corrected_text(trade, write, notices):
    def cited():
        [path] = findspot.paths(trade, STATED[0], STATED[2], top=1)
        return json.dumps(path, ensure_ascii=False)

    [passage] = lead_for(trade, STATED)["passages"]
    findspot.confirm(trade, *STATED, place=passage["place"], by="Kim")
    findspot.load(trade, write("affair.txt", "It rained.", SENTENCE))
    assert f"characters 11–{11 + len(SENTENCE)}, confirmed by Kim" in cited()
    findspot.load(trade, write("affair.txt", "It rained.", SENTENCE.replace("sold", "never sold")))
    assert "an earlier version, confirmed by Kim" in cited()
    assert any("sentences behind 1 recorded claim have changed" in each for each in notices)
    findspot.withdraw(trade, "affair.txt")
    assert STATED not in edges(trade, "SOLD_TO")


def test_what_is_no_news_says_what_gives_it_away(trade):
    for link, words in (
        (NAMED, "“Otto Lenz” and “Otto Lenz Gallery” may be duplicates"),
        (REPEATED, "Orsk Museum"),
        (COLLECTED, "“gold mask” may belong to “Thane hoard”"),
    ):
        lead = lead_for(trade, link)
        assert lead["group"] == "tidying" and words in lead["giveaway"]
        assert link in listed(trade, subject=link[0], group="tidying", top=ALL)
        assert link not in listed(trade, subject=link[0], top=ALL)
    assert {lead["giveaway"] for lead in findspot.leads(trade, top=ALL)} == {None}
    findspot.judge(trade, "Orsk Museum", "Orsk Museum of Art", "different")
    findspot.train(trade, model="popularity")
    assert lead_for(trade, REPEATED)["group"] == "hypotheses"


def test_kinds_rule_leads_out_and_filter_them(trade):
    links = every_lead(trade, include_linked=True)
    assert {*THINGS}.isdisjoint(end for x in links if x[1] == "sold_to" for end in x)
    of_objects = listed(trade, kind="object", top=ALL)
    assert of_objects and all({*link} & {*THINGS} for link in of_objects)
    assert not all({*link} & {*THINGS} for link in listed(trade, kind=["Object", "person"]))
    assert {"Object", "Organisation", "Person"} <= {*choices(trade)["kinds"]}
    with pytest.raises(findspot.NotFound, match="The kinds are: Object"):
        findspot.leads(trade, kind="ship")
    with pytest.raises(findspot.BadArgument, match="no group"):
        findspot.leads(trade, group="best")


def test_several_predicates_are_asked_for_at_once(trade):
    for asked in ["owned"], ["owned", "sold to"], ["sold_to", "advised"]:
        found = listed(trade, predicate=asked, top=ALL, include_linked=True)
        assert predicates_of(found) == {own.replace(" ", "_") for own in asked}


def test_no_one_is_accused_until_the_vocabulary_allows_it(trade, notices):
    links = every_lead(trade, include_linked=True)
    assert "bribed" not in predicates_of(links)
    assert not any("Ambry smugglers" in link for link in links)
    assert listed(trade, predicate="bribed") == []
    assert "would accuse someone" in notices[-1]
    set_vocabulary(trade, "[bribed]\npredict = true\n[sold_to]\npredict = true\n")
    assert listed(trade, predicate="bribed") == []
    assert "Train again" in notices[-1]
    findspot.train(trade, model="popularity")
    assert listed(trade, predicate="bribed")
    assert predicates_of(listed(trade, object="Ambry smugglers")) >= {"sold_to"}
    set_vocabulary(trade, "[owned]\npredict = false\n")
    assert predicates_of(every_lead(trade)).isdisjoint({"bribed", "owned"})
    assert listed(trade, object="Ambry smugglers") == listed(trade, predicate="owned") == []
    assert "The vocabulary bars" in notices[-1]


def test_rewiring_writes_the_hypotheses_and_nothing_else(trade):
    for vocabulary in "", "[sold_to]\npredict = false\n":
        set_vocabulary(trade, vocabulary)
        findspot.rewire(trade, top=ALL)
        written = edges(trade, "PREDICTED")
        assert written == {*listed(trade, top=ALL)} != set()
        assert written.isdisjoint({STATED, DENIED, NAMED, REPEATED, COLLECTED})
        assert "bribed" not in predicates_of(written)
        assert ("sold_to" in predicates_of(written)) == (not vocabulary)


def test_the_terminal_has_the_lists_the_filters_and_the_passages(trade):
    def as_json(*options):
        return json.loads(printed(trade, "leads", *options, "--json"))

    asked = {"kind": ["person", "object"], "predicate": ["owned", "advised"]}
    flags = [x for name, own in asked.items() for word in own for x in (f"--{name}", word)]
    assert as_json(*flags) == findspot.leads(trade, **asked) != []
    for group, words in LISTS.items():
        assert as_json("--group", group) == findspot.leads(trade, group=group) != []
        assert words.caution in " ".join(printed(trade, "leads", "--group", group).split())
    lead = lead_for(trade, STATED)
    [passage] = lead["passages"]
    shown = " ".join(printed(trade, "leads", "--group", "stated", "--evidence").split())
    assert SENTENCE in shown and passage["place"] in shown and why(lead) in shown
    printed(trade, "confirm", *STATED, "--place", passage["place"])
    assert STATED in edges(trade, "SOLD_TO")


def test_what_if_and_holes_accuse_no_one_and_no_vase_buys(trade, write, notices):
    def links(name):
        return [*map(triple, findspot.what_if(trade, name, top=ALL)["links"])]

    findspot.train(trade, model="transe")
    of_people = [link for name in ("Giulio Varro", "Otto Lenz") for link in links(name)]
    assert "sold_to" in predicates_of(of_people) and "bribed" not in predicates_of(of_people)
    assert not any("Ambry smugglers" in link for link in of_people)
    assert all({*link}.isdisjoint(THINGS) for link in of_people if link[1] == "sold_to")
    for name in THINGS:
        found = links(name)
        is_owned = any(link[1:] == ("owned", None) for link in found)
        assert found and not (is_owned and "sold_to" in predicates_of(found))
    with pytest.raises(findspot.BadArgument, match="would accuse"):
        findspot.what_if(trade, "Otto Lenz + bribed")
    set_vocabulary(trade, "[bribed]\npredict = true\n[sold_to]\npredict = false\n")
    assert "bribed" in predicates_of(links("Otto Lenz"))
    assert "sold_to" not in predicates_of(links("Otto Lenz"))

    set_vocabulary(trade, "")
    rows = [f"Anna Roke{'a' * n},member_of,Ring" for n in range(20)]
    for predicate in "arrested_in", "looted_at", "lived_in":
        rows += [f"Anna Roke{'a' * n},{predicate},Italy" for n in range(1, 20)]
    findspot.load(trade, write("ring.csv", *rows))
    assert [hole["predicate"] for hole in findspot.holes(trade)] == ["lived_in"]
    assert findspot.holes(trade, predicate="arrested in") == []
    assert "would accuse" in notices[-1]
    set_vocabulary(trade, "[arrested_in]\npredict = true\n[lived_in]\npredict = false\n")
    assert [hole["predicate"] for hole in findspot.holes(trade)] == ["arrested_in"]


def test_a_lead_has_one_score_and_one_rate_under_every_filter(trained):
    best = findspot.leads(trained, top=300)
    seen = {triple(lead): (lead["score"], lead["hit_rate"]) for lead in best}
    for lead in best[::75]:
        subject, predicate, target = link = triple(lead)
        assert (lead_for(trained, link)["score"], lead["hit_rate"]) == seen[link]
        for asked in (
            {"subject": subject},
            {"object": target},
            {"subject": subject, "predicate": predicate},
            {"predicate": predicate},
            {"subject": subject, "kind": "person", "include_linked": True},
        ):
            for other in findspot.leads(trained, top=30, **asked):
                score, rate = seen.setdefault(triple(other), (other["score"], other["hit_rate"]))
                assert (other["score"], other["hit_rate"]) == pytest.approx((score, rate), rel=0.01)
    rates = [lead["hit_rate"] for lead in best if lead["hit_rate"] is not None]
    assert len({*rates}) > 50 and min(rates[:5]) > max(rates[-5:])


def test_verdicts_reorder_the_rest_at_once_and_leave_their_rates(trained):
    def leads():
        return {triple(x): x for x in findspot.leads(trained, subject=subject, top=200)}

    # A site or an object has leads of one predicate alone.
    found = (x for x in listed(trained) if x[1] not in ("located_in", "excavated_at"))
    subject, predicate, _ = next(found)
    before = leads()
    judged, alike, *_ = (link for link in before if link[1] == predicate and link[0] == subject)
    other, reordered = next(link for link in before if link[1] != predicate), []
    for verdict, more, sign in (findspot.reject, {}, -1), (findspot.confirm, {"source": "Bill"}, 1):
        number = verdict(trained, *judged, **more)["number"]
        after = leads()
        assert sign * (after[alike]["score"] - before[alike]["score"]) > 0
        assert after[alike]["hit_rate"] == before[alike]["hit_rate"]
        assert after[other]["score"] == pytest.approx(before[other]["score"])
        assert [*after] == sorted(after, key=lambda link: -after[link]["score"])
        reordered.append([x for x in after if x in before] != [x for x in before if x in after])
        findspot.undo(trained, number)
    # Where its predicate leads the list already, only a rejection can move it.
    assert any(reordered) and leads() == before


def test_only_facts_that_join_the_two_ends_are_called_a_connection(trained):
    found = findspot.leads(trained, model="rules", top=100)
    assert any(lead["evidence"]["related"] for lead in found)
    for lead in found:
        for path in lead["evidence"]["paths"]:
            here = lead["subject"]
            for fact in path:
                [here] = {fact["subject"], fact["object"]} - {here}
            assert here == lead["object"]
        assert ("are connected" in why(lead)) == bool(lead["evidence"]["paths"])


def test_documents_help_on_a_split_and_are_scored_apart(write, tmp_path):
    people = [f"Anna Roke{letter}{other}" for letter in "abcdefghij" for other in "klmnopqr"]
    links = [(one, "advised", people[(7 * n + 3) % 80]) for n, one in enumerate(people)]
    links += [(one, "advised", people[(11 * n + 5) % 80]) for n, one in enumerate(people)]
    for name, part in ("train", links[:120]), ("valid", links[120:140]), ("test", links[140:]):
        write(f"split/{name}.tsv", *map("\t".join, part))
    texts = write("texts.txt", *(f"{' '.join(link)}. It rained.\n" for link in links[:155]))
    asked = {"split": tmp_path / "split", "model": "wording"}
    figures = findspot.evaluate(**asked, documents=texts)["models"]["wording"]
    assert (figures["stated"]["queries"], figures["unstated"]["queries"]) == (30, 10)
    assert figures["stated"]["mrr"] > 0.6 > 0.3 > figures["unstated"]["mrr"]
    with pytest.raises(findspot.FindspotError, match="no model"):
        findspot.evaluate(**asked)
    with pytest.raises(findspot.BadFile, match="no documents"):
        findspot.evaluate(**asked, documents=write("links.csv", "Ada,knows,Ben"))


def test_a_denied_link_is_no_hypothesis_under_a_misspelling(trade, write):
    findspot.load(trade, write("more.csv", "Paul Brandt,sold_to,Otto Lenzz"))
    findspot.train(trade, model="popularity")
    lead = lead_for(trade, (*DENIED[:2], "Otto Lenzz"))
    assert (lead["group"], lead["duplicate"]["right"]) == ("tidying", "Otto Lenz")


def test_a_link_read_between_a_linked_pair_is_listed_until_it_is_confirmed(trade, write):
    further = "Paul Brandt", "sold_to", "Maria Roke"
    findspot.load(trade, write("later.txt", "Paul Brandt sold a lamp to Maria Roke."))
    findspot.train(trade, model="popularity")
    assert {*listed(trade, group="stated")} == {STATED, further}
    findspot.confirm(trade, *STATED, source="Ledger")
    assert listed(trade, group="stated") == [further]
    findspot.confirm(trade, *further, source="Ledger")
    assert listed(trade, group="stated") == []


def test_a_confirmation_names_one_file(trade, write):
    files = [write(f"{year}/letter.txt", f"It rained in {year}.") for year in (1971, 1972)]
    findspot.load(trade, files)
    with pytest.raises(findspot.Ambiguous, match="1971/letter"):
        findspot.confirm(trade, *STATED, source="letter.txt")
    findspot.withdraw(trade, "1972/letter.txt")
    findspot.confirm(trade, *STATED, source="letter.txt")
    findspot.withdraw(trade, "letter.txt")
    assert STATED not in edges(trade, "SOLD_TO")


def test_a_guessed_kind_that_leaves_no_leads_is_named(trade, notices):
    assert listed(trade, subject="bronze vase", predicate="sold_to") == []
    assert any("“bronze vase” has no type, and its kind was guessed: Object" in x for x in notices)


def test_a_pair_that_is_asked_about_is_told_what_rules_its_link_out(trade, write, notices):
    def told(link):
        notices.clear()
        assert listed(trade, subject=link[0], predicate=link[1], object=link[2]) == []
        assert not any("kind was guessed" in each for each in notices)
        return " ".join(notices)

    assert f"reply.txt seems to deny a link between them: “{DENIAL}”" in told(DENIED)
    claimed, rejected = (("Anna Keller", "sold_to", x) for x in ("Dario Pell", "Maria Roke"))
    heading = "subject,predicate,object,stance"
    findspot.load(trade, write("denials.csv", heading, ",".join([*claimed, "denied"])))
    assert "denials.csv denies “Anna Keller sold_to Dario Pell”" in told(claimed)
    findspot.reject(trade, *rejected)
    assert "was rejected" in told(rejected)
    notices.clear()
    findspot.confirm(trade, *claimed, source="Ledger")
    assert any("denials.csv denies" in each for each in notices)


def test_confirming_what_a_passage_denies_gives_a_warning(trade, notices):
    findspot.confirm(trade, *DENIED[::-1], source="reply.txt")
    assert not any(DENIAL in each for each in notices)
    findspot.confirm(trade, *DENIED, source="reply.txt")
    assert any(DENIAL in each and "undo this confirmation" in each for each in notices)


def test_a_pair_is_not_padded_with_every_predicate(trained, notices):
    subject, _, target = link = listed(trained)[0]
    found = findspot.leads(trained, subject=subject, object=target)
    assert link in map(triple, found) and min(lead["score"] for lead in found) >= 0.001


def test_two_spellings_make_one_hypothesis_and_a_faint_repeat_is_for_tidying(trade, write):
    def buyers():
        return [x[2] for x in listed(trade, subject="Maria Roke", predicate="sold_to", top=ALL)]

    findspot.load(trade, write("more.csv", "Dario Pell,sold_to,Anna Kellerr"))
    findspot.train(trade, model="popularity")
    assert "Anna Keller" in buyers() and "Anna Kellerr" not in buyers()
    repeat = "Otto Lenz", "sold_to", "Anna Kellerr"
    assert listed(trade, subject="Otto Lenz", object="Anna Kellerr", group="tidying", top=1)
    assert repeat in listed(trade, group="tidying", top=ALL)
    findspot.judge(trade, "Anna Keller", "Anna Kellerr", "different")
    assert {"Anna Keller", "Anna Kellerr"} <= {*buyers()}
