"""The results that a report prints, redacted. Each is built anew, field by field."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NotRequired

import findspot
from findspot.api.entities import Companion, Dossier
from findspot.api.lead_rows import EvidenceRow, LeadPassage, LeadRow
from findspot.api.paths import Connection
from findspot.api.provenance import Provenance, ProvenanceQuestion
from findspot.api.sources import SourceRow
from findspot.api.totals import Sum, Total
from findspot.case.chains import UNREAD, AccountRow, ChainLink, CitedClause, quoted
from findspot.case.citations import (
    CitedFact,
    ClaimRow,
    NamedTriple,
    WaitingClaim,
    is_contested,
    reading_order,
)
from findspot.case.redaction.redactor import Dropped, Redactor
from findspot.record.diagram import Diagram, Node
from findspot.util.results import Results


class _Ends(NamedTriple):
    """A link's predicate and its two entities, with any numbers that they have."""

    subject_key: str
    object_key: str
    subject_number: NotRequired[str]
    object_number: NotRequired[str]


def dossier(redactor: Redactor, own: Dossier) -> Dossier:
    key = own["key"]
    redactor.dropped[Dropped.ALIAS] += len(own["aliases"])
    redactor.dropped[Dropped.PICTURE] += len(own["pictures"])
    redactor.dropped[Dropped.TEXT] += len(own["mentions"])
    values = [(old, _value(redactor, key, old)) for old in own["values"]]
    links = [*own["facts"], *own["denied"]]
    stated, denied = (_facts(redactor, own[part]) for part in ("facts", "denied"))
    clashes = (
        [new for old, new in values if new and old in claims]
        for claims in own["contradictions"]
        if all(claims != link["claims"] for link in links)
    )
    companions = (
        Companion(name=name, key=new, sentences=other["sentences"])
        for other in own["mentioned_with"]
        for new, name in [redactor.mention(other["key"])]
    )
    return Dossier(
        name=redactor.name(key),
        key=redactor.mention(key).key,
        number=redactor.number(key, own["number"]),
        placeholder=own["placeholder"],
        types=[*map(redactor.term, own["types"])],
        aliases=[],
        values=[new for _, new in values if new],
        pictures=[],
        facts=stated,
        denied=denied,
        contradictions=[*(x["claims"] for x in stated if is_contested(x)), *filter(None, clashes)],
        chain=[_link(redactor, link) for link in own["chain"]],
        accounts=_accounts(redactor, own["accounts"]),
        statement=redactor.clause(own["statement"], _holders(own["chain"])),
        authorities=[],
        mentions=[],
        mentioned_with=sorted(companions, key=lambda other: (-other["sentences"], other["name"])),
    )


def connection(redactor: Redactor, own: Connection) -> Connection:
    return Connection(
        start=redactor.mention(own.start.key),
        end=redactor.mention(own.end.key),
        limits=[*map(redactor.sentence, own.limits)],
        paths=Results([_facts(redactor, step) for step in path] for path in own.paths),
        reason=own.reason and redactor.sentence(own.reason),
        notices=[*map(redactor.sentence, own.notices)],
    )


def lead(redactor: Redactor, own: LeadRow) -> LeadRow:
    redactor.dropped[Dropped.PICTURE] += len(own["evidence"]["pictures"])
    paths = [[fact(redactor, step) for step in path] for path in own["evidence"]["paths"]]
    return LeadRow(
        **_ends(redactor, own),
        predicted=own["predicted"],
        model=own["model"],
        score=own["score"],
        hit_rate=own["hit_rate"],
        group=own["group"],
        passages=[
            LeadPassage(
                source=redactor.source(passage["source"]),
                locator=redactor.locator(passage["locator"]),
                quote=redactor.quote(passage["quote"]) or "",
                place="",
            )
            for passage in own["passages"]
        ],
        was_read=own["was_read"],
        evidence=EvidenceRow(
            rules=[], paths=paths, related=[], pictures=[], shares=own["evidence"]["shares"]
        ),
        giveaway=own["giveaway"] and redactor.sentence(own["giveaway"]),
        duplicate=None,
        notes=[*filter(None, map(redactor.note, own["notes"]))],
    )


