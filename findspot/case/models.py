"""Where a case keeps its trained models."""

import json
import re
import shutil
import uuid
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from findspot.case.files import MODELS, Settings
from findspot.cypher.database import Database
from findspot.cypher.names import VECTOR_PROPERTIES
from findspot.errors import NoModels
from findspot.record.scope import Scope
from findspot.util.files import replace_text

if TYPE_CHECKING:
    from findspot.prediction.trained import TrainedModels

# Raise this whenever saved models would no longer give the same leads.
FORMAT = 7
ID = re.compile("[0-9a-f]{32}")
STALE = "The case has changed since the models were trained. Training again brings them up to date."


class Training(NamedTuple):
    """What is known of the last training without loading its models."""

    id: str
    revision: str
    """The case's revision that the models learned from."""
    scope: dict[str, Any]
    best: str
    """The model to use unless another is named."""
    report: dict[str, Any]
    seed: int
    descriptions: dict[str, str]
    """What each model can and cannot express."""
    format: int
    has_denials: bool = False
    """Whether a passage was read as denying some link."""
    at: str = ""
    """When it was saved, in UTC."""


class ModelStore:
    """The models of a case's last training. Whoever changes them holds the write lock."""

    def __init__(self, case_folder: Path) -> None:
        self.folder = case_folder / MODELS
        self._current = self.folder / "current.json"
        self._unpublished = self.folder / "unpublished"
        self._loaded: dict[str, TrainedModels] = {}
        self.gone: dict[str, frozenset[int]] = {}
        """For the latest revision, the loaded models' entities that the case no longer has."""
        self.caught_up: dict[str, TrainedModels] = {}
        """For the latest revision, GraphSAGE reading the case as it then is."""

    @property
    def has_models(self) -> bool:
        """Whether there are models that this version can use."""
        return self._read() is not None

    @property
    def has_unpublished(self) -> bool:
        """Whether a command was cut off before the store's vectors were these models'."""
        return self._unpublished.exists()

    def last(self) -> Training:
        """Return the last training, or raise NoModels."""
        if training := self._read():
            return training
        if self._current.is_file():
            raise NoModels(
                f"The models in {self.folder} are damaged, or were saved by another version of "
                "Findspot: train again, with `findspot.train`."
            )
        Settings.read(self.folder.parent)
        raise NoModels("This case has no models yet. Run `findspot.train` first.")

    def scope(self) -> Scope:
        """Return the limits of the last training: none, if there are no usable models."""
        return Scope.from_json(self.last().scope) if self.has_models else Scope()

    def load(self, training: Training) -> "TrainedModels":
        """Return a training's models, which stay in memory until others are loaded."""
        from findspot.prediction.trained import TrainedModels

        if (loaded := self._loaded.get(training.id)) is None:
            loaded = TrainedModels.load(self.folder / training.id)
            self.forget()
            self._loaded = {training.id: loaded}
        return loaded

    def trained_as(self, scope: Scope, best: str, seed: int) -> "TrainedModels | None":
        """Return the last training's models, if they are sound and had these settings."""
        last, limits = self._read(), json.loads(json.dumps(scope.to_json()))
        with suppress(NoModels):
            if last and (last.scope, last.best, last.seed) == (limits, best, seed):
                return self.load(last)
        return None

    def forget(self) -> None:
        """Free the models that are in memory."""
        self._loaded, self.gone, self.caught_up = {}, {}, {}

    def put(
        self, trained: "TrainedModels", revision: str, scope: Scope, best: str, seed: int
    ) -> Training:
        """Save new models in place of the old, in one step. `publish` must follow."""
        from findspot.prediction.training import descriptions

        report, about = trained.report.to_json(), descriptions(trained)
        denies = bool(trained.graph.corpus.readings[:, 4].any())
        training = Training(
            uuid.uuid4().hex, revision, scope.to_json(), best, report, seed, about, FORMAT, denies
        )._replace(at=datetime.now(UTC).isoformat())
        try:
            trained.save(self.folder / training.id)
        except BaseException:
            shutil.rmtree(self.folder / training.id, ignore_errors=True)
            raise
        self._unpublished.touch()
        replace_text(self._current, json.dumps(training._asdict()))
        for folder in self.folder.iterdir():
            if ID.fullmatch(folder.name) and folder.name != training.id:
                shutil.rmtree(folder)
        return training

    def discard(self) -> None:
        """Take the models out of use. The next command removes their vectors from the store."""
        self._unpublished.touch()
        self._current.unlink()
        self.forget()

    def publish(self, database: Database, trained: "TrainedModels | None" = None) -> None:
        """Put the last training's vectors in the store, unless they are there."""
        from findspot.cypher import vectors

        self._unpublished.touch()
        try:
            training = self.last()
            trained = trained or self.load(training)
        except NoModels:
            # Missing or damaged models must not keep anyone from the record.
            vectors.remove_vectors(database)
        else:
            if not vectors.holds_vectors(database, trained.graph, training.id):
                names = [name for name in VECTOR_PROPERTIES if name in trained.learnt]
                tables = {name: trained.vectors(name) for name in names}
                vectors.write_vectors(database, trained.graph, tables, training.id)
        self._unpublished.unlink()

    def _read(self) -> Training | None:
        with suppress(OSError, ValueError, TypeError):
            training = Training(**json.loads(self._current.read_text("utf-8")))
            if ID.fullmatch(training.id) and training.format == FORMAT:
                return training
        return None
