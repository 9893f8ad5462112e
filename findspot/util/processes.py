"""Starting a process that outlives this one and its terminal."""

import subprocess
import sys
from typing import Any

DETACHED: dict[str, Any] = {"stdin": subprocess.DEVNULL, "start_new_session": True}
"""The options of `Popen` that keep Ctrl-C, and a closing window, from reaching the process."""
if sys.platform == "win32":
    DETACHED["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
