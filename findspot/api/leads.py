"""Leads with their evidence, doubts about known facts, and the rules behind both."""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from typing import TypedDict

import numpy as np

from findspot.api.lead_rows import LeadRow, RuleRow, citations_of, lead_rows, rule_row
from findspot.case import denials
from findspot.case.case import Case
from findspot.case.citations import CitedFact
from findspot.case.lookup import find_predicate, key_in_view
from findspot.case.names import predicate_named
from findspot.case.predictor import LeadPredictor
from findspot.case.scopes import bounds, say_left_out
from findspot.cypher.names import VECTOR_PROPERTIES
from findspot.cypher.vectors import gds_scorer
from findspot.errors import BadArgument, NoModels, NotFound
from findspot.prediction.lead import Group, Lead, LeadFilter
from findspot.prediction.names import GRAPHSAGE
from findspot.record.accusations import may_predict, why_barred
from findspot.record.claim import Stance
from findspot.record.dates import TypedDate
from findspot.record.graph import Graph
from findspot.record.keys import fold
from findspot.record.kinds import EITHER, ORGANISATION, PERSON
from findspot.util.notices import checked_top, cut, cuts_held_back, notify
from findspot.util.results import Results, Strings, listed

ENGINES = ("python", "gds")
MAY_BE_STATED = 'Your documents may state links that the graph lacks. `group="stated"` lists them.'
LINKED = "A claim already joins the two. `include_linked=True` gives further links between them."
NOT_LEARNT = "The models did not learn that name, so they have no leads for it."
NOT_YET = "That name is newer than the training. Ask `findspot.leads` about it, or train again."
NEWCOMER = "That name is newer than the training. GraphSAGE alone answers, with no hit rate."
FAINT = "Links between the two that score under 0.001 are left out. Name a predicate to see one."
LEAST_PAIR_SCORE = 0.001


class DoubtRow(CitedFact):
    """A recorded fact that the models did not expect."""

    score: float
    """How plausible they found it, from 0 to 1."""


class Choices(TypedDict):
    """What leads can be asked about."""

    models: list[str]
    predicates: list[str]
    kinds: list[str]
    has_documents: bool


def leads(
    case: Case,
    *,
    top: int = 20,
    model: str | None = None,
    subject: str | None = None,
    predicate: Strings | None = None,
    object: str | None = None,
    kind: Strings = (),
    group: str | None = None,
    include_linked: bool = False,
    at: TypedDate | None = None,
    engine: str = "python",
) -> Results[LeadRow]:
    """Return the links that are probably missing from the record, best first.

    None of them is a fact. `find_leads` is another name for this call.

    Args:
        top: How many to return.
        model: The model to ask. By default it is `combined`, or the one that was trained alone.
        subject: Only leads from the entity with this name or key.
        predicate: Only leads with this predicate, or with one of these.
        object: Only leads to the entity with this name or key.
        kind: Only leads with an end of this kind, such as `"person"`, or of one of these.
        group: `"stated"` gives the links that your documents may state, and `"tidying"` those that
            a like name or a collection gives away. The rest are the `"hypotheses"`. By default
            you get those, or all three if you name both ends.
        include_linked: Whether to suggest new links between two that a claim already joins.
        at: The date to ask about, such as `"1970"`.
        engine: `"gds"` has Neo4j score the `transe` or `distmult` vectors that it holds.

    Returns:
        The leads, each with its hit rate and the recorded facts that point to it.

    Raises:
        NoModels: The case has not been trained.
        NotFound: There is no such entity, predicate or model.

    Example:
        >>> findspot.leads(case, subject="Mara Quill", top=5).to_frame()
    """
    top, model = checked_top(top), model or case.models.last().best
    _prepare_engine(case, engine, model)
    groups = _groups(group, is_pair=bool(subject and object))
    with case.reading() as reader:
        predictor = LeadPredictor(case, reader)
        say_left_out(predictor.graph)
        question = partial(_filter, case, predictor, subject, listed(predicate or ()), object)
        if (wanted := question()) is None and not at and predictor.can_catch_up(model):
            predictor.catch_up(case)
            if (wanted := question()) is not None:
                model = GRAPHSAGE
                notify(NEWCOMER)
        if wanted is None:
            notify(NOT_LEARNT)
            return Results()
        wanted = wanted._replace(
            include_linked=include_linked,
            at=bounds(at)[0] if at else None,
            groups=groups,
            kinds=_kinds(predictor.graph, listed(kind)),
        )
        by_gds = gds_scorer(reader.database, model, predictor.graph) if engine == "gds" else None
        with by_gds or nullcontext() as scorer:
            found = cut(predictor.leads(top + 1, model, wanted, scorer), top, "leads", whole=False)
        if subject and object and not (found or include_linked):
            linked = wanted._replace(include_linked=True)
            if predictor.leads(1, model, linked, explained=False):
                notify(LINKED)
        is_settled = _say_settled(predictor, wanted)
        if not (found or is_settled):
            _say_guessed_kinds(predictor.graph, wanted)
        if subject and object and not predicate:
            found = _without_faint(found)
        if not group and Group.STATED not in groups and predictor.graph.corpus.documents:
            stated = wanted._replace(groups=(Group.STATED,))
            if predictor.leads(1, model, stated, explained=False):
                notify(MAY_BE_STATED)
        return lead_rows(predictor, found, model)


