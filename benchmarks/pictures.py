"""Finding an object in another picture, and its place from its picture.

python benchmarks/pictures.py DATA [--only speed absent prints getty places growth] [--each 25]

The prints are simulated, by prints.py. Settings were chosen on half of the British Museum's lots,
and on the Getty's ambers. The prints here are of the other half.
"""

import argparse
import hashlib
from dataclasses import replace
from pathlib import Path
from statistics import median
from time import process_time

import numpy as np
import pandas as pd
import prints
from common import scratch_case, timed

import findspot
from findspot.api.training import _inputs
from findspot.case.pictures.gallery import gallery_of
from findspot.kge.parallel import parallel_map
from findspot.kge.triples import QueryBatch
from findspot.prediction.training import train
from findspot.vision.decoding import decoded
from findspot.vision.embedding import BATCH, SIDE, network, tokens_of
from findspot.vision.index import Description, Index
from findspot.vision.matching import Search

PARTS = "speed", "absent", "prints", "getty", "places", "growth"
# Many rows share a photograph, saved anew for each. Their vectors have at least this cosine.
COPY = 0.98


def gallery(case):
    with case.reading() as reader:
        return gallery_of(case, reader)


def vector_of(data):
    return tokens_of([np.asarray(decoded(data, 512))])[0, 0]


def is_copy(case, row, file):
    own = gallery(case)
    return own.index.vectors[own.hashes.index(row["sha256"])] @ vector_of(file.read_bytes()) > COPY


def load(case, objects):
    findspot.load(case, objects[["id", "image"]].astype(str), name="objects")


