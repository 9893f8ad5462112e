"""Resolve Neo4j and OpenGDS with Maven, and pin every jar by its hash. Needs `mvn`."""

import hashlib
import subprocess
import tempfile
from pathlib import Path

NEO4J, GDS = "5.26.30", "2.13.9"
GDS_PARTS = [
    "proc",
    "proc-sysinfo",
    "opengds-extension",
    "open-model-catalog",
    "open-write-services",
]
ROOTS = [("org.neo4j", "neo4j", NEO4J), *(("org.neo4j.gds", part, GDS) for part in GDS_PARTS)]
LOCK = Path(__file__).parents[1] / "findspot/cypher/server/jars.lock"


def element(tag, group, artifact, version, inner=""):
    return (
        f"<{tag}><groupId>{group}</groupId><artifactId>{artifact}</artifactId>"
        f"<version>{version}</version>{inner}</{tag}>"
    )


def resolved_lines():
    dependencies = "".join(element("dependency", *root) for root in ROOTS)
    inner = f"<modelVersion>4.0.0</modelVersion><dependencies>{dependencies}</dependencies>"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(element("project", "findspot", "lock", "1", inner))
        options = ["includeScope=runtime", "outputAbsoluteArtifactFilename=true", "outputFile=list"]
        command = ["mvn", "-q", "-B", "dependency:list", *(f"-D{option}" for option in options)]
        subprocess.run(command, cwd=folder, check=True)
        lines = Path(folder, "list").read_text().splitlines()
    return [line.split()[0] for line in lines if ":jar:" in line]


def pinned(line):
    group, artifact, _, *classifier, version, _, path = line.split(":")
    sha256 = hashlib.sha256(Path(path).read_bytes()).hexdigest()
    return f"{':'.join([group, artifact, version, *classifier])} {sha256}\n"


if __name__ == "__main__":
    LOCK.write_text("".join(sorted(map(pinned, resolved_lines()))))
