"""The `serve` command."""

import signal
import subprocess
import sys

import pytest

from cardrules.cli import main
from cardrules.server._serve import listen
from server.hosting import PATIENCE, refusal, served


def test_it_serves_on_loopback_with_its_flags_until_interrupted():
    flags = ("--allow-origin", "https://friend.example", "--allow-host", "cards.example")
    with served(":memory:", *flags, "--max-tables", 1) as host:
        assert host.url.startswith("http://127.0.0.1:")
        headers = {"Origin": "https://friend.example", "Host": "cards.example"}
        assert "<title>cardrules</title>" in host.get("/", headers=headers).text
        host.open()
        body = {"rules": {"game": "ezra"}, "seats": ["human", "human"]}
        assert refusal(host.post("/v1/tables", json=body)) == (429, "too_many_tables")
        host.process.send_signal(signal.SIGINT)
        assert host.process.wait(PATIENCE) == 0
        assert host.process.stdout.read() == ""


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--port", "70000"], "from 0 to 65535"),
        (["--host", ""], "the host is empty"),
        (["--db", ""], "--db is empty"),
        (["--db", "."], "cannot use the database"),
        (["--allow-origin", "localhost"], "an origin is like"),
    ],
)
def test_a_wrong_flag_is_explained(capsys, flags, cause):
    assert main(["serve", "--port", "0", "--db", ":memory:", *flags]) == 2
    assert cause in capsys.readouterr().err


def test_a_port_in_use_is_explained(capsys):
    with listen("127.0.0.1", 0) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1]), "--db", ":memory:"]) == 2
    assert "try another --host or --port" in capsys.readouterr().err


def test_without_the_extra_it_says_what_to_install():
    program = (
        "import sys; sys.modules['litestar'] = sys.modules['uvicorn'] = None;"
        "from cardrules.cli import main; sys.exit(main(['serve']))"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.returncode == 2
    assert result.stderr.startswith("cardrules serve: the server needs litestar")
    assert 'pip install ".[server]"' in result.stderr
