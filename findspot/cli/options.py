"""Options that several commands share."""

import atexit
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from findspot.record.claim import Stance
from findspot.record.dates import DateOrder
from findspot.record.scope import Scope, View

if TYPE_CHECKING:
    from findspot.case.case import Case

CASE = Path("case")
PEOPLE = View.PEOPLE

CaseFolder = Annotated[
    Path, Option("--case", envvar="FINDSPOT_CASE", metavar="DIR", help="The case's folder.")
]
AsJson = Annotated[bool, Option("--json", help="Print one JSON value.")]
Top = Annotated[int, Option(min=1, metavar="N", help="How many to list.")]
Name = Annotated[str, Argument(help="An entity's name, or its key.")]

Files = Annotated[list[Path], Argument(metavar="FILE…", help="Files or folders to load.")]
Mapping = Annotated[
    Path | None, Option(metavar="FILE", help="A TOML file that says what a table's columns mean.")
]
Order = Annotated[
    DateOrder | None,
    Option(case_sensitive=False, help="The order of day, month and year, if the file hides it."),
]
Century = Annotated[
    int | None,
    Option(metavar="YEAR", help="Years of two digits fall in the hundred from this, such as 1800."),
]
TextColumn = Annotated[
    str | None, Option(metavar="HEADING", help="Read this column of a table as prose.")
]
Format = Annotated[
    str | None,
    Option(metavar="SUFFIX", help="Read files as this format, such as csv, txt, json or mbox."),
]
Delimiter = Annotated[
    str | None, Option(metavar="MARK", help="What parts a row's cells: one character, or tab.")
]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="The text's encoding, such as windows-1250.")
]
SkipBad = Annotated[
    bool, Option("--skip-bad", help="List the files that cannot be read, and load the rest.")
]

After = Annotated[str | None, Option(metavar="DATE", help="Only claims wholly after this date.")]
Before = Annotated[str | None, Option(metavar="DATE", help="Only claims wholly before this date.")]
Sources = Annotated[
    list[str] | None,
    Option("--source", help="Only this source: its title, its id or a cited work. Repeatable."),
]
Stances = Annotated[
    list[Stance] | None,
    Option("--stance", case_sensitive=False, help="Only claims with this stance. Repeatable."),
]

ViewName = Annotated[
    View, Option(case_sensitive=False, help="How mail becomes a graph. Other data is unchanged.")
]
Domains = Annotated[
    list[str] | None, Option("--domain", help="Only mail within this domain. Repeatable.")
]
MaxRecipients = Annotated[
    int | None, Option(min=1, metavar="N", help="Mail to more people than this makes no ties.")
]

Model = Annotated[
    str | None, Option(metavar="NAME", help="A model that `train` lists: combined by default.")
]
OnlyModel = Annotated[
    str | None, Option(metavar="NAME", help="Train only this model and the baselines.")
]
By = Annotated[str | None, Option(metavar="NAME", help="Who decides: your login by default.")]
Online = Annotated[bool, Option("--online", help="Allow a service that is not on this machine.")]
Seed = Annotated[int, Option(min=0, help="Fixes every random choice.")]
Device = Annotated[Literal["cpu", "cuda"], Option(help="Where to train.")]


def opened(folder: Path) -> "Case":
    from findspot.case.case import Case

    case = Case(folder)
    atexit.register(case.close)
    return case


def scope(
    after: str | None,
    before: str | None,
    sources: list[str] | None = None,
    stances: list[Stance] | None = None,
    view: View = View.PEOPLE,
    domains: list[str] | None = None,
    most_recipients: int | None = None,
) -> Scope:
    from findspot.api.scopes import limit_to

    return limit_to(
        after=after,
        before=before,
        sources=sources or (),
        stances=stances or (),
        view=view,
        domains=domains or (),
        most_recipients=most_recipients,
    )
