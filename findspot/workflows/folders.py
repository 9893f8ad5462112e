import os
from pathlib import Path

from platformdirs import user_cache_path

File = str | os.PathLike[str]


def user_cache() -> Path:
    """What all cases share, such as the download of Neo4j."""
    return Path(os.environ.get("FINDSPOT_CACHE") or user_cache_path("findspot")).resolve()
