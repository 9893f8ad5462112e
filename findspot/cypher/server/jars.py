"""Neo4j and OpenGDS themselves: fetched once for all cases, and held to pinned hashes."""

import tempfile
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

DOWNLOADS_AT_ONCE = 6


class Jar(NamedTuple):
    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def place(self) -> Path:
        folder = "plugins" if self.group == "org.neo4j.gds" else "lib"
        return Path(folder, "-".join(filter(None, self[1:])) + ".jar")


def pinned_jars() -> list[Jar]:
    lines = files(__package__).joinpath("jars.lock").read_text().splitlines()
    return [Jar(sha256, *coordinate.split(":")) for coordinate, sha256 in map(str.split, lines)]


def install(cache: Path, jars: Sequence[Jar], repository: str | None = None) -> Path:
    """The folder that holds `lib/` and `plugins/`. A missing or damaged jar is fetched again."""
    folder = cache / f"neo4j-{digest(*(jar.sha256 for jar in jars))}"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "download.lock"):
        wanted = [jar for jar in jars if not has_sha256(folder / jar.place, jar.sha256)]
        if wanted:
            _download(wanted, folder, repository)
    return folder


def _download(jars: Sequence[Jar], folder: Path, repository: str | None) -> None:
    from jgo.maven import MavenContext

    def fetch(jar: Jar) -> None:
        component = maven.project(jar.group, jar.artifact).at_version(jar.version)
        try:
            staged = component.artifact(classifier=jar.classifier).resolve()
        except (OSError, RuntimeError, ValueError) as error:
            raise _failure(jar, f"could not be fetched ({type(error).__name__})") from error
        if not has_sha256(staged, jar.sha256):
            raise _failure(jar, "does not match its pinned hash")
        (folder / jar.place).parent.mkdir(exist_ok=True)
        staged.replace(folder / jar.place)

    with (
        tempfile.TemporaryDirectory(dir=folder) as staging,
        step("Downloading Neo4j and OpenGDS (138 MB, once)", len(jars)) as advance,
        ThreadPoolExecutor(DOWNLOADS_AT_ONCE) as pool,
    ):
        remotes = {"mirror": repository} if repository else None
        maven = MavenContext(repo_cache=Path(staging), remote_repos=remotes, timeout=60)
        for _ in pool.map(fetch, jars):
            advance()


def _failure(jar: Jar, cause: str) -> FindspotError:
    return FindspotError(
        f"The download of Neo4j failed: {jar.place.name} {cause}. "
        "Check your connection and try again; the files that did arrive are kept."
    )