find_leads = leads


def leads_about(case: Case, key: str, top: int = 10) -> Results[LeadRow]:
    """Return the best leads from or to an entity: none, if the models do not know it."""
    with case.reading() as reader:
        # Answering for a newcomer takes the whole record, which a dossier must not wait for.
        if (predictor := LeadPredictor(case, reader)).place_of(key) is None:
            notify(NOT_YET if predictor.is_stale else NOT_LEARNT)
            return Results()
    with cuts_held_back():
        ask = partial(leads, case, top=top + 1, group="hypotheses")
        found = ask(subject=key) + ask(object=key)
    return cut(sorted(found, key=lambda lead: -lead["score"]), top, "leads", whole=False)


def doubts(case: Case, *, top: int = 20) -> Results[DoubtRow]:
    """Return the recorded facts that the models found least plausible while those were hidden.

    A doubt is a reason to check a source. It does not show that the fact is false.

    Args:
        top: How many to return.

    Returns:
        The facts with their claims, the least plausible first.

    Raises:
        NoModels: The case has not been trained.

    Example:
        >>> findspot.doubts(case, top=5)
    """
    with case.reading() as reader:
        predictor = LeadPredictor(case, reader)
        found = cut(predictor.trained.doubts(checked_top(top) + 1), top, "doubts", whole=False)
        citations = citations_of(predictor, [doubt.triple for doubt in found])
    rows = [DoubtRow(**citations.cite(predictor.graph, d.triple), score=d.score) for d in found]
    return Results(row for row in rows if row["stance"] != Stance.DENIED)


def rules(case: Case, *, top: int = 50) -> Results[RuleRow]:
    """Return the patterns that training found in the graph, such as who tends to sell to whom.

    Args:
        top: How many to return.

    Returns:
        The rules in words, the most confident first.

    Raises:
        NoModels: The case has not been trained.

    Example:
        >>> findspot.rules(case, top=5)
    """
    with case.reading() as reader:
        found = cut(LeadPredictor(case, reader).trained.rules(), top, "rules")
    return Results(map(rule_row, found))


def choices(case: Case) -> Choices:
    """Return the models and predicates that leads can be asked about."""
    trained = case.models.load(case.models.last())
    graph = trained.graph
    return Choices(
        models=[*trained.models],
        predicates=[*graph.predicates],
        kinds=_kinds_in(graph),
        has_documents=bool(graph.corpus.documents),
    )


def _groups(group: str | None, *, is_pair: bool) -> tuple[Group, ...]:
    if not group:
        return tuple(Group) if is_pair else (Group.HYPOTHESES,)
    if str(group).upper() not in Group.__members__:
        raise BadArgument(f"There is no group “{group}”. Choose hypotheses, stated or tidying.")
    return (Group[group.upper()],)


def _kinds_in(graph: Graph) -> list[str]:
    kinds = {*graph.kinds}
    return sorted((kinds | {PERSON, ORGANISATION} if EITHER in kinds else kinds) - {"", EITHER})


def _kinds(graph: Graph, typed: Sequence[str]) -> tuple[str, ...]:
    """Return the kinds that some words mean. A type such as "painting" means its kind."""
    meant = {fold(own): kind for own, kind in zip(graph.types, graph.kinds, strict=False) if own}
    meant |= {fold(kind): kind for kind in _kinds_in(graph)} | {"organization": ORGANISATION}
    for word in typed:
        if fold(word) not in meant:
            known = ", ".join(_kinds_in(graph)) or "none"
            raise NotFound(f"No entity is of the kind “{word}”. The kinds are: {known}.")
    return tuple(meant[fold(word)] for word in typed)


