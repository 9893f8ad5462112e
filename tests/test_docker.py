"""What can be checked of docker/ without a Docker engine.

No test builds the image or starts the containers. So nothing here shows that the base images exist,
that the dependencies install on them, or that the two containers reach each other.
"""

import json
import re
import shlex
import tomllib
from pathlib import Path

import yaml

from findspot.cypher.address import Address
from tests.cli.support import COMMANDS
from tests.support import run_cypher

ROOT = Path(__file__).parents[1]
SERVICES = yaml.safe_load((ROOT / "docker/compose.yaml").read_text())["services"]
DOCKERFILE = (ROOT / "docker/Dockerfile").read_text()


def test_ports_are_published_only_on_loopback():
    ports = [port for service in SERVICES.values() for port in service["ports"]]
    assert [port.partition(":")[0] for port in ports] == ["127.0.0.1"] * 2


def test_neo4j_knows_every_setting(database):
    variables = SERVICES["neo4j"]["environment"].keys() - {"NEO4J_AUTH", "NEO4J_PLUGINS"}
    # The image reads one underscore as a dot, and two as an underscore.
    settings = {v.removeprefix("NEO4J_").replace("_", ".").replace("..", "_") for v in variables}
    assert settings < {row["name"] for row in run_cypher(database, "SHOW SETTINGS YIELD name")}


def test_the_image_copies_what_installing_reads_and_nothing_else_gets_in():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lock = re.search(r"--constraints (\S+)", DOCKERFILE)[1]
    copied = " ".join(re.findall(r"^COPY (.+) \S+$", DOCKERFILE, re.M)).split()
    ignored = (ROOT / "docker/Dockerfile.dockerignore").read_text().splitlines()
    assert {*copied} == {"pyproject.toml", "LICENSE", project["name"], project["readme"], lock}
    assert all((ROOT / name).exists() for name in copied)
    assert "*" in ignored
    assert {line[1:] for line in ignored if line.startswith("!")} == {*copied}


def test_the_images_command_parses_and_serves_the_published_port():
    *_, script = json.loads(re.search(r"^CMD (.+)", DOCKERFILE, re.M)[1])
    first, second = (shlex.split(line.partition("findspot ")[2]) for line in script.split("&&"))
    assert " ".join(first) in COMMANDS
    given = COMMANDS[second[0]].make_context(second[0], second[1:]).params
    [published] = SERVICES["dashboard"]["ports"]
    assert (given["host"], str(given["port"])) == ("0.0.0.0", published.rpartition(":")[2])


def test_the_dashboards_environment_selects_the_neo4j_container(monkeypatch):
    for name, value in SERVICES["dashboard"]["environment"].items():
        monkeypatch.setenv(name, value)
    address, neo4j = Address.from_environment(), SERVICES["neo4j"]
    assert address.uri == f"bolt://neo4j:{neo4j['ports'][0].rpartition(':')[2]}"
    login = re.sub(r":\?[^}]*", "", neo4j["environment"]["NEO4J_AUTH"])
    assert f"{address.username}/{address.password}" == login
