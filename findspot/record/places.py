"""The towns, regions and countries that Findspot knows by name."""

import tomllib
from importlib.resources import files

_TEXTS = tomllib.loads(files(__package__).joinpath("places.toml").read_text("utf-8"))
PLACE_LISTS: dict[str, list[str]] = {name: text.split(",") for name, text in _TEXTS.items()}
