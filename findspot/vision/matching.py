"""Finds the pictures of an index that show what a query does: retrieve, align, and then compare."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from findspot.kge.parallel import parallel_map
from findspot.record.graph import Flags, Floats
from findspot.vision import geometry
from findspot.vision.appearance import Appearance
from findspot.vision.embedding import BATCH, network, tokens_of
from findspot.vision.features import Features, Pixels, features_of, grey
from findspot.vision.geometry import Alignment
from findspot.vision.index import Description, Index
from findspot.vision.paper import is_illustrated
from findspot.vision.surfaces import NONE, Agreement, agreement
from findspot.vision.views import View, views_of

# How many candidates come from the vectors, and how many from the local features.
BY_VECTOR, BY_VOTES = 24, 16
# How many alignments by features, and by frames, are compared pixel by pixel.
BY_FEATURES, BY_FRAMES, LEAST_LIKENESS = 8, 4, 0.4
# How many get a closer look, if no more are asked for.
RERANKED = 12
SURFACE_WEIGHT, VOTE_WEIGHT, MOST_EVIDENCE = 0.08, 0.04, 0.6


class Overlap(NamedTuple):
    """Where a query lies on a picture. Places are shares of each one's width and height."""

    agreement: Agreement = NONE
    points: Sequence[Sequence[float]] = ()
    """Rows of (x, y) in the query and (x, y) in the picture."""
    is_mirrored: bool = False


class Match(NamedTuple):
    """A picture of the index, by its number."""

    picture: int
    similarity: float
    """From 0 to 1. It is over a half just if the overlap is verified."""
    overlap: Overlap


def described(pictures: Sequence[Pixels]) -> list[Description]:
    vectors = tokens_of(pictures)[:, 0]
    return [*map(Description, vectors, (features_of(grey(own))[0] for own in pictures))]


class Search:
    """One query against an index. `picture` gives the pixels of each that is in it."""

    def __init__(
        self, query: Pixels, index: Index, picture: Callable[[int], Pixels], allowed: Flags
    ) -> None:
        self._query, self._index, self._picture = query, index, cache(picture)
        self._views, self._allowed = [*views_of(query)], np.flatnonzero(allowed)
        # Two threads must not be the first to need either.
        _ = network(), index.filed
        self._tokens, cosines, votes = zip(*parallel_map(self._look, self._views), strict=True)
        self._cosines, self._votes = np.stack(cosines), np.max(votes, axis=0)

    def overlaps(self) -> dict[int, Overlap]:
        """Return the best overlap with each of the likeliest pictures."""
        by_vector = self._best(self._cosines.max(axis=0), BY_VECTOR)
        candidates = [*dict.fromkeys([*by_vector, *self._best(self._votes, BY_VOTES)])]
        fits = [fit for own in parallel_map(self._fits, candidates) for fit in own]
        fits.sort(key=lambda fit: -fit[0])
        # A likeness is at most 1, and a count of points is more.
        tried = [x for x in fits if x[0] > 1][:BY_FEATURES]
        tried += [x for x in fits if LEAST_LIKENESS < x[0] <= 1][:BY_FRAMES]
        found = [*parallel_map(lambda fit: (fit[1], self._overlap(*fit[1:])), tried)]
        # Many rows of a catalogue may share one photograph.
        if all(own.agreement.is_verified for _, own in found[:BY_FEATURES]):
            rest = [x for x in fits if x[0] > 1][BY_FEATURES:]
            found += parallel_map(lambda fit: (fit[1], self._overlap(*fit[1:])), rest)
        # The backs of two prints share a surface if they have one stamp.
        if _is_paper(self._query):
            found = [pair for pair in found if not _is_paper(self._picture(pair[0]))]
        return dict(sorted(found, key=lambda pair: pair[1].agreement.order))

    def ranked(self, top: int) -> list[Match]:
        """Return at least the `top` best, if there are as many. The verified come first."""
        overlaps, evidence = self.overlaps(), VOTE_WEIGHT * np.log1p(self._votes / 50)
        for number, own in overlaps.items():
            evidence[number] += SURFACE_WEIGHT * np.log1p(own.agreement.strength)
        verified = [number for number, own in overlaps.items() if own.agreement.is_verified]
        best = self._best(self._cosines.max(axis=0) + evidence, max(top, RERANKED))
        numbers = [*dict.fromkeys([*verified, *best])]
        batches = [numbers[start : start + BATCH] for start in range(0, len(numbers), BATCH)]
        looks = [own for batch in parallel_map(self._looks, batches) for own in batch]
        found = []
        for number, look in zip(numbers, looks, strict=True):
            score = max(look + min(evidence[number], MOST_EVIDENCE), 0) / (1.01 + MOST_EVIDENCE)
            similarity = float(score + (number in verified)) / 2
            found.append(Match(number, similarity, overlaps.get(number, Overlap())))
        return sorted(found, key=lambda own: -own.similarity)

    def _look(self, view: View) -> tuple[Floats, Floats, Floats]:
        [tokens] = tokens_of([view.colours])
        return tokens, self._index.vectors @ tokens[0], self._index.votes(*view.found)

    def _best(self, scores: Floats, count: int) -> list[int]:
        best: list[int] = self._allowed[np.argsort(-scores[self._allowed])[:count]].tolist()
        return best

    def _fits(self, number: int) -> list[tuple[float, int, Alignment]]:
        """Return the best alignment by features and by frames, each after its rough worth."""
        shades, features = grey(self._picture(number)), self._index.descriptions[number].features
        return [(worth, number, own) for worth, own in _alignments(self._views, shades, features)]

    def _overlap(self, number: int, rough: Alignment) -> Overlap:
        shades = grey(self._picture(number))
        tried = [
            (agreement(own.view.shades, own.homography, shades), own)
            for own in (rough, geometry.refined(rough, shades))
        ]
        found, best = max(tried, key=lambda pair: pair[0].order)
        ours, theirs = best.points(found.places * shades.shape[::-1])
        ours = geometry.moved(ours, best.view.back) / self._query.shape[1::-1]
        points = np.c_[ours, theirs / shades.shape[::-1]].round(4).tolist()
        return Overlap(found, points, best.view.is_mirrored)

    def _looks(self, numbers: Sequence[int]) -> list[float]:
        pictures, found = [*map(self._picture, numbers)], []
        for number, picture, tokens in zip(numbers, pictures, tokens_of(pictures), strict=True):
            view = int(self._cosines[:, number].argmax())
            ours = Appearance.of(self._views[view].colours, self._tokens[view])
            found.append(ours.found_in(Appearance.of(picture, tokens)))
        return found


def _is_paper(picture: Pixels) -> bool:
    # In colour, the fringes that JPEG puts round coloured ink would pass for a shape.
    return not is_illustrated(Image.fromarray(picture).convert("L"))


def _alignments(
    views: Sequence[View], shades: Pixels, features: Features
) -> Iterator[tuple[float, Alignment]]:
    fits = filter(None, (geometry.by_features(view, features) for view in views))
    if counted := [(len(own.fitting[0]), own) for own in fits]:
        count, best = max(counted, key=lambda pair: pair[0])
        yield count + 1.5, best
    likenesses = [geometry.likeness(view.shades, shades) for view in views]
    view = views[int(np.argmax(likenesses))]
    yield min(max(likenesses), 1), geometry.by_frames(view, features, shades)
