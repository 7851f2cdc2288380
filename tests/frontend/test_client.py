"""TypeScript types made from `cardrules schema` serve a strict client."""

import shutil
import subprocess
import sys

from frontend.needs import FOLDER, node_tool


def test_a_client_narrows_views_and_events(tmp_path):
    schema = subprocess.check_output([sys.executable, "-m", "cardrules", "schema"])
    (tmp_path / "schema.json").write_bytes(schema)
    shutil.copy(FOLDER / "client.ts", tmp_path)
    for tool, *arguments in (
        ("json2ts", "-i", "schema.json", "-o", "cardrules.d.ts", "--additionalProperties=false"),
        ("tsc", "--strict", "--noEmit", "--target", "es2023", "--module", "preserve", "client.ts"),
    ):
        command = [node_tool(tool), *arguments]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
