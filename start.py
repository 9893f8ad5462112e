"""Install Findspot in this folder if need be, and then run something.

    python3 start.py demo       or any other command of findspot
    python3 start.py test       with any options of pytest
    python3 start.py lint
    python3 start.py install
    python3 start.py lock       writes requirements.lock anew

Any Python from 3.8 on can run this. It fetches a newer one for Findspot if it must.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
VENV, TOOLS = HERE / ".venv", HERE / ".tools"
# DGL has no build for a later Python. There, torch does its work.
PYTHONS = "3.11", ">=3.11"
PYTEST = "pytest --numprocesses 2 --dist loadgroup --no-loadscope-reorder"
LOCK = (
    "pip compile pyproject.toml --extra dev --universal --python-version 3.11 --no-header "
    "--no-annotate --quiet --output-file requirements.lock"
)
LINTERS = "ruff check .", "ruff format --check .", "mypy", "lint-imports"


def run(*command, folder=HERE):
    """Run a command, and end as it did if it fails."""
    status = subprocess.call([*map(str, command)], cwd=folder)
    if status:
        sys.exit(status)


def works(*command):
    """Return whether a command succeeds, with no patience for a server that is out of reach."""
    hasty = {**os.environ, "UV_HTTP_RETRIES": "0", "UV_HTTP_TIMEOUT": "15"}
    done = subprocess.run([*map(str, command)], cwd=HERE, env=hasty, capture_output=True)
    return not done.returncode


def installer():
    """Return uv, which goes into a folder of its own if the computer lacks it."""
    found = shutil.which("uv") or shutil.which("uv", path=str(TOOLS / SCRIPTS))
    if not found:
        run(sys.executable, "-m", "venv", TOOLS)
        run(TOOLS / SCRIPTS / "python", "-m", "pip", "install", "--quiet", "uv")
    return found or TOOLS / SCRIPTS / "uv"


def wants_small_torch():
    """Return whether the usual torch would bring gigabytes for a graphics card that is not here."""
    is_left_to_us = not os.environ.get("FINDSPOT_USUAL_TORCH")
    return is_left_to_us and sys.platform == "linux" and not shutil.which("nvidia-smi")


def install():
    wanted = b"".join(
        (HERE / name).read_bytes() for name in ("pyproject.toml", "requirements.lock")
    )
    stamp, digest = VENV / "installed", hashlib.sha256(wanted + bytes(HERE)).digest()
    if stamp.is_file() and stamp.read_bytes() == digest:
        return
    uv = installer()
    print("Installing Findspot. That takes a few minutes, once.", file=sys.stderr)
    if not (VENV / "pyvenv.cfg").is_file() and not works(uv, "venv", "--python", PYTHONS[0], VENV):
        run(uv, "venv", "--python", PYTHONS[1], VENV)
    pip = [uv, "pip", "install", "--python", VENV, "--compile-bytecode"]
    pip += ["--constraints", "requirements.lock", "--editable", ".[dev]"]
    small = ["--torch-backend", "cpu"]
    run(*pip, *(small if wants_small_torch() and works(*pip, *small, "--dry-run") else []))
    stamp.write_bytes(digest)


def tool(line, *more, folder=HERE):
    name, *arguments = line.split()
    run(VENV / SCRIPTS / name, *arguments, *more, folder=folder)


def main(task="--help", *arguments):
    if task == "lock":
        run(installer(), *LOCK.split())
        return
    install()
    if task == "test":
        tool("python scripts/ensure_browser.py")
        tool(PYTEST, *arguments)
    elif task == "lint":
        for line in LINTERS:
            tool(line)
    elif task != "install":
        tool("findspot", task, *arguments, folder=Path.cwd())


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
