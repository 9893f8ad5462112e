"""What the commands on latent spaces share."""

from typing import Annotated

from typer import Option

import findspot
from findspot.cli.terminal import say, table
from findspot.presentation import latent as words

Space = Annotated[
    str | None, Option(metavar="NAME", help="An embedding model: by default the best tested.")
]


def show_entry(heading: str, notes: list[str]) -> None:
    say(f"\n{heading}", "bold")
    for note in notes:
        say(f"  {note}")


def show_links(links: list["findspot.LikelyLink"], title: str) -> None:
    table(["guess", "score"], ([words.likely_link(x), f"{x['score']:.3f}"] for x in links), title)
