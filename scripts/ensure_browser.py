"""See that the browser tests have a Chromium: the system's, Debian's, or Playwright's own."""

import os
import shutil
import subprocess
import sys

# The shell is the same engine without a browser's windows, and takes half the time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def system_browser():
    return next(filter(None, map(shutil.which, NAMES)), None)


if __name__ == "__main__" and not system_browser():
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-qq", "--yes", NAMES[0]], check=True)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
