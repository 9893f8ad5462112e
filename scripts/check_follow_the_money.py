"""Check exports with the followthemoney package: python scripts/check_follow_the_money.py FILE…

It needs that package, whose PyICU must be compiled, and so is run in an environment of its own.
"""

import json
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path


def faults(path: Path) -> Iterator[str]:
    """Yield each value that the model drops, and each reference to a missing or unfit entity."""
    model = import_module("followthemoney").model
    items = [json.loads(line) for line in path.read_bytes().splitlines()]
    schemata = {item["id"]: model.get(item["schema"]) for item in items}
    if len(schemata) < len(items):
        yield "Two entities have one id."
    for item in items:
        schema = schemata[item["id"]]
        schema.validate(item)
        for name, values in item["properties"].items():
            property = schema.get(name)
            for value in values:
                if not property or not property.type.clean(value):
                    yield f"{item['id']}: {schema.name} cannot have the {name} {value!r}."
                elif property.range and not (
                    value in schemata and schemata[value].is_a(property.range)
                ):
                    yield f"{item['id']}: its {name} is no {property.range.name}."


if __name__ == "__main__":
    found = [f"{name}: {fault}" for name in sys.argv[1:] for fault in faults(Path(name))]
    print("\n".join(found) or "All are valid.")
    sys.exit(bool(found))
