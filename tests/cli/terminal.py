"""Running a command on a pseudo-terminal."""

import os
import select
import subprocess
import sys
from contextlib import contextmanager

import pytest

pty = pytest.importorskip("pty")
PATIENCE = 120


class Terminal:
    def __init__(self, descriptor):
        self.descriptor = descriptor

    def read(self, until=None):
        """The output up to this ending, or else up to the program's end."""
        data = b""
        while until is None or not data.endswith(until.encode()):
            assert select.select([self.descriptor], [], [], PATIENCE)[0], data
            try:
                chunk = os.read(self.descriptor, 1 << 16)
            except OSError:
                chunk = b""
            if not chunk:
                assert until is None, data
                break
            data += chunk
        return data.decode()

    def type(self, line):
        os.write(self.descriptor, f"{line}\n".encode())


@contextmanager
def on_terminal(*arguments, columns=100):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "cardrules", *map(str, arguments)]
    settings = {"TERM": "xterm-256color", "PYTHONUTF8": "1", "NO_COLOR": ""}
    settings |= {"COLUMNS": str(columns), "LINES": "24"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(command, env=os.environ | settings, **streams) as process:
        os.close(theirs)
        try:
            yield Terminal(ours)
        finally:
            process.kill()
            os.close(ours)
