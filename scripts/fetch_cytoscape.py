"""Fetch the pinned Cytoscape.js and fcose again, with their licences. It needs npm."""

import hashlib
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

FOLDER = Path(__file__).parents[1] / "findspot" / "dashboards" / "graph" / "vendor"
# Each package's version, the file that is shipped, and the SHA-256 of npm's archive.
PINNED = {
    "cytoscape": (
        "3.35.1",
        "dist/cytoscape.min.js",
        "50e442572bcfb79abd1e373f204b9dc2a9ff8955ec0ed97ce829f2ec61c78248",
    ),
    "layout-base": (
        "2.0.1",
        "layout-base.js",
        "34165e46d8c4b9d719a592e39a60fa5f7324c21a3edd02733e1116b17013defd",
    ),
    "cose-base": (
        "2.2.0",
        "cose-base.js",
        "612ec91a30b7f2dc158cca4846eeea1b7f89a97fc672951da3c1932107de6da8",
    ),
    "cytoscape-fcose": (
        "2.2.0",
        "cytoscape-fcose.js",
        "4e1f30e1821fdd4b66f21043c8ea40a8e2ad0ba75e4ccdd2c24d289cf5595432",
    ),
}


def fetch(name: str, version: str, script: str, sha256: str) -> None:
    with TemporaryDirectory() as scratch:
        subprocess.run(["npm", "pack", "--silent", f"{name}@{version}"], cwd=scratch, check=True)
        [path] = Path(scratch).iterdir()
        if (found := hashlib.sha256(path.read_bytes()).hexdigest()) != sha256:
            raise SystemExit(f"{path.name} has the hash {found}, which is not the pinned one.")
        with tarfile.open(path) as archive:
            for member, suffix in (script, "js"), ("LICENSE", "LICENSE"):
                content = archive.extractfile(f"package/{member}").read()
                (FOLDER / f"{name}.{suffix}").write_bytes(content)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, pin in PINNED.items():
        fetch(name, *pin)
