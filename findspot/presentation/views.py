"""A saved view of the graph as a figure in a file."""

from dataclasses import replace
from pathlib import Path
from typing import TypedDict

from findspot.api.views import read_view, saved_view
from findspot.case.case import Case
from findspot.case.files import File
from findspot.case.outputs import check_not_a_source, writing_output
from findspot.errors import BadArgument
from findspot.presentation.diagrams import contents, png, svg


class ExportedView(TypedDict):
    """The figure that was written."""

    file: str
    contents: str
    """What it draws, in a sentence."""


def export_view(case: Case, name: str, file: File, *, overwrite: bool = False) -> ExportedView:
    """Write a saved view as a figure, with a legend. It has the real names.

    Args:
        name: The view's name.
        file: Where to write it. The name ends in `.svg` or `.png`.
        overwrite: Replace the file even if Findspot did not write it, or it has been edited.

    Returns:
        The file, and what it draws.

    Raises:
        NotFound: No view has that name.
        BadArgument: The file is neither `.svg` nor `.png`.
        Conflict: The file is one of the case's sources, or holds someone's own work.

    Example:
        >>> findspot.export_view(case, "Varro's buyers", "buyers.svg")
    """
    if (suffix := (path := Path(file)).suffix.lower()) not in (".svg", ".png"):
        raise BadArgument("A figure is a file that ends in .svg or .png.")
    check_not_a_source(case, path)
    diagram = replace(saved_view(case, name), limits=read_view(case, name).limits(named=True))
    with writing_output(path, overwrite) as draft:
        draft.write_bytes(png(diagram) if suffix == ".png" else svg(diagram).encode())
    return ExportedView(file=str(path), contents=contents(diagram))
