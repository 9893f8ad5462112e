"""OCR's error rate by character, on rendered pages that are loaded as files.

python -m benchmarks.ocr DATA

Each kind of page is made from the openings of the same three antiquities articles. The rate is the
edit distance from the true text over its length, with any run of white space as one space.
"""

import argparse
import textwrap
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from findspot import loaders
from tests.typescript import error_rate, scanned, typed

PAGES, LETTERS, A4 = 3, 2200, 2339


def typescript(text, seed, **damage):
    return scanned(typed(text, height=A4, seed=seed), seed=seed, **damage)


def columns(text, seed):
    middle = text.index(" ", len(text) // 2)
    page = typed(text[:middle], text[middle + 1 :], font="STIXGeneral", letters=44, height=A4)
    return scanned(page, seed=seed)


KINDS = {
    "clean.png": lambda text, seed: typescript(text, seed, skew=0, blur=0, noise=0),
    "skewed and blurred.jpg": typescript,
    "sideways.pdf": lambda text, seed: typescript(text, seed).rotate(90, expand=True),
    "two columns.tif": columns,
    "poor.jpg": lambda text, seed: typescript(text, seed, skew=-6, blur=2.5, noise=16, dpi=100),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    articles = pd.read_csv(parser.parse_args().data / "antiquities/articles.csv")
    prose = max((articles[name].astype(str) for name in articles), key=lambda c: c.str.len().sum())
    drawn = prose[prose.str.len() > LETTERS].sample(PAGES, random_state=0)
    texts = [textwrap.shorten(text, LETTERS, placeholder="") for text in drawn]
    with TemporaryDirectory() as folder:
        for name, render in KINDS.items():
            rates, seconds = [], 0
            for seed, text in enumerate(texts):
                render(text, seed).save(path := Path(folder, name))
                started = time.process_time()
                [reading] = loaders.read([path])
                seconds += time.process_time() - started
                rates.append(error_rate(reading.claims[1].value, text))
            print(
                f"{name}: {sum(rates) / PAGES:.2%}, at worst {max(rates):.2%}; "
                f"{seconds / PAGES:.1f} s of processor time a page"
            )


if __name__ == "__main__":
    main()
