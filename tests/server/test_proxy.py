"""Behind nginx on loopback, set up as the manual says, and with the usual slips."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from frontend.needs import need
from server.hosting import Host, eventually, refusal, served

MANUAL = (Path(__file__).parents[2] / "docs" / "server.md").read_text("utf-8")
LOCATION = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
LOGIN = ("ann", "sesame")
NEW_TABLE = {"rules": {"game": "alfred"}, "seats": ["human", "human"]}


def is_listening(port):
    with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
        return True


@contextmanager
def proxied(folder, upstream, location=LOCATION):
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    need(nginx, "nginx is missing: apt install nginx-light")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (folder / "players.htpasswd").write_text("{}:{{PLAIN}}{}\n".format(*LOGIN))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log off; {" ".join(f"{kind}_temp_path {kind};" for kind in kinds)}
            server {{
                listen 127.0.0.1:{port};
                {location.replace("http://127.0.0.1:8000", upstream.url)}
            }}
        }}
    """)
    with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            eventually(lambda: process.poll() is not None or is_listening(port))
            with Host(f"http://127.0.0.1:{port}", auth=LOGIN) as host:
                yield host
        finally:
            process.kill()


def test_a_host_header_without_the_port_lets_the_page_load_and_play(process_host, tmp_path):
    assert "Host $host;" in LOCATION
    with proxied(tmp_path, process_host) as host:
        script = re.search(r'src="(page/[^"]+\.js)"', host.get("/").text)[1]
        for site in ({}, {"Sec-Fetch-Site": "same-origin"}):
            headers = {"Origin": host.url, **site}
            assert host.get(script, headers=headers).status_code == 200
            assert host.post("/v1/tables", json=NEW_TABLE, headers=headers).status_code == 201
        stranger = {"Origin": "https://stranger.example"}
        assert refusal(host.get(script, headers=stranger)) == (403, "bad_origin")


def test_the_proxys_login_and_a_seats_token_go_together(process_host, tmp_path):
    with proxied(tmp_path, process_host) as host:
        table = host.open("ezra")
        table.headers = lambda seat: {} if seat is None else {"X-Seat-Token": table.tokens[seat]}
        assert host.get(table.path, auth=None).status_code == 401
        assert [table.view(seat)["player"] for seat in (1, None)] == [1, "spectator"]
        with table.stream(0) as updates:
            next(updates)
            table.play(0, "peek 0")
            assert next(updates)["has_looks"]
        assert refusal(table.send("/moves", None, move="peek 1")) == (401, "no_token")


def test_a_client_cannot_choose_the_address_that_its_tables_count_for(tmp_path):
    with served(":memory:", "--tables-per-hour", 1) as server, proxied(tmp_path, server) as host:
        host.open()
        response = host.post("/v1/tables", json=NEW_TABLE, headers={"X-Forwarded-For": "192.0.2.1"})
        assert refusal(response) == (429, "too_fast")
