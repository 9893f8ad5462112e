"""Neo4j and OpenGDS themselves: fetched once for all cases, and held to pinned hashes."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from findspot.errors import FindspotError
from findspot.record.keys import digest
from findspot.util.files import has_sha256
from findspot.util.progress import step

MAVEN_CENTRAL, DOWNLOADS_AT_ONCE = "https://repo.maven.apache.org/maven2", 6


class Jar(NamedTuple):
    """A file in a Maven repository, with its pinned hash."""

    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def place(self) -> Path:
        folder = "plugins" if self.group == "org.neo4j.gds" else "lib"
        return Path(folder, "-".join(filter(None, self[1:])) + ".jar")

    @property
    def address(self) -> str:
        name = self.place.name.removeprefix(f"{self.group}-")
        return "/".join((*self.group.split("."), self.artifact, self.version, name))


def pinned_jars() -> list[Jar]:
    lines = files(__package__).joinpath("jars.lock").read_text("utf-8").splitlines()
    return [Jar(sha256, *coordinate.split(":")) for coordinate, sha256 in map(str.split, lines)]


def install(cache: Path, jars: Sequence[Jar], repository: str | None = None) -> Path:
    """Return the folder that holds `lib/` and `plugins/`.

    A missing or damaged jar is fetched again.
    """
    folder = _folder(cache, jars)
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "download.lock"):
        if wanted := missing(cache, jars):
            _download(wanted, folder, repository or MAVEN_CENTRAL)
    return folder


def missing(cache: Path, jars: Sequence[Jar]) -> list[Jar]:
    folder = _folder(cache, jars)
    return [jar for jar in jars if not has_sha256(folder / jar.place, jar.sha256)]


def _folder(cache: Path, jars: Sequence[Jar]) -> Path:
    return cache / f"neo4j-{digest(*(jar.sha256 for jar in jars))}"


def _download(jars: Sequence[Jar], folder: Path, repository: str) -> None:
    import pooch  # type: ignore[import-untyped]

    pooch.get_logger().setLevel("ERROR")
    registry = {jar.place.as_posix(): jar.sha256 for jar in jars}
    urls = {jar.place.as_posix(): f"{repository.rstrip('/')}/{jar.address}" for jar in jars}
    store = pooch.Pooch(folder, "", registry, urls, retry_if_failed=2)

    def fetch(name: str) -> None:
        (folder / name).parent.mkdir(exist_ok=True)
        try:
            # Several users may share the cache.
            Path(store.fetch(name)).chmod(0o644)
        except (OSError, ValueError) as error:
            cause = f"could not be fetched ({type(error).__name__})"
            cause = "does not match its pinned hash" if type(error) is ValueError else cause
            raise FindspotError(
                f"The download of Neo4j failed: {name} {cause}. "
                "Check your connection and try again; the files that did arrive are kept."
            ) from error

    with (
        step("Downloading Neo4j and OpenGDS (138 MB, once)", len(jars)) as advance,
        ThreadPoolExecutor(DOWNLOADS_AT_ONCE) as pool,
    ):
        for _ in pool.map(fetch, registry):
            advance()