def _prepare_engine(case: Case, engine: str, model: str) -> None:
    if engine not in ENGINES:
        raise BadArgument(f"There is no engine called “{engine}”. Choose python or gds.")
    if engine == "gds":
        if model not in VECTOR_PROPERTIES:
            raise BadArgument(
                f"GDS can score only {' and '.join(VECTOR_PROPERTIES)}, not “{model}”."
            )
        if model not in case.models.last().report["models"]:
            raise NoModels(f"The last training left out {model}. Train again with it.")
        with case.writing() as writer:
            case.models.publish(writer.database)


def _filter(
    case: Case, predictor: LeadPredictor, one: str | None, typed: Sequence[str], other: str | None
) -> LeadFilter | None:
    """Return what is asked for, or None if the case has a name that the models lack.

    Names mean what they do now, whatever was merged or parted since the training.
    """
    graph, reader, vocabulary = predictor.graph, predictor.reader, predictor.rules.vocabulary
    ends: list[int | None] = []
    for name in one, other:
        end = predictor.place_of(key_in_view(case, reader, name, predictor.scope)) if name else None
        if name and end is None:
            return None
        if end is not None and graph.placeholder[end]:
            notify(f"“{graph.names[end]}” names no one in particular, so it has no leads.")
        ends.append(end)
    if len(turns := {vocabulary.sense(own).inverted for own in typed}) > 1 and (one or other):
        raise BadArgument("One of those predicates is another's inverse. Ask about it by itself.")
    if any(turns):
        ends.reverse()
    predicates = []
    for predicate in typed:
        try:
            predicates.append(predicate_named(graph, predicate, vocabulary))
        except NotFound:
            find_predicate(reader, predicate)
    for own in predicates:
        _say_if_barred(graph, own, vocabulary.predicts(graph.predicates[own]))
    return (
        None if typed and not predicates else LeadFilter(ends[0], (*predicates,) or None, ends[1])
    )


def _without_faint(found: Results[Lead]) -> Results[Lead]:
    """Return a pair's leads without those that are there only because every predicate was tried."""
    kept = Results(x for x in found if x.score >= LEAST_PAIR_SCORE or x.group is Group.STATED)
    if len(kept) < len(found):
        notify(FAINT)
    return kept


def _say_settled(predictor: LeadPredictor, wanted: LeadFilter) -> bool:
    """Say what denies or rejects a link between the two named ends, and return whether any does."""
    if wanted.subject is None or wanted.object is None:
        return False
    graph, rules = predictor.graph, predictor.rules
    asked = range(len(graph.predicates)) if wanted.predicate is None else np.r_[wanted.predicate]
    one, other = graph.keys[wanted.subject], graph.keys[wanted.object]
    links = {
        rules.triple(one, graph.predicates[x], other, undirected=graph.symmetric[x]): x
        for x in asked
    }
    said = [*denials.by_claims(predictor.reader, links), *denials.by_passages(predictor, links)]
    said += [
        f"“{graph.predicates[x]}” was rejected for these two. `findspot.verdicts` says by whom."
        for link, x in links.items()
        if link.id in rules.rejected
    ]
    for sentence in said:
        notify(sentence)
    return bool(said)


def _say_guessed_kinds(graph: Graph, wanted: LeadFilter) -> None:
    """Name each guess at an end's kind, since a wrong one rules out the right leads."""
    for end in (wanted.subject, wanted.object):
        if end is not None and graph.kinds and graph.kinds[end] and not graph.types[end]:
            kind = "Person or Organisation" if graph.kinds[end] == EITHER else graph.kinds[end]
            notify(
                f"“{graph.names[end]}” has no type, and its kind was guessed: {kind}. Only links "
                "that fit that are suggested. If it is wrong, load a type and train again."
            )


def _say_if_barred(graph: Graph, predicate: int, said: bool | None) -> None:
    name = graph.predicates[predicate]
    if not may_predict(name, said):
        notify(why_barred(name, said))
    elif not may_predict(name, graph.predicted[predicate] if graph.predicted else None):
        notify(f"“{name}” was barred when the models were trained. Train again to have its leads.")
