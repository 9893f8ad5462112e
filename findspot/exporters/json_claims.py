"""JSON and JSON Lines, with one object a claim."""

import json
from collections.abc import Iterator
from pathlib import Path

from findspot.exporters.export import Export


def write_json(export: Export, path: Path) -> None:
    path.write_text("[\n" + ",\n".join(_objects(export)) + "\n]\n", encoding="utf-8")


def write_json_lines(export: Export, path: Path) -> None:
    path.write_text("".join(f"{line}\n" for line in _objects(export)), encoding="utf-8")


def _objects(export: Export) -> Iterator[str]:
    for row in export.rows():
        yield json.dumps({column: row.get(column) for column in export.columns}, ensure_ascii=False)
