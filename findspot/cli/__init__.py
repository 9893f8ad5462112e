"""The `findspot` command. Each module here has the commands of the api module of its name.

A command parses, makes one public call and shows its result. `findspot` imports a call only when
it is first used, so `--help` loads neither torch nor the driver.
"""

import os
import sys
from importlib import import_module
from pkgutil import walk_packages

from findspot.cli.commands import app
from findspot.cli.terminal import fail, narrating
from findspot.errors import FindspotError

INTERRUPTED = 130

for module in walk_packages(__path__, f"{__name__}."):
    import_module(module.name)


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
