"""F1 for people, organisations and places on the Science Museum's texts, by exact span and kind.

python benchmarks/names.py DATA

The gazetteer starts empty and learns only from the model, never from the gold. Texts at even places
were looked at while the rules were written; those at odd places are held out.
"""

import argparse
import json
from pathlib import Path

from transformers import pipeline

from findspot.extraction.gazetteer import Gazetteer
from findspot.extraction.mentions import names_in
from findspot.extraction.recogniser import KINDS, NameSpan, recognise
from findspot.extraction.tidying import tidied
from findspot.util.hub import NAMES_MODEL as MODEL


def bare(texts, strategy):
    return [
        [NameSpan(hit["start"], hit["end"], KINDS.get(hit["entity_group"])) for hit in hits]
        for hits in pipeline("token-classification", MODEL, aggregation_strategy=strategy)(texts)
    ]


def f1(found, gold):
    return 2 * len(found & gold) / (len(found) + len(gold))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, help="a file for the model's answers")
    options = parser.parse_args()
    tasks = json.loads((options.data / "ner/science-museum.json").read_text("utf-8"))
    texts = [task["data"]["text"] for task in tasks]
    gold = {
        (n, span["start"], span["end"], KINDS[span["labels"][0]])
        for n, task in enumerate(tasks)
        for span in (result["value"] for result in task["completions"][0]["result"])
        if span["labels"][0] in KINDS
    }
    ways = {
        "bare model, by word pieces": bare(texts, "simple"),
        "bare model, by words": bare(texts, "first"),
        "without the gazetteer": [*map(tidied, texts, recognise(texts, MODEL, options.cache))],
        "with the gazetteer": names_in(texts, Gazetteer(), MODEL, options.cache),
    }
    parts = {
        "all": lambda span: True,
        "held out": lambda span: span[0] % 2,
        **{kind: lambda span, kind=kind: span[3] == kind for kind in sorted({*KINDS.values()})},
    }
    for way, names in ways.items():
        found = {(n, *name[:3]) for n, own in enumerate(names) for name in own if name.kind}
        scores = (
            f"{part} {f1({*filter(test, found)}, {*filter(test, gold)}):.3f}"
            for part, test in parts.items()
        )
        print(f"{way}: {', '.join(scores)}")


if __name__ == "__main__":
    main()
