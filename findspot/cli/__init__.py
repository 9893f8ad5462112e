"""The `findspot` command. Each subcommand parses, calls one workflow and shows its result.

Workflows are imported inside the commands, so that `--help` loads neither torch nor the driver.
"""

import sys

import typer

from findspot.cli import (
    analysis,
    authorities,
    extraction,
    identity,
    job,
    judging,
    latent,
    looking,
    querying,
    record,
    reviewing,
    rewiring,
    server,
)
from findspot.cli.terminal import fail, narrating
from findspot.errors import FindspotError

app = typer.Typer(
    name="findspot",
    help="Load sourced claims into Neo4j, and find the links that they probably miss.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
ON_THE_RECORD = job, record, extraction, reviewing, identity, authorities, looking, querying
for module in (*ON_THE_RECORD, analysis, rewiring, latent, judging):
    app.add_typer(module.app)
app.add_typer(server.app, name="db")


def main() -> None:
    try:
        with narrating():
            app()
    except FindspotError as error:
        fail(str(error))
        sys.exit(1)
    except OSError as error:
        fail(f"{error.strerror}: {error.filename}" if error.filename else str(error))
        sys.exit(1)
