"""The offline reader on relations that people labelled, with the names given.

python benchmarks/relation_sets.py DATA conll04_test.json [--model NAME] [--cache FILE]
python benchmarks/relation_sets.py DATA dev_revised.json

Nothing is trained on either set. The predicates are written as a user would write them, and each
step of the cascade is also scored without the others.
"""

import argparse
import json
import re
from itertools import permutations
from pathlib import Path

from findspot.extraction.known import KnownEntities
from findspot.extraction.mentions import LinkedName
from findspot.extraction.offline.candidates import candidates
from findspot.extraction.offline.entailment import entailment
from findspot.extraction.offline.predicates import predicates_from
from findspot.extraction.offline.reader import CaseKnowledge, claim_of, entailments, read
from findspot.extraction.sentences import around, sentences
from findspot.record.documents import Document
from findspot.record.keys import Mention
from findspot.record.merges import Merges
from findspot.record.source import Source
from findspot.util.hub import RELATIONS_MODEL

KINDS = {"Peop": "Person", "Org": "Organisation", "Loc": "Place"}
KINDS |= {"PER": "Person", "ORG": "Organisation", "LOC": "Place"}
CONLL04 = {
    "Work_For": ("worked for", "a person worked for a body"),
    "OrgBased_In": ("based in", "a body was based in a place"),
    "Live_In": ("lived in", "a person lived in a place"),
    "Located_In": ("located in", "a place lies in another place"),
    "Kill": ("killed", "a person killed another person"),
}
FAMILY = "related to", "two people are of one family"
DOCRED = {
    "P127": ("owned by", "a body or a place was owned by someone"),
    "P108": CONLL04["Work_For"],
    **dict.fromkeys(("P22", "P25", "P26", "P40", "P3373"), FAMILY),
}


def document(number, words, spans):
    """Join the words as they were printed. A span is (first word, last word, kind, entity)."""
    text, places = "", []
    for word in words:
        word = {"-LRB-": "(", "-RRB-": ")"}.get(word, word)
        text += "" if not text or text[-1] == "(" or re.fullmatch(r"[,.;:)?]|'s|n't", word) else " "
        places.append((len(text), len(text := text + word)))
    names = [
        LinkedName(start, end, KINDS.get(kind), Mention(f"{number}:{id}", text[start:end]), True)
        for first, last, kind, id in sorted(spans)
        for start, end in [(places[first][0], places[last][1])]
    ]
    return Document(Mention(str(number), ""), text, Source("", "", "")), names


def conll04(number, row):
    firsts = [place for place, tag in enumerate(row["tags"]) if tag[0] in "BU"]
    lasts = [place for place, tag in enumerate(row["tags"]) if tag[0] in "LU"]
    ends = enumerate(zip(firsts, lasts, strict=True))
    spans = [(first, last, row["tags"][first][2:], id) for id, (first, last) in ends]
    gold = [(own["head"], own["type"], own["tail"]) for own in row["relations"]]
    return document(number, row["tokens"], spans), gold


def docred(number, row):
    starts = [sum(map(len, row["sents"][:place])) for place in range(len(row["sents"]))]
    spans = {
        (start + own["pos"][0], start + own["pos"][1] - 1, own["type"], id)
        for id, mentions in enumerate(row["vertexSet"])
        for own in mentions
        if own["type"] not in ("TIME", "NUM")
        for start in [starts[own["sent_id"]]]
    }
    gold = [(own["h"], own["r"], own["t"]) for own in row["labels"]]
    return document(number, [word for words in row["sents"] for word in words], spans), gold


def triple(subject, predicate, target):
    ends = sorted((subject, target)) if predicate == FAMILY[0] else (subject, target)
    return ends[0], predicate, ends[1]


def triples(claims):
    return {
        triple(c.subject.key, c.predicate, c.object.key) for c in claims if c.stance != "denied"
    }


def plain_entailment(texts, predicates, model, cache):
    """Every pair of fitting names in a sentence, with one wording."""
    asked = {
        (one.entity.key, own.name, other.entity.key, one.start, other.start): (
            text.words(*span),
            own.wordings[0].format(subject=one.entity.name, object=other.entity.name),
        )
        for text, names in texts
        for spans in [sentences(text.text)]
        for one, other in permutations(names, 2)
        if (span := around(spans, one.start, one.end)) == around(spans, other.start, other.end)
        for own in predicates
        if one.kind in own.subject
        and other.kind in own.object
        and one.entity.key != other.entity.key
    }
    answers = entailment([*asked.values()], model, cache)
    return {triple(*key[:3]) for key, p in zip(asked, answers, strict=True) if p > 0.5}, len(asked)


def figures(found, gold):
    hits = len(found & gold)
    f1 = 2 * hits / (len(found) + len(gold))
    return f"P {hits / (len(found) or 1):.2f} R {hits / len(gold):.2f} F1 {f1:.3f} of {len(gold)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("file")
    parser.add_argument("--model", default=RELATIONS_MODEL)
    parser.add_argument("--cache", type=Path, help="a file for the model's answers")
    parser.add_argument("--no-baseline", action="store_true", help="it is the slowest part")
    asked = parser.parse_args()
    rows = json.loads((asked.data / "relations" / asked.file).read_text("utf-8"))
    parse, meant = (docred, DOCRED) if "vertexSet" in rows[0] else (conll04, CONLL04)
    texts, labels = zip(*(parse(number, row) for number, row in enumerate(rows)), strict=True)
    gold = {
        triple(f"{number}:{head}", meant[kind][0], f"{number}:{tail}")
        for number, own in enumerate(labels)
        for head, kind, tail in own
        if kind in meant
    }
    meanings = dict(meant.values())
    predicates = predicates_from("\n".join(f'"{a}" = "{b}"' for a, b in meanings.items()))
    known = KnownEntities({}, Merges())
    found = [own for text, names in texts for own in candidates(text, names, predicates, known)]
    ours = triples(claim for _, claim in read(found, asked.model, asked.cache, CaseKnowledge()))
    print("The cascade:", figures(ours, gold))
    for name in meanings:
        print(f"  {name}:", figures(*({x for x in part if x[1] == name} for part in (ours, gold))))
    print("The grammar alone:", figures(triples(map(claim_of, found)), gold))
    if not asked.no_baseline:
        answers = zip(found, entailments(found, asked.model, asked.cache), strict=True)
        entailed = triples(claim_of(own) for own, p in answers if p > 0.5)
        print("The grammar, and then entailment:", figures(entailed, gold))
        plain, hypotheses = plain_entailment(texts, predicates, asked.model, asked.cache)
        print("Entailment alone:", figures(plain, gold), f"from {hypotheses:,} hypotheses")


if __name__ == "__main__":
    main()
