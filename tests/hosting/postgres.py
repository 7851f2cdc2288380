"""A PostgreSQL server of the tests' own, on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from frontend.needs import need
from server.hosting import eventually


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return str(free.getsockname()[1])


@contextmanager
def postgres():
    """Yields its URL for SQLAlchemy."""
    debians = os.pathsep.join(map(str, Path("/usr/lib/postgresql").glob("*/bin")))
    initdb = shutil.which("initdb", path=debians) or shutil.which("initdb")
    programs = Path(need(initdb, "PostgreSQL is missing: apt install postgresql")).resolve().parent
    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": folder, "stdout": subprocess.DEVNULL}
        if os.getuid() == 0:  # PostgreSQL will not run as root.
            options["user"] = "nobody"
            shutil.chown(folder, "nobody")
        create = [programs / "initdb", "data", "--auth=trust", "--username=cards", "--no-sync"]
        subprocess.run(create, check=True, **options)
        address = ["-h", "127.0.0.1", "-p", port := free_port()]
        serve = [programs / "postgres", "-D", "data", "-k", folder, *address]
        with subprocess.Popen(serve, **options) as server:
            try:
                ask = [
                    programs / "pg_isready",
                    "--quiet",
                    "-U",
                    "cards",
                    "-d",
                    "postgres",
                    *address,
                ]
                eventually(lambda: subprocess.call(ask) == 0)
                yield f"postgresql+psycopg://cards@127.0.0.1:{port}/postgres"
            finally:
                server.send_signal(signal.SIGINT)
