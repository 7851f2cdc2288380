"""Standard streams that are closed, full, appended to, or not UTF-8."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from cardrules import dumps, loads
from records.samples import BASE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's devices")
# Its tags make it longer than a pipe holds.
LONG = BASE + "".join(f"tag.n{n} = {'x' * 60_000}\n" for n in range(4))


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """Runs a line of bash, and gives its status and its complaints."""
    monkeypatch.chdir(tmp_path)
    Path("game.txt").write_text(BASE)

    def run(line, **settings):
        script = f'set -o pipefail; cardrules() {{ "$0" -m cardrules "$@"; }}; {line}'
        command = ["bash", "-c", script, sys.executable]
        done = subprocess.run(command, env=os.environ | settings, capture_output=True, input=b"")
        return done.returncode, done.stderr.decode("latin-1")

    return run


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("cardrules convert game.txt > /dev/full", "No space left"),
        ("ulimit -f 64; cardrules convert long.txt > out.json", "File too large"),
        ("cardrules convert long.txt | head -c 9", "closed before the record's end"),
    ],
)
def test_output_that_is_cut_short_fails(shell, line, cause, unbuffered):
    Path("long.txt").write_text(LONG)
    status, err = shell(line, PYTHONUNBUFFERED=unbuffered)
    assert (status != 0, cause in err, err.count("\n")) == (True, True, 1), err


def test_dev_stdout_is_appended_to(shell):
    shell("echo old > log; { cardrules convert game.txt /dev/stdout; echo new; } >> log")
    assert Path("log").read_text() == f"old\n{dumps(loads(BASE))}new\n"


@pytest.mark.parametrize("line", ["replay - <&-", "replay game.txt >&-", "record new.txt <&-"])
def test_a_closed_stream_is_named(shell, line):
    assert shell(f"cardrules {line}") == (2, "cardrules: standard input or output is closed\n")


def test_a_closed_stream_that_is_not_needed_does_no_harm(shell):
    assert shell("cardrules convert game.txt game.json <&- >&- 2>&-") == (0, "")
    assert loads(Path("game.json").read_text()) == loads(BASE)


def test_a_latin_1_terminal(shell):
    Path("game.txt").write_text(BASE.replace("Bob", "李").replace("Ann", "Zoë"), "utf-8")
    lines = "cardrules replay game.txt > told && cardrules convert game.txt > game.json"
    assert shell(lines, PYTHONIOENCODING="latin-1") == (0, "")
    assert b"Zo\xeb" in Path("told").read_bytes()
    assert loads(Path("game.json").read_bytes()).players == ("Zoë", "李")