def provenance(redactor: Redactor, own: Provenance) -> Provenance:
    (key, name), number = redactor.mention(own["key"]), redactor.number(own["key"], own["number"])
    questions = [
        ProvenanceQuestion(
            object=name,
            key=key,
            number=number,
            priority=row["priority"],
            urgency=row["urgency"],
            kind=row["kind"],
            question=redactor.sentence(row["question"]),
            clause=redactor.clause(row["clause"], _holders(own["chain"])),
            source=redactor.source(row["source"]),
            locator=redactor.locator(row["locator"]),
            researched=row["researched"],
            note=redactor.note(row["note"]),
            new=row["new"],
        )
        for row in own["questions"]
    ]
    return Provenance(
        object=name,
        key=key,
        number=number,
        made=redactor.text(own["made"]),
        periods=own["periods"],
        chain=[_link(redactor, link) for link in own["chain"]],
        accounts=_accounts(redactor, own["accounts"]),
        statement=redactor.clause(own["statement"], _holders(own["chain"])) or "",
        priority=own["priority"],
        questions=questions,
        researched=None,
        corrections=[],
        clauses=[],
    )


def total(redactor: Redactor, own: Total) -> Total:
    key, party = redactor.mention(own["key"]) if own["key"] else (None, None)
    return Total(
        party=party,
        key=key,
        role=own["role"],
        predicate=own["predicate"] and redactor.term(own["predicate"]),
        period=own["period"],
        year=own["year"],
        **summed(redactor, own),
    )


def summed(redactor: Redactor, own: Sum) -> Sum:
    price, currency = (x and redactor.term(x) for x in (own["price"], own["currency"]))
    return Sum(price=price, currency=currency, count=own["count"], sum=own["sum"])


def central(redactor: Redactor, own: "findspot.Central") -> "findspot.Central":
    key, name = redactor.mention(own["key"])
    return findspot.Central(
        entity=name,
        key=key,
        number=redactor.number(own["key"], own["number"]),
        betweenness=own["betweenness"],
        error=own["error"],
        rank=own["rank"],
        neighbours=own["neighbours"],
        period=own["period"],
        year=own["year"],
    )


def diagram(redactor: Redactor, own: Diagram) -> Diagram:
    ids = {id: redactor.id(id) for id in own.nodes}
    redactor.dropped[Dropped.PICTURE] += sum(bool(node.picture) for node in own.nodes.values())
    edges = (
        edge._replace(
            subject=ids[edge.subject],
            predicate=redactor.term(edge.predicate),
            object=ids[edge.object],
            mark=redactor.certainty(edge.mark) or "",
        )
        for edge in own.edges
    )
    nodes = {ids[id]: _node(redactor, node) for id, node in own.nodes.items()}
    origin = ids.get(own.origin or "")
    return replace(own, nodes=dict(sorted(nodes.items())), edges=sorted(edges), origin=origin)


def sources(redactor: Redactor, rows: Sequence[SourceRow]) -> list[SourceRow]:
    found = (
        SourceRow(id="", title=redactor.source(x["title"]), claims=x["claims"], sha256="", paths=[])
        for x in rows
    )
    return sorted(found, key=lambda row: row["title"])


def fact(redactor: Redactor, own: CitedFact) -> CitedFact:
    keys = own["subject_key"], own["object_key"]
    return CitedFact(
        **_ends(redactor, own),
        stance=own["stance"],
        undirected=own["undirected"],
        claims=sorted((_linking(redactor, keys, x) for x in own["claims"]), key=reading_order),
        support=[_waiting(redactor, keys, claim) for claim in own.get("support", ())],
        against=[_waiting(redactor, keys, claim) for claim in own.get("against", ())],
    )


def _ends(redactor: Redactor, own: CitedFact | LeadRow) -> _Ends:
    subject, target = redactor.mention(own["subject_key"]), redactor.mention(own["object_key"])
    found = _Ends(
        subject=subject.name,
        predicate=redactor.term(own["predicate"]),
        object=target.name,
        subject_key=subject.key,
        object_key=target.key,
    )
    if number := redactor.number(own["subject_key"], own.get("subject_number")):
        found["subject_number"] = number
    if number := redactor.number(own["object_key"], own.get("object_number")):
        found["object_number"] = number
    return found


