"""Where a case keeps its trained models."""

import json
import shutil
import uuid
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from findspot.errors import FindspotError
from findspot.record.scope import Scope
from findspot.workflows.case import Case
from findspot.workflows.settings import Settings, replace_text

if TYPE_CHECKING:
    from findspot.leads.trained import Trained

CURRENT = Path("models", "current.json")
STALE = "The case has changed since the models were trained. Training again brings them up to date."


class Training(NamedTuple):
    id: str
    revision: str
    """The case's revision that the models learned from."""
    scope: dict[str, Any]
    best: str
    """The model to use unless another is named."""
    report: dict[str, Any]
    seed: int | None = None


def shelve(
    case: Case, trained: "Trained", revision: str, scope: Scope, best: str, seed: int
) -> Training:
    """The new models take the old ones' place in one step. The caller holds the write lock."""
    shelf = case.folder / "models"
    report = trained.report.to_json()
    training = Training(uuid.uuid4().hex, revision, scope.to_json(), best, report, seed)
    (shelf / training.id).mkdir(parents=True)
    trained.save(shelf / training.id)
    replace_text(case.folder / CURRENT, json.dumps(training._asdict()))
    for folder in shelf.iterdir():
        if folder.is_dir() and folder.name != training.id:
            shutil.rmtree(folder)
    return training


def has_models(case: Case) -> bool:
    return (case.folder / CURRENT).is_file()


def last_training(case: Case) -> Training:
    if not has_models(case):
        Settings.read(case.folder)
        raise FindspotError("This case has no models yet. Run `findspot train` first.")
    return Training(**json.loads((case.folder / CURRENT).read_text()))


def trained_scope(case: Case) -> Scope:
    return Scope.from_json(last_training(case).scope) if has_models(case) else Scope()


def is_stale(case: Case) -> bool:
    with case.reading() as reader:
        return last_training(case).revision != case.revision(reader)


def models_of(case: Case, training: Training) -> "Trained":
    return _loaded(case.folder / "models" / training.id)


@lru_cache(maxsize=1)
def _loaded(folder: Path) -> "Trained":
    from findspot.leads.trained import Trained

    return Trained.load(folder)
