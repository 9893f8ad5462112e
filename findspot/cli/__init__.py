"""The `findspot` command. Each subcommand parses, calls one workflow and shows its result.

Workflows are imported inside the commands, so that `--help` loads neither torch nor the driver.
"""

import os
import sys
from importlib import import_module

import typer

from findspot.cli import (
    analysis,
    authorities,
    dashboard,
    decisions,
    extraction,
    identity,
    job,
    judging,
    latent,
    loading,
    looking,
    querying,
    record,
    reviewing,
    rewiring,
    server,
)
from findspot.cli.terminal import fail, narrating
from findspot.errors import FindspotError

INTERRUPTED = 130

app = typer.Typer(
    name="findspot",
    help="Load sourced claims into Neo4j, and find the links that they probably miss.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
ON_THE_RECORD = job, dashboard, loading, record, extraction, reviewing, identity, authorities
for module in (*ON_THE_RECORD, looking, querying, analysis, rewiring, latent, judging, decisions):
    app.add_typer(module.app)
app.add_typer(server.app, name="db")


@app.callback()
def _import_the_driver_alone() -> None:
    # It imports these if it can. We send it neither, and they take longer than most commands do.
    unused = [name for name in ("pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(unused))  # type: ignore[arg-type]
    import_module("findspot.cypher.database")
    for name in unused:
        del sys.modules[name]


def main() -> None:
    try:
        with narrating():
            app()
    except SystemExit as ending:
        if ending.code == INTERRUPTED:
            # Freeing what a large load has read takes seconds, and every change is journalled.
            sys.stdout.flush()
            os._exit(INTERRUPTED)
        raise
    except FindspotError as error:
        fail(str(error))
        sys.exit(1)
    except MemoryError:
        fail("The machine has too little free memory for this. Close other programs.")
        sys.exit(1)
    except OSError as error:
        fail(f"{error.strerror}: {error.filename}" if error.filename else str(error))
        sys.exit(1)
