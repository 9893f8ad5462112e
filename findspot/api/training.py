"""Fitting a case's models, and testing them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

from findspot.api.overview import overview
from findspot.case.case import Case
from findspot.case.files import CACHE, File, user_cache
from findspot.case.models import STALE
from findspot.case.scopes import bounds, say_left_out, with_known_sources
from findspot.errors import BadArgument, FindspotError
from findspot.gnn.text import encode
from findspot.loaders.split import read_split
from findspot.prediction.names import COMBINED, GRAPHSAGE
from findspot.record.claim import Stance
from findspot.record.dates import TypedDate
from findspot.record.graph import Floats, Graph
from findspot.record.scope import Scope, View
from findspot.util.cluster import with_cluster
from findspot.util.notices import notify


@with_cluster
def train(
    case: Case,
    *,
    scope: Scope | None = None,
    model: str | None = None,
    seed: int = 0,
    device: str | None = None,
    fresh: bool = False,
    cluster: str | None = None,
    online: bool = False,
) -> dict[str, Any]:
    """Train the models that suggest leads, and return how well they found hidden facts.

    A tenth of the facts is first hidden for a back-test. The models then learn from all of them.
    If the case has only gained a few facts since, the last models learn those and keep their test.

    Args:
        scope: Limits from `limit_to`. Only asserted claims are learnt, unless it names stances.
        model: One model to train beside the baselines. By default, all that suit the graph.
        seed: From the start, the same seed and the same record give the same models.
        device: Where torch trains, `"cpu"` or `"cuda"`. By default, on a GPU if there is one.
        fresh: Whether to test and train from the start, however little has changed.
        cluster: The address of a Dask scheduler, whose workers then do the slow parts.
        online: Whether that cluster may be on other machines.

    Returns:
        The back-test, as `scores` gives it.

    Example:
        >>> findspot.train(case)["models"]["combined"]["hits@10"]
    """
    scope = scope or Scope()
    graph, encoder, revision = _inputs(case, scope)
    from findspot.identity.explaining import have_no_duplicate, without_duplicates
    from findspot.prediction import training

    # Links between messages follow from their headers, so more experts would only take longer.
    model = model or (GRAPHSAGE if scope.view is View.MESSAGES else None)
    earlier = None if fresh else case.models.trained_as(scope, model or COMBINED, seed)
    updated = earlier and training.update(earlier, graph, encoder, seed=seed, device=device)
    trained = updated or training.train(graph, encoder, model=model, seed=seed, device=device)
    cleared = without_duplicates(trained.graph, trained.unlinked(model or COMBINED))
    trained = replace(trained, without_duplicates=cleared)
    trained.report.models[model or COMBINED]["expected@20"] = trained.expected(
        20, model or COMBINED, partial(have_no_duplicate, trained.graph)
    )
    with case.writing() as writer:
        saved = case.models.put(trained, revision, scope, model or COMBINED, seed)
        case.models.publish(writer.database, trained)
    return saved.report


def scores(case: Case) -> dict[str, Any]:
    """Return the back-test of the last training.

    Returns:
        `tested`, the number of hidden facts; `notes` on how far to trust the figures; the
        `untested_predicates`; and `models`, with each model's figures under its name. `hits@10` is
        the share of hidden facts that it ranked in its first ten, and `mrr` the mean of one over
        their ranks. `beats_popularity` says whether it clearly beat the baseline, and `unlinked`
        has the figures for pairs that no other fact joins. An untested figure is None.

    Raises:
        NoModels: The case has not been trained.

    Example:
        >>> findspot.scores(case)["models"]["combined"]["mrr"]
    """
    if overview(case)["stale"]:
        notify(STALE)
    return case.models.last().report


@with_cluster
def evaluate(
    case: Case | None = None,
    *,
    split: File | None = None,
    documents: File | None = None,
    before: TypedDate | None = None,
    model: str | None = None,
    scope: Scope | None = None,
    seed: int = 0,
    device: str | None = None,
    cluster: str | None = None,
    online: bool = False,
) -> dict[str, Any]:
    """Test the models on a benchmark's split, or on what came after a date. Nothing is changed.

    Args:
        split: A folder with train.tsv, valid.tsv and test.tsv. It needs no case.
        documents: With `split`, a file or a folder of texts that name its entities.
        before: A date. The models learn what the case has before it, and are tested on the rest.
        model: With `split`, one model to test beside the baselines.
        scope: With `before`, further limits from `limit_to`.
        seed: The same seed gives the same figures.
        device: Where torch trains, `"cpu"` or `"cuda"`. By default, on a GPU if there is one.
        cluster: The address of a Dask scheduler, whose workers then do the slow parts.
        online: Whether that cluster may be on other machines.

    Returns:
        A back-test as `scores` gives it, with the `seconds` that it took.

    Raises:
        BadArgument: Both `split` and `before` were given, or neither.

    Example:
        >>> findspot.evaluate(case, before="1990")["models"]["combined"]["mrr"]
    """
    if split and not before and scope in (None, Scope()):
        cache = user_cache() / "text"
        return evaluate_split(
            split, documents=documents, model=model, seed=seed, device=device, cache=cache
        )
    if case and before and not (split or model or documents):
        return evaluate_before(case, before, scope=scope, seed=seed, device=device)
    raise BadArgument("Give either `split=…`, with or without `model=…`, or a case and `before=…`.")


def evaluate_before(
    case: Case,
    date: TypedDate,
    *,
    scope: Scope | None = None,
    seed: int = 0,
    device: str | None = None,
) -> dict[str, Any]:
    """Train on what came before a date and test on what came later. The case is not changed.

    Args:
        date: The first day of the test, such as `"1990"`.
        scope: Further limits from `limit_to`.
        seed: The same seed gives the same figures.
        device: Where torch trains, `"cpu"` or `"cuda"`. By default, on a GPU if there is one.

    Returns:
        A back-test as `scores` gives it, with the `seconds` that it took.

    Example:
        >>> findspot.evaluate_before(case, "1990")["tested"]
    """
    started, day = perf_counter(), bounds(date)[0]
    # A document may tell of what came later.
    graph, encoder, _ = _inputs(case, scope or Scope(), with_documents=False)
    from findspot.prediction.training import backtest_before

    report = backtest_before(graph, encoder, day, seed=seed, device=device)
    return report.to_json() | {"seconds": round(perf_counter() - started, 1)}


def evaluate_split(
    folder: File,
    *,
    documents: File | None = None,
    model: str | None = None,
    seed: int = 0,
    device: str | None = None,
    cache: File | None = None,
) -> dict[str, Any]:
    """Train and test the models on a benchmark's own split, without a case.

    Args:
        folder: It holds train.tsv, valid.tsv and test.tsv.
        documents: A file or a folder of texts that name its entities, as `load` reads them.
        model: One model to test beside the baselines. By default, all that suit the graph.
        seed: The same seed gives the same figures.
        device: Where torch trains, `"cpu"` or `"cuda"`. By default, on a GPU if there is one.
        cache: A folder in which to keep encoded text for the next time.

    Returns:
        A back-test as `scores` gives it, with the `seconds` that it took.

    Example:
        >>> findspot.evaluate_split("codex-s", model="complex")["models"]["complex"]["mrr"]
    """
    started, split = perf_counter(), read_split(Path(folder))
    # Imported late, so that a wrong folder is refused before torch loads.
    from findspot.case.learning import with_documents
    from findspot.prediction.training import backtest_split

    if documents:
        split = split._replace(train=with_documents(split.train, Path(documents)))
    encoder = partial(encode, cache=Path(cache) if cache else None)
    report = backtest_split(split, encoder, model=model, seed=seed, device=device)
    return report.to_json() | {"seconds": perf_counter() - started}


def has_links_to_learn(case: Case, scope: Scope | None) -> bool:
    with case.reading() as reader:
        view = case.view(reader, (scope or Scope()).or_stances([Stance.ASSERTED]))
    return bool(len(view.graph.without_placeholders().triples))


def _inputs(
    case: Case, scope: Scope, *, with_documents: bool = True
) -> tuple[Graph, Callable[[list[str]], Floats], str]:
    from findspot.case.learning import for_training, with_pictures

    with case.reading() as reader:
        record, revision, told_apart = case.record(reader), case.revision(reader), reader.told_apart
        scope = with_known_sources(scope, reader)
    graph = for_training(record, scope, told_apart, with_corpus=with_documents)
    if not len(graph.without_placeholders().triples):
        raise FindspotError(
            "There is nothing to learn from: no claim in scope links two named entities. "
            "Models learn from asserted claims unless `stances=…` names others, and from documents "
            "only through what `findspot.extract` reads in them and you accept."
        )
    say_left_out(graph)
    graph = with_pictures(graph, case.pictures, record.claims)
    return graph, partial(encode, cache=case.folder / CACHE), revision
