"""Fits the models that join experts, on facts that those experts have not seen."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from lightgbm import Booster

from findspot.kge.links import Cells, Queries
from findspot.prediction.budget import FOR_DEMAND, FOR_ORDER, FOR_WEIGHTS, Budget
from findspot.prediction.combiner import Combiner, fit_order, fit_wants, shortlist
from findspot.prediction.folds import Fold
from findspot.prediction.panel import Opinions, Panel, Result, expert_of
from findspot.prediction.pool import Pool
from findspot.prediction.product import Product, Sample, fit_product, sample
from findspot.prediction.questions import Questions
from findspot.prediction.report import BASELINES
from findspot.prediction.scoring import Alone, Model
from findspot.record.graph import Flags, Floats
from findspot.util.progress import step

KBLRN = ("complex/score", "rules/all paths", "rules/best constant", "numbers/score")


class Round(NamedTuple):
    """Experts, and questions that they do not know the answers to."""

    panel: Panel
    questions: Questions

    def ask(
        self, read: Callable[[Opinions, Cells, Flags], Result], title: str | None = None
    ) -> list[Result]:
        """What `read` makes of each block of opinions, with its answers and their rivals."""
        questions = self.questions
        return self.panel.ask(
            questions.queries,
            lambda block: read(block, questions.within(block), questions.rivals(block)),
            same_day=questions.fold.given,
            title=title,
        )


def fit_models(
    panel: Panel, rounds: Sequence[Round], names: Collection[str], seed: int
) -> dict[str, Model]:
    """The named models. With no question to fit on, the experts get an even vote."""
    models: dict[str, Model] = {name: Alone(name) for name in names if name in panel.experts}
    if len(models) == len(names):
        return models
    rounds = [each for each in rounds if len(each.questions.answers)]
    nothing = np.zeros(1, dtype=np.int64)
    signals = list(panel.opinions(Queries.undated(nothing, nothing)).signals)
    with step("Fitting the combiner", 3) as advance:
        samples = _samples(rounds, seed) if rounds else None

        def product(wanted: list[str]) -> Product:
            return fit_product(signals, wanted, samples) if samples else Product.even(wanted)

        if "kblrn" in names:
            models["kblrn"] = product([signal for signal in signals if signal in KBLRN])
        if "combined" in names:
            whole = product(signals)
            advance()
            order = _order(whole, rounds, seed) if rounds else None
            advance()
            wants = _wants(whole, rounds, seed) if rounds else None
            advance()
            models["combined"] = Combiner(whole, order, wants)
    return models


def experts_for(model: str, suited: Collection[str]) -> list[str]:
    """The experts that a model needs, and the baselines."""
    needed = set(map(expert_of, KBLRN)) if model == "kblrn" else {model}
    return [name for name in suited if model == "combined" or name in {*BASELINES, *needed}]


def _sampled(rounds: Sequence[Round], budget: Budget) -> list[Round]:
    most = budget.on(rounds[0].panel.links) // len(rounds)
    return [Round(panel, asked.sample(most)) for panel, asked in rounds]


def _samples(rounds: Sequence[Round], seed: int) -> Sample:
    def read(block: Opinions, answers: Cells, rivals: Flags) -> Sample:
        return sample(block, answers, rivals, np.random.default_rng([seed, block.start]))

    parts = [part for each in _sampled(rounds, FOR_WEIGHTS) for part in each.ask(read)]
    return Sample(*map(np.concatenate, zip(*parts, strict=True)))


def _order(product: Product, rounds: Sequence[Round], seed: int) -> Booster | None:
    def read(block: Opinions, answers: Cells, _: Flags) -> tuple[Floats, Floats, Flags]:
        listed = shortlist(product, block, product.judge(block).scores)
        hidden = np.take_along_axis(_hidden(block, answers), listed.tails, axis=1)
        found = hidden.any(axis=1)
        return listed.features[found], listed.scores[found], hidden[found]

    parts = [part for each in _sampled(rounds, FOR_ORDER) for part in each.ask(read)]
    features, scores, answers = map(np.concatenate, zip(*parts, strict=True))
    return fit_order(features, scores, answers.astype(np.float32), seed)


def _wants(product: Product, rounds: Sequence[Round], seed: int) -> Booster | None:
    def read(fold: Fold, pool: Pool, block: Opinions) -> tuple[Floats, Floats, Floats]:
        summary = shortlist(product, block, product.judge(block).scores).summary
        hidden = _hidden(block, fold.hidden.answers(block.queries))
        return summary, pool.prior_of(block), hidden[:, fold.known.degrees > 0].sum(axis=1)

    parts = []
    for panel, questions in rounds:
        pool = Pool.of(panel.links).thinned(FOR_DEMAND.on(panel.links) // len(rounds))
        parts += panel.ask(pool.queries, partial(read, questions.fold, pool))
    summaries, prior, missing = map(np.concatenate, zip(*parts, strict=True))
    return fit_wants(summaries, prior, missing, seed)


def _hidden(block: Opinions, answers: Cells) -> Flags:
    hidden = np.zeros_like(block.closed)
    hidden[answers] = True
    return hidden & ~block.closed
