"""What files are called in citations: their names, with as many folders as tell namesakes apart."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path, PurePath

from findspot.loaders.inputs import EarlierSources


def titles_of(paths: Collection[Path], earlier: EarlierSources) -> dict[Path, str]:
    """Return a title for each file that no other has. A corrected file keeps its own."""
    endings = {path: _endings(path, earlier.place(path)) for path in paths}
    uses = Counter(ending for own in endings.values() for ending in own)
    replaced = {path: earlier.at(path) for path in paths}
    uses.update(source.title for source in {*earlier.sources} - {*replaced.values()})

    def title(path: Path) -> str:
        own, source = endings[path], replaced[path]
        if source and source.title in own:
            return source.title
        return next((ending for ending in own if uses[ending] == 1), own[-1])

    return {path: title(path) for path in paths}


def _endings(path: Path, place: str) -> list[str]:
    """Return "letter.txt", "1970/letter.txt" and so on. A link goes by its own name."""
    _, *folders, name = PurePath("/", place).parts
    parts = [*folders, name if path.name in ("", "..") else path.name]
    return ["/".join(parts[start:]) for start in reversed(range(len(parts)))]