def bare_passes(count):
    import torch

    def forward(_):
        with torch.inference_mode():
            network()(batch)

    batch = torch.randn(BATCH, 3, SIDE, SIDE).to(network().dtype)
    return clocked(lambda: [*parallel_map(forward, range(count // BATCH))])


def clocked(action):
    """Seconds by the clock, and of processor time, which other programs disturb less."""
    start = process_time()
    return np.array([timed(action)[1], process_time() - start])


def speed(case):
    count = len(gallery(case).hashes)
    before, ours, after = bare_passes(200), clocked(lambda: gallery(case).index), bare_passes(200)
    ratios = ours / ((before + after) / 400 * count)
    for title, seconds, ratio in zip(("clock", "processor"), ours, ratios, strict=True):
        print(f"Indexing {count:,}, {title}: {seconds:.0f} s, {ratio:.2f} times the bare passes")


def absent(case, objects, rng):
    ways, verified = [*prints.ASKED, *prints.OTHERS], []
    for number, (id, file) in enumerate(objects[["id", "image"]].values):
        found = findspot.similar(case, prints.spoiled(file, ways[number % len(ways)], rng))
        if wrong := [row for row in found if row["verified"]]:
            verified.append(all(is_copy(case, row, file) for row in wrong))
            print(" ", id, wrong[0]["entity"], "a copy" * verified[-1], flush=True)
    print(f"Of {len(objects)} absent: {verified.count(False)} wrongly verified, and ", end="")
    print(f"{verified.count(True)} whose photograph another row has")


def spoiled_prints(case, objects, each, rng):
    rows, ways = [], [*prints.ASKED] * each + [*prints.OTHERS] * (each // 2)
    for way, (id, file) in zip(ways, objects[["id", "image"]].values, strict=False):
        data, own = prints.spoiled(file, way, rng), gallery(case)
        [best], seconds = timed(findspot.similar, case, data, top=1)
        [plain, *_] = own.by_hash[own.hashes[(own.index.vectors @ vector_of(data)).argmax()]]
        is_first = best["entity"] == id or is_copy(case, best, file)
        rows.append(
            {
                "set": "asked" if way in prints.ASKED else "others",
                "way": way.__name__,
                "first": is_first,
                "that very row": best["entity"] == id,
                "verified": is_first and best["verified"],
                "embedding alone": is_copy(case, {"sha256": plain.sha256}, file),
                "seconds": seconds,
            }
        )
    table = pd.DataFrame(rows)
    print(table.drop(columns="set").groupby("way", sort=False).mean().round(2))
    print(table.drop(columns="way").groupby("set").agg("mean").round(3), flush=True)


def growth(case, objects, rng):
    """Ten times as many, each copy with its features shuffled so that it is another picture."""
    own, small = gallery(case), gallery(case).index
    copies = [*small.descriptions]
    while len(copies) < 50_000:
        vector, features = small.descriptions[len(copies) % len(own.hashes)]
        features = features.copy()
        features["bits"][:, 1] = rng.permutation(features["bits"][:, 1])
        features["at"] = rng.permutation(features["at"])
        copies.append(Description(rng.permutation(vector), features))
    queries = [np.asarray(decoded(prints.spoiled(x, prints.worn, rng), 512)) for x in objects.image]
    indexes = small, Index(copies)

    def pixels(number):
        return own.store.pixels(own.hashes[number % len(own.hashes)])

    def seconds(query, index):
        start = process_time()
        Search(query, index, pixels, np.ones(len(index.vectors), bool)).ranked(10)
        return process_time() - start

    taken = [[seconds(query, index) for index in indexes] for query in queries]
    for index, own_times in zip(indexes, zip(*taken, strict=True), strict=True):
        print(f"A warm search among {len(index.vectors):,}: {median(own_times):.2f} s of processor")


def getty(data):
    table = pd.read_csv(data / "getty/images.csv")
    table = table.assign(id=table.image, image=[data / "getty" / own for own in table.image])
    shown, rows = dict(zip(table.id, table.object, strict=True)), []
    with scratch_case() as case:
        load(case, table)
        own = gallery(case)
        objects = np.array([shown[own.by_hash[x][0].cited.claim.subject.name] for x in own.hashes])
        for id in table.id[table.object.duplicated(keep=False)]:
            [best] = findspot.similar(case, id, top=1)
            cosines = own.index.vectors @ own.index.vectors[own.hashes.index(best["query"])]
            is_first = shown[best["entity"]] == shown[id]
            rows.append(
                {
                    "set": shown[id].partition("-")[0],
                    "first": is_first,
                    "verified": is_first and best["verified"],
                    "wrongly verified": best["verified"] and not is_first,
                    "embedding alone": objects[np.argsort(-cosines)[1]] == shown[id],
                }
            )
    table = pd.DataFrame(rows)
    print(table.groupby("set").mean().round(3), table.drop(columns="set").mean().round(3), sep="\n")


def code(name):
    return "".join(chr(97 + x % 26) for x in hashlib.md5(str(name).encode()).digest()[:8])


def places(case, objects, rng):
    """A fifth of the lots lose their places. The case also has each object's type and its lot."""
    lots = objects.registration_lot.dropna().unique()
    is_hidden = objects.registration_lot.isin(rng.choice(lots, len(lots) // 5, replace=False))
    facts = pd.concat(
        pd.DataFrame({"subject": rows.id, "predicate": predicate, "object": rows[column]}).dropna()
        for rows, column, predicate in [
            (objects[~is_hidden], "place", "found at"),
            (objects, "type", "has form"),
            (objects, "registration_lot", "registered in"),
        ]
    )
    findspot.load(case, facts, name="facts")
    load(case, objects)
    asked = objects[is_hidden & objects.place.isin(objects.place[~is_hidden])]
    graph, encode, _ = _inputs(case, findspot.limit_to())
    blind = replace(graph, pictured=graph.pictured[:0], picture_vectors=graph.picture_vectors[:0])
    for title, own in ("With pictures", graph), ("Without", blind):
        trained, seconds = timed(train, own, encode)
        number = {name: n for n, name in enumerate(trained.graph.names)}
        heads, tails = (np.array([number[x] for x in asked[own]]) for own in ("id", "place"))
        relations = np.full(len(heads), trained.graph.predicates.index("found at"))
        candidates = np.unique([number[x] for x in objects.place[~is_hidden].dropna()])
        for name in sorted({"popularity", "visual", "graphsage", "combined"} & {*trained.models}):
            model = trained.models[name]
            read = lambda batch, model=model: model.score(batch).scores  # noqa: E731
            queries = QueryBatch.undated(heads, relations)
            scores = np.concatenate([*trained.ensemble.ask(queries, read, model.experts)])
            true, others = scores[np.arange(len(heads)), tails, None], scores[:, candidates]
            ranks = (others > true).sum(axis=1) + ((others == true).sum(axis=1) + 1) / 2
            by_lot = pd.Series(1 / ranks).groupby(asked.registration_lot.to_numpy()).mean().mean()
            print(f"{title}, {name}: MRR {np.mean(1 / ranks):.3f}, by lot {by_lot:.3f}")
        print(f"  {len(asked)} objects; trained in {seconds:.0f} s", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--each", type=int, default=25)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    rng, folder = np.random.default_rng(asked.seed), asked.data.resolve() / "british-museum"
    objects = pd.read_csv(folder / "objects.csv").dropna(subset="image")
    objects["image"] = [folder / own for own in objects.image]
    is_unseen = [hashlib.md5(str(own).encode()).digest()[0] % 2 for own in objects.registration_lot]
    unseen = objects[np.array(is_unseen, bool)].sample(frac=1, random_state=asked.seed)
    if "getty" in asked.only:
        getty(asked.data.resolve())
    if {*asked.only} == {"getty"}:
        return
    with scratch_case() as case:
        load(case, objects.drop(unseen.index[:200]))
        if "speed" in asked.only:
            speed(case)
        if "absent" in asked.only:
            absent(case, unseen[:200], rng)
        load(case, objects)
        if "prints" in asked.only:
            spoiled_prints(case, unseen[200:], asked.each, rng)
        if "growth" in asked.only:
            growth(case, unseen[:11], rng)
        if "places" in asked.only:
            # The museum's ids and lots spell out the department and the year, which tell of places.
            coded = objects.assign(**{x: objects[x].map(code) for x in ("id", "registration_lot")})
            for title, own in ("Under codes", coded), ("Under the museum's ids", objects):
                print(title)
                places(case, own, np.random.default_rng(asked.seed))


if __name__ == "__main__":
    main()
