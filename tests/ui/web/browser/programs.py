"""Finding the programs that the browser tests need. Run as a script, it fails if one is missing."""

import shutil
import sys

# The headless shell is the same browser without its windows, and so opens a page sooner.
_CHROMIUM_COMMANDS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
CHROMIUM_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    # Imitating a graphics card, and optimizing scripts that run once, would only cost time.
    "--disable-gpu",
    "--js-flags=--no-opt --no-maglev",
)


def find_chromium():
    return next(filter(None, map(shutil.which, _CHROMIUM_COMMANDS)), None)


def has_webkit():
    return all(map(shutil.which, ("WebKitWebDriver", "Xvfb")))


def can_read_pdf():
    return bool(shutil.which("pdftotext"))


if __name__ == "__main__":
    sys.exit(not (find_chromium() and has_webkit() and can_read_pdf()))
