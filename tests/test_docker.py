"""What can be checked of docker/ without a Docker engine."""

import re
from pathlib import Path

import yaml

from tests.support import run_cypher

ROOT = Path(__file__).parents[1]
SERVICES = yaml.safe_load((ROOT / "docker/compose.yaml").read_text())["services"]


def test_ports_are_published_only_on_loopback():
    ports = [port for service in SERVICES.values() for port in service["ports"]]
    assert [port.partition(":")[0] for port in ports] == ["127.0.0.1"] * 2


def test_neo4j_knows_every_setting(database):
    variables = SERVICES["neo4j"]["environment"].keys() - {"NEO4J_AUTH", "NEO4J_PLUGINS"}
    # The image reads one underscore as a dot, and two as an underscore.
    settings = {v.removeprefix("NEO4J_").replace("_", ".").replace("..", "_") for v in variables}
    assert settings < {row["name"] for row in run_cypher(database, "SHOW SETTINGS YIELD name")}


def test_the_image_gets_exactly_the_files_that_it_copies():
    copies = re.findall(r"^COPY (.+) \S+$", (ROOT / "docker/Dockerfile").read_text(), re.M)
    let_in = re.findall(r"^!(.+)$", (ROOT / "docker/Dockerfile.dockerignore").read_text(), re.M)
    assert set(" ".join(copies).split()) == set(let_in)
    assert all((ROOT / name).exists() for name in let_in)
