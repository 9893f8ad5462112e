"""The namespaces of a corrected file's ids, which are those of the file that it replaces."""

import json
import re

from findspot.loaders.inputs import Sheet
from findspot.loaders.mapping.file import MappingFile
from findspot.loaders.mapping.plan import PROPOSED, MappableTable


def with_earlier_namespaces(text: str, sheet: Sheet) -> str:
    """Return the mapping with the earlier source's namespaces in place of proposed ones.

    A proposal may have been made before the user said which source the file replaces.
    """
    earlier = sheet.file.earlier and sheet.file.earlier.options.mapping
    if not earlier or earlier == text or PROPOSED not in text:
        return text
    before, now = (_namespaces(each, sheet) for each in (earlier, text))
    proposed = MappableTable(sheet.grid).namespace
    for key in before.keys() & now.keys():
        if now[key].startswith(proposed):
            written = json.dumps(before[key], ensure_ascii=False)
            text = written.join(re.split(rf"[\"']{re.escape(now[key])}[\"']", text))
    return text


def _namespaces(mapping: str, sheet: Sheet) -> dict[tuple[str, ...], str]:
    """Return a mapping's namespaces, by the columns that hold their ids."""
    rules = MappingFile.from_toml(mapping).for_sheet(sheet.name)
    entities = rules.entities.values() if rules else ()
    return {entity.key.choices: entity.namespace for entity in entities if entity.key}
