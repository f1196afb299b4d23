"""Runs `larch serve` as a child process."""

import logging
import os
import secrets
import shutil
import signal
import subprocess
import weakref
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO

from ._errors import StartError

StrPath = str | os.PathLike[str]

_LOG = logging.getLogger("larch_memory")
# The launcher of a fresh checkout builds Larch first.
_START_SECONDS = 900
# The server gives requests in progress 20 seconds, and then saves its indexes.
_STOP_SECONDS = 120


class Server:
    """Listens on a free port of loopback, with a token of its own, until it is stopped or this process ends."""

    def __init__(self, store: StrPath, command: StrPath | None, arguments: Sequence[str]) -> None:
        self.token = secrets.token_urlsafe(32)
        process = subprocess.Popen(
            [_find(command), "serve", f"--store={os.fspath(store)}", "--port=0", *arguments],
            env={**os.environ, "LARCH_TOKEN": self.token, "LARCH_PARENT": str(os.getpid())},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            # Ctrl-C in a notebook or a prompt is meant for the Python code alone.
            start_new_session=True,
        )
        self.stop = weakref.finalize(self, _stop, process, os.getpid())
        said: deque[str] = deque(maxlen=20)
        address: SimpleQueue[str] = SimpleQueue()
        Thread(target=_listen, args=(process.stdout, said, address), name="larch-serve", daemon=True).start()
        self.url = ""
        try:
            with suppress(Empty):
                self.url = address.get(timeout=_START_SECONDS)
        finally:
            if not self.url:
                self.stop()
        if not self.url:
            raise StartError("Larch did not start. " + ("\n".join(said) or f"Its exit status is {process.returncode}."))


def _find(command: StrPath | None) -> str:
    name = os.fspath(command or os.environ.get("LARCH_COMMAND") or "larch")
    found = shutil.which(name)
    if found is None:
        raise StartError(
            f'There is no command "{name}". Put Larch\'s launcher on the PATH, or its path into LARCH_COMMAND.'
        )
    return found


def _listen(output: IO[str], said: deque[str], address: SimpleQueue[str]) -> None:
    """Reads to the end, since a full pipe would stall the server."""
    with output:
        for line in map(str.rstrip, output):
            if line.startswith("http://"):
                address.put(line)
            else:
                said.append(line)
                _LOG.log(logging.WARNING if line.startswith("larch: warning") else logging.INFO, "%s", line)
    address.put("")


def _stop(process: subprocess.Popen[str], owner: int) -> None:
    # A forked child inherits this duty, but not the server.
    if os.getpid() != owner:
        return
    for ending in (signal.SIGTERM, signal.SIGKILL):
        if process.poll() is None:
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(process.pid, ending)
                process.wait(_STOP_SECONDS)
