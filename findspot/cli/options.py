"""Options that several commands share."""

import atexit
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

import findspot
from findspot.cli.commands import Shared

Folder = Annotated[Path, Option(envvar="FINDSPOT_CASE", metavar="DIR", help="The case's folder.")]
Name = Annotated[str, Argument(help="An entity's name, its number or its key.")]
Object = Annotated[
    str, Argument(help="An object's name, its accession or stock number, or its key.")
]
Periods = Annotated[
    list[str] | None, Option(help="Years such as 1933-45, or before-1970. By default both.")
]
Watch = Annotated[Path | None, Option(metavar="FILE", help="More names to flag in this run.")]
WatchNames = Annotated[list[str] | None, Option(metavar="NAME", help="One more. Repeatable.")]
AddToReport = Annotated[
    bool, Option("--add-to-report", help="Also pick it for the report, as a chart and a table.")
]
Top = Annotated[int, Option(min=1, metavar="N", help="How many to list.")]
Stance = Literal["asserted", "attributed", "denied"]
Predicate = Annotated[str | None, Option(metavar="NAME", help="Only this predicate.")]
Note = Annotated[str | None, Option(help="Why.")]
By = Annotated[str | None, Option(metavar="NAME", help="Who decides: your login by default.")]
Online = Annotated[bool, Option("--online", help="Allow a service that is not on this machine.")]
Model = Annotated[
    str | None, Option(metavar="NAME", help="A model that `scores` lists: combined by default.")
]
OnlyModel = Annotated[str | None, Option(metavar="NAME", help="Only this model and the baselines.")]
Seed = Annotated[int, Option(min=0, help="Fixes every random choice.")]
Device = Annotated[
    Literal["cpu", "cuda"] | None, Option(help="Where to train: a GPU if there is one.")
]
Cluster = Annotated[
    str | None, Option(metavar="ADDRESS", help="A Dask scheduler, to share the work out.")
]


def open_case(case: Folder = Path("case")) -> "findspot.Case":
    """Return the case, which closes when the command ends."""
    # The driver imports these if it can, and has no setting against it. We send it neither, and
    # they take longer to import than most commands take to run.
    unused = [name for name in ("pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(unused))  # type: ignore[arg-type]
    import_module("neo4j")
    for name in unused:
        del sys.modules[name]
    opened = findspot.Case(case)
    atexit.register(opened.close)
    return opened


Case = Annotated["findspot.Case", Shared(open_case)]
