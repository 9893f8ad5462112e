"""Findspot's notices, as paragraphs of a report."""

from collections.abc import Iterable

from findspot.case.redaction.redactor import Redactor
from findspot.presentation.blocks import Block, Paragraph
from findspot.presentation.wording import without_advice


def remarks_of(heard: Iterable[str], redactor: Redactor | None) -> list[Block]:
    """Return notices as a report's reader needs them."""
    cleaned = map(redactor.notice if redactor else str, map(without_advice, heard))
    return [Paragraph(notice, "quiet") for notice in cleaned]
