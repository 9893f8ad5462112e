"""How long reviewing takes when many claims wait.

python benchmarks/review.py [CLAIMS]

The documents are invented, and their claims are stored with random confidences, as a reader would
store them. A few names are in thousands of claims, and many links are read again and again.
"""

import csv
import sys
from random import Random
from statistics import median

from common import scratch_case, timed

import findspot
from findspot.case.sources import store
from findspot.record.claim import BY_MODEL, OFFLINE_READER, Claim
from findspot.record.keys import Mention
from findspot.record.source import Reading
from findspot.util.notices import held_back

PER_DOCUMENT, NAMES, ROUNDS, SAMPLE = 20, 3000, 9, 300
PREDICATES = "sold to", "owned", "bought", "worked for", "looted", "donated to", "consigned to"


def fill(case, claims):
    chance, file = Random(0), case.folder / "reports.csv"

    def name(kind):
        return f"{kind} {int(chance.paretovariate(0.35)) % NAMES}"

    def sentence():
        return f"{name('Person')}, {chance.choice(PREDICATES)}, {name('Firm')}"

    with file.open("w", newline="") as out:
        texts = (
            "\n".join(sentence() for _ in range(PER_DOCUMENT))
            for _ in range(claims // PER_DOCUMENT)
        )
        csv.writer(out).writerows(
            [("title", "text"), *((f"Report {n}", x) for n, x in enumerate(texts))]
        )
    findspot.load(case, file)
    found = []
    for document in case.record().documents.values():
        start = 0
        for line in document.text.split("\n"):
            subject, predicate, target = line.split(", ")
            claim = Claim(
                Mention.named(subject),
                predicate,
                Mention.named(target),
                quote=line,
                event=document.event_at(start),
                method=BY_MODEL + OFFLINE_READER,
                needs_review=True,
                confidence=chance.random(),
            )
            found.append(document.cite(claim, start, start + len(line)))
            start += len(line) + 1
    store(case, [Reading.extracted(document.source, OFFLINE_READER, found)])


def main(claims=20_000):
    with scratch_case() as case, held_back():
        fill(case, int(claims))
        print(findspot.queue_sizes(case))
        listing, accepting = [], []
        best = findspot.unreviewed(case, top=1)
        for _ in range(ROUNDS):
            accepting.append(timed(findspot.review, case, "accept", best[0]["id"])[1])
            best, seconds = timed(findspot.unreviewed, case, top=50)
            listing.append(seconds)
        print(f"accept one: {median(accepting):.2f} s; list 50 after it: {median(listing):.2f} s")
        drawn, seconds = timed(findspot.sample, case, SAMPLE)
        print(f"draw {len(drawn)}: {seconds:.1f} s")
        findspot.review(case, "accept", [claim["id"] for claim in drawn])
        rest, seconds = timed(findspot.accept_above, case, 0.8)
        print(f"accept the other {len(rest['ids']):,}: {seconds:.1f} s")
        print(f"undo that: {timed(findspot.undo, case)[1]:.1f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
