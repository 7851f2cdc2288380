"""Install a wheel with the lowest dependencies that it allows, and run the tests that use them."""

import re
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

from run import ROOT, run

TESTS = ("api", "cli", "envs", "promises", "records", "server")
TOOLS = ("fastapi", "httpx", "hypothesis", "jsonschema", "mypy", "pytest-timeout", "pytest-xdist")
# It needs Schemathesis, which cannot be installed beside the lowest versions.
LEFT_OUT = "--ignore=tests/server/test_contract.py"


def lowest_requirements(project):
    extras = project["optional-dependencies"].values()
    for requirement in [*project["dependencies"], *(each for extra in extras for each in extra)]:
        name, version = re.match(r"([\w.-]+)>=([\d.]+)", requirement).groups()
        yield f"{name}=={version}"


def main(wheel):
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wanted = [Path(wheel).resolve(), *lowest_requirements(settings["project"]), *TOOLS]
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = Path(folder, "bin", "python")
        run(python, "-m", "pip", "install", "--quiet", "--no-compile", *wanted)
        paths = [ROOT / "tests" / name for name in TESTS]
        run(python, "-m", "pytest", "--quiet", "--numprocesses=auto", LEFT_OUT, *paths)


if __name__ == "__main__":
    main(*sys.argv[1:])
