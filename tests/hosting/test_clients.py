"""TypeScript clients made by openapi-typescript compile under `strict`."""

import json
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest

from frontend.needs import need
from server.hosting import hosted

FOLDER = Path(__file__).with_name("client")
BACKEND = Path(__file__).parents[2] / "docs" / "examples" / "backend.py"
STRICT = ("--strict", "--noEmit", "--skipLibCheck", "--target", "es2023", "--module", "preserve")

pytestmark = pytest.mark.slow


def compile_client(name, document, folder, *generator_flags):
    modules = FOLDER / "node_modules"
    need(modules.exists(), "TypeScript is missing: npm install --prefix tests/hosting/client")
    (folder / "node_modules").symlink_to(modules)
    (folder / "openapi.json").write_text(json.dumps(document))
    shutil.copy(FOLDER / name, folder)
    for tool, *arguments in (
        ("openapi-typescript", "openapi.json", "--output", "api.ts", *generator_flags),
        ("tsc", *STRICT, name),
    ):
        command = [modules / ".bin" / tool, *arguments]
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr


def test_a_client_of_the_server(tmp_path):
    with hosted() as host:
        compile_client("server.ts", host.get("/v1/openapi.json").json(), tmp_path)


def test_a_client_of_the_example_backend(tmp_path):
    document = runpy.run_path(BACKEND)["app"].openapi()
    # Without the flag, a request would have to give every field that has a default.
    compile_client("backend.ts", document, tmp_path, "--default-non-nullable=false")
