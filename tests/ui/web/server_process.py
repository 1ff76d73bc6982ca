"""A real `keypeg web` process on loopback."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

# This keypeg deals the same codes each time, so that no test's guess wins by chance.
_SEEDED = "import secrets; secrets.randbits = lambda _: 1; import keypeg.__main__"
_LISTENING_AT = re.compile(r"http://127\.0\.0\.1:(\d+)/")


class Server:
    """Use it as `with Server(home, "--share") as server`. It must end with no traceback.

    `address` has no slash at its end, and stays the same after `kill` and `start`.
    """

    def __init__(self, home, *options, env=None, command=(sys.executable, "-c", _SEEDED)):
        self.home, self.port, self.process = Path(home), 0, None
        on_loopback = ["--host", "127.0.0.1"] if "--share" in options else []
        self._command = [*command, "web", "--no-open", *on_loopback, *options]
        self._env = {**os.environ, "KEYPEG_HOME": str(home), **(env or {})}

    @property
    def address(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def token(self):
        return (self.home / "web" / "token").read_text()

    @property
    def errors(self):
        """All that it has written to standard error, over every start."""
        return Path(self._errors.name).read_text("utf-8")

    def __enter__(self):
        self._errors = tempfile.NamedTemporaryFile("a")
        return self.start()

    def __exit__(self, *_):
        self.kill()
        with self._errors:
            assert "Traceback" not in self.errors, self.errors

    def start(self):
        self.process = subprocess.Popen(
            [*self._command, "--port", str(self.port)],
            env=self._env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            encoding="utf-8",
        )
        found = next(filter(None, map(_LISTENING_AT.search, self.process.stdout)), None)
        assert found, self.errors
        self.port = int(found[1])
        build_opener(ProxyHandler({})).open(f"{self.address}/alive", timeout=120).close()
        return self

    def kill(self, how=signal.SIGKILL):
        """Return the exit status."""
        self.process.send_signal(how)
        status = self.process.wait(60)
        self.process.stdout.close()
        return status

    def restart(self):
        self.kill()
        self.start()
