"""How often a search finds a sentence by other words. Queries and sentences are model-written.

Each sentence of paraphrases.csv stands in a letter of its own, among nine about other things.

    python benchmarks/paraphrases.py
"""

import csv
import random
import tempfile
from pathlib import Path

from common import scratch_case

import findspot
from findspot.util.notices import held_back

CHAT = [
    "Thank you for your letter of the ninth.",
    "The weather here has been wet all month.",
    "The spring catalogue goes to the printer on Monday.",
    "Marta sends her regards to you and the children.",
    "We have moved the library to the second floor.",
    "The new lighting in the gallery is a great success.",
    "I shall be in Zurich from the third to the sixth.",
    "The frames that you ordered are ready.",
    "Our lease runs until the end of next year.",
    "The lecture on Attic painters was well attended.",
    "Please send two more copies of the photographs.",
    "The train was late again.",
    "We had lunch with the director and his wife.",
    "The roses in the garden are doing well.",
    "I enclose the list of books that you asked for.",
    "The committee meets again in October.",
    "My nephew starts at the university this autumn.",
    "The plinths have been painted grey.",
    "Let me know which hotel you prefer.",
    "The exhibition closes at five on Saturdays.",
]


def main():
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        rows, draw = [*csv.DictReader(file)], random.Random(0)
    with scratch_case() as case, tempfile.TemporaryDirectory() as folder, held_back():
        for number, row in enumerate(rows):
            letter = draw.sample(CHAT, 9)
            letter.insert(draw.randrange(10), row["sentence"])
            Path(folder, f"{number}.txt").write_text(" ".join(letter), "utf-8")
        findspot.load(case, folder)
        found = [findspot.search(case, row["query"]) for row in rows]
    for top in 1, 3, 10:
        right = sum(
            any(row["sentence"] in hit["quote"] for hit in hits[:top])
            for row, hits in zip(rows, found, strict=True)
        )
        print(f"Among the first {top}: {right} of {len(rows)}")


if __name__ == "__main__":
    main()
