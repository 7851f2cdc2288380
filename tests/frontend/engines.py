"""Debian's Firefox and WebKit, which Playwright cannot drive: it needs builds of its own.

Each gives a function that sends one WebDriver command.
"""

import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx

from frontend.needs import browser_program
from server.hosting import PATIENCE, eventually

FIREFOX_SETTINGS = 'user_pref("marionette.port", 0);\nuser_pref("network.dns.disabled", true);\n'


@contextmanager
def running(*command):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, start_new_session=True, **quiet) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(folder):
    (folder / "user.js").write_text(FIREFOX_SETTINGS)
    port_file = folder / "MarionetteActivePort"
    with running(browser_program("firefox-esr"), "--headless", "--marionette", "--profile", folder):
        port = int(eventually(lambda: port_file.exists() and port_file.read_text()))
        with (
            socket.create_connection(("127.0.0.1", port), PATIENCE) as link,
            link.makefile("rb") as answers,
        ):

            def receive():
                return json.loads(answers.read(int(b"".join(iter(lambda: answers.read(1), b":")))))

            def send(command, **arguments):
                message = json.dumps([0, 1, f"WebDriver:{command}", arguments]).encode()
                link.sendall(b"%d:%s" % (len(message), message))
                _, _, error, result = receive()
                assert not error, error
                return result.get("value")

            receive()
            send("NewSession")
            yield send


@contextmanager
def webkit(_folder):
    paths = {"Navigate": "url", "ExecuteScript": "execute/sync", "SetWindowRect": "window/rect"}
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    driver = (
        browser_program("xvfb-run"),
        "-a",
        browser_program("WebKitWebDriver"),
        f"--port={port}",
    )
    options = {"base_url": f"http://127.0.0.1:{port}", "timeout": PATIENCE, "trust_env": False}
    with running(*driver), httpx.Client(**options) as client:

        def new_session():
            with suppress(httpx.ConnectError):
                return client.post("/session", json={"capabilities": {}}).json()["value"][
                    "sessionId"
                ]

        session = eventually(new_session)

        def send(command, **arguments):
            response = client.post(f"/session/{session}/{paths[command]}", json=arguments)
            assert response.is_success, response.text
            return response.json()["value"]

        yield send
