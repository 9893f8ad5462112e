"""Installing, and checking the computer. The installer uv is a mock, which notes its commands."""

import json
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import findspot
from findspot.api import doctor
from findspot.util import files
from tests.support import findspot_command

ROOT = Path(__file__).parents[1]


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """Installs in a folder with a space and an accent, and gives the commands that ran."""
    (folder := tmp_path / "Żofia Orn").mkdir()
    for name in "start.py", "pyproject.toml", "requirements.lock":
        shutil.copy(ROOT / name, folder)
    monkeypatch.delenv("FINDSPOT_USUAL_TORCH", raising=False)
    monkeypatch.setattr(sys, "platform", "linux")

    def installs(programs=("uv",), refused=()):
        ran = []

        def uv(command, **_):
            if not (status := int(bool({*refused} & {*command}))) and "--dry-run" not in command:
                (folder / ".venv").mkdir(exist_ok=True)
                (folder / ".venv/pyvenv.cfg").touch()
                ran.append(command)
            return status

        with monkeypatch.context() as patched:
            patched.setattr(shutil, "which", lambda name, **_: name if name in programs else None)
            patched.setattr(subprocess, "call", uv)
            patched.setattr(subprocess, "run", lambda x, **_: subprocess.CompletedProcess(x, uv(x)))
            runpy.run_path(folder / "start.py")["main"]("install")
        return ran

    installs.folder = folder
    return installs


def test_python_3_11_and_the_small_torch_come_first_and_only_a_change_installs_again(installs):
    venv, pip = installs()
    assert "3.11" in venv and pip[-2:] == ["--torch-backend", "cpu"]
    assert installs() == []
    (installs.folder / "requirements.lock").write_bytes(b"numpy==2.0\n")
    assert installs() == [pip]


def test_what_cannot_be_fetched_gives_way_to_what_can(installs):
    venv, pip = installs(refused=["3.11", "cpu"])
    assert ">=3.11" in venv and "cpu" not in pip


def test_a_graphics_card_gets_the_usual_torch(installs):
    assert "cpu" not in installs(programs=["uv", "nvidia-smi"])[1]


def test_the_doctor_passes_this_computer_and_makes_no_case(tmp_path):
    folder = tmp_path / "OneDrive" / "case"
    done = findspot_command("doctor", "--case", folder, "--json")
    states = {own["check"]: own["state"] for own in json.loads(done.stdout)}
    assert not done.returncode and not folder.parent.exists()
    assert (states["Libraries"], states["Java"], states["The case's folder"]) == (
        "ok",
        "ok",
        "note",
    )


@pytest.mark.parametrize(
    ("code", "advice"),
    [("raise OSError('no libgomp.so')", "libgomp1"), ("import os; os._exit(9)", "install")],
)
def test_the_doctor_names_the_library_that_fails(tmp_path, monkeypatch, code, advice):
    (tmp_path / "broken.py").write_text(code, "utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), os.pathsep)
    monkeypatch.setattr(doctor, "LIBRARIES", ("json", "broken", "csv"))
    first, *_ = findspot.doctor(findspot.Case(tmp_path / "case"))
    assert first["state"] == "failed" and first["found"].startswith("broken does not load")
    assert advice in first["advice"]


def test_a_file_is_replaced_once_its_reader_lets_go(tmp_path, monkeypatch):
    """Windows is a mock here: it refuses twice."""
    refusals, replace = [PermissionError] * 2, Path.replace

    def as_on_windows(draft, path):
        if refusals:
            raise refusals.pop()
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    files.replace_text(tmp_path / "job.json", "İzmir")
    assert (tmp_path / "job.json").read_text("utf-8") == "İzmir"