def _facts(redactor: Redactor, facts: Iterable[CitedFact]) -> list[CitedFact]:
    """Return the facts in a new order, as that of the real names would narrow them down."""
    found = (fact(redactor, own) for own in facts)
    return sorted(found, key=lambda own: (own["predicate"], own["subject"], own["object"]))


def _linking(redactor: Redactor, keys: tuple[str, str], own: ClaimRow) -> ClaimRow:
    """Return a claim of a fact. With an inverse predicate, it has the two ends the other way."""
    first = redactor.roster.named.get(keys[0])
    is_turned = first and own["subject"] not in first.names and own["object"] in first.names
    subject, target = map(redactor.name, keys[::-1] if is_turned else keys)
    return _claim(redactor, own, subject, target)


def _waiting(redactor: Redactor, keys: tuple[str, str], own: WaitingClaim) -> WaitingClaim:
    claim = _linking(redactor, keys, own)
    return WaitingClaim(**claim, id=redactor.id(own["id"]), confidence=own["confidence"])


def _value(redactor: Redactor, key: str, own: ClaimRow) -> ClaimRow | None:
    given = "" if own["object"] is None else own["object"]
    value = redactor.value(key, own["predicate"], given, is_of_event=False)
    return None if value is None else _claim(redactor, own, redactor.name(key), value)


def _claim(redactor: Redactor, own: ClaimRow, subject: str, target: str | float) -> ClaimRow:
    return ClaimRow(
        subject=subject,
        predicate=redactor.term(own["predicate"]),
        object=target,
        is_value=own["is_value"],
        stance=own["stance"],
        attributed_to=redactor.speaker(own["attributed_to"]),
        certainty=redactor.certainty(own["certainty"]),
        when=own["when"] and redactor.date(own["when"], own["earliest"], own["latest"]),
        earliest=own["earliest"],
        latest=own["latest"],
        quote=redactor.quote(own["quote"], own["method"]),
        citation=redactor.work(own["citation"]),
        source=redactor.source(own["source"]),
        locator=redactor.locator(own["locator"]),
        place=None,
        place_is_guess=False,
        method=redactor.term(own["method"]),
        unread=own["unread"],
    )


def _link(redactor: Redactor, own: ChainLink) -> ChainLink:
    def masked(words: str | None) -> str | None:
        return words and redactor.sentence(words)

    def clause(words: str) -> str | None:
        # An unread link has no holder to go by, but only its words.
        return masked(words) if own["kind"] == UNREAD else redactor.clause(words, _holders([own]))

    key = own["key"]
    cited = [
        CitedClause(
            source=redactor.source(each["source"]),
            locator=redactor.locator(each["locator"]),
            clause=clause(each["clause"]) or "",
        )
        for each in own["citations"]
    ]
    evidence = [quoted(x["clause"], x["source"], x["locator"]) for x in cited]
    return ChainLink(
        kind=own["kind"],
        holder=redactor.name(key) if key else masked(own["holder"]),
        key=key and redactor.mention(key).key,
        type=own["type"],
        dealer=own["dealer"],
        joint=own["joint"],
        method=own["method"],
        parted_by=own["parted_by"],
        when=masked(own["when"]),
        acquired=masked(own["acquired"]),
        until=masked(own["until"]),
        start=own["start"],
        end=own["end"],
        place=redactor.text(own["place"]),
        certainty=redactor.certainty(own["certainty"]),
        disputed=own["disputed"],
        unread=own["unread"],
        corrected=own["corrected"],
        evidence=[*evidence, *filter(None, map(redactor.note, own["evidence"][len(cited) :]))],
        citations=cited,
        question=masked(own["question"]),
    )


def _holders(chain: Iterable[ChainLink]) -> list[tuple[str, str]]:
    return [(link["key"], link["holder"]) for link in chain if link["key"] and link["holder"]]


def _accounts(redactor: Redactor, accounts: Sequence[AccountRow]) -> list[AccountRow]:
    return [
        AccountRow(
            source=redactor.source(own["source"]),
            locator=own["locator"] and redactor.locator(own["locator"]),
            chain=[_link(redactor, link) for link in own["chain"]],
        )
        for own in accounts
    ]


def _node(redactor: Redactor, own: Node) -> Node:
    key, name = redactor.mention(own.key) if own.key else ("", "")
    return own._replace(key=key, name=name, type=redactor.term(own.type), picture=None)
