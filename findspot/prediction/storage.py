"""Trained models on disk: one safetensors file of arrays and one JSON file. Nothing is pickled."""

import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from findspot.errors import FindspotError, NoModels
from findspot.prediction.ensemble.combiner import Combiner
from findspot.prediction.ensemble.product import Product
from findspot.prediction.ensemble.scoring import SingleExpert
from findspot.prediction.ensemble.trees import Trees
from findspot.prediction.evaluation.calibration import HitRates
from findspot.prediction.experts.expert import Arrays
from findspot.prediction.ranking.search import Ranking
from findspot.prediction.report import BacktestReport
from findspot.record.corpus import Corpus
from findspot.record.graph import Graph
from findspot.util.files import flush, replace_text
from findspot.util.garbage import collector_paused

ARRAYS, INDEX = "arrays.safetensors", "models.json"
# A file can name these classes and no others.
MODELS = SingleExpert, Combiner, Product, Trees
RECORDS = {own.__name__: own for own in (*MODELS, Graph, Corpus, HitRates, Ranking, BacktestReport)}


def save(folder: Path, parts: dict[str, Any]) -> None:
    arrays: Arrays = {}
    index = _packed(parts, arrays)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        save_file(arrays, folder / ARRAYS)
        flush(folder / ARRAYS)
        replace_text(folder / INDEX, json.dumps(index))
    except (OSError, SafetensorError) as error:
        raise FindspotError(f"Cannot save the models in {folder}: {error}") from error


@collector_paused()
def load(folder: Path) -> dict[str, Any]:
    try:
        index = json.loads((folder / INDEX).read_text("utf-8"))
        parts: dict[str, Any] = _unpacked(index, load_file(folder / ARRAYS))
    except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
        raise NoModels(
            f"The models in {folder} are missing or damaged ({error}): train again."
        ) from error
    return parts


def _packed(value: Any, arrays: Arrays) -> Any:
    """Return JSON in which all but plain values and lists are tagged with their kind."""
    if isinstance(value, np.ndarray):
        arrays[key := str(len(arrays))] = np.ascontiguousarray(value)
        return {"array": key}
    if type(value) in RECORDS.values():
        names = [part.name for part in fields(value)] if is_dataclass(value) else value._fields
        return {type(value).__name__: {n: _packed(getattr(value, n), arrays) for n in names}}
    if isinstance(value, dict):
        return {"dict": {key: _packed(part, arrays) for key, part in value.items()}}
    return {"tuple": value} if isinstance(value, tuple) else value


def _unpacked(value: Any, arrays: Arrays) -> Any:
    if not isinstance(value, dict):
        return value
    [(kind, content)] = value.items()
    if kind == "array":
        return arrays[content]
    if kind == "tuple":
        return tuple(content)
    parts = {key: _unpacked(part, arrays) for key, part in content.items()}
    return parts if kind == "dict" else RECORDS[kind](**parts)
