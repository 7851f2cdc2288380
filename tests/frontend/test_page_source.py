"""The page's source is linted, formatted, and typed against the referee's own schemas."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import cardrules.server
from frontend.needs import FOLDER, node_tool
from server.hosting import hosted

PAGE = Path(cardrules.server.__file__).with_name("page")
COMPILER_OPTIONS = {
    "allowJs": True,
    "checkJs": True,
    "noEmit": True,
    "strict": True,
    "noUncheckedIndexedAccess": True,
    "target": "es2023",
    "module": "preserve",
    "types": [],
    "paths": {"cardrules": ["./cardrules.d.ts"]},
}


def run(tool, *arguments, cwd):
    command = [node_tool(tool), *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True)


def test_lint_and_format(tmp_path):
    shutil.copytree(PAGE, tmp_path / "page")
    shutil.copy(FOLDER / "biome.json", tmp_path)
    result = run("biome", "ci", "--error-on-warnings", "--colors=off", "page", cwd=tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.fixture
def project(tmp_path):
    """The page's scripts, beside types made from the OpenAPI document."""
    with hosted() as host:
        schemas = host.get("/v1/openapi.json").json()["components"]["schemas"]
    whole = {"anyOf": [{"$ref": f"#/$defs/{name}"} for name in schemas], "$defs": schemas}
    text = json.dumps(whole).replace("#/components/schemas/", "#/$defs/")
    (tmp_path / "schema.json").write_text(text)
    flags = ("-i", "schema.json", "-o", "cardrules.d.ts", "--additionalProperties=false")
    assert run("json2ts", *flags, cwd=tmp_path).returncode == 0
    shutil.copytree(PAGE / "js", tmp_path / "js")
    settings = {"compilerOptions": COMPILER_OPTIONS, "include": ["js"]}
    (tmp_path / "tsconfig.json").write_text(json.dumps(settings))
    return tmp_path


def test_types_hold_and_a_misspelt_field_is_caught(project):
    result = run("tsc", cwd=project)
    assert result.returncode == 0, result.stdout
    board = project / "js" / "games" / "alfred" / "board.js"
    board.write_text(board.read_text("utf-8").replace("view.stack_sizes", "view.sizes"), "utf-8")
    assert "'sizes' does not exist on type 'AlfredView'" in run("tsc", cwd=project).stdout


def test_nothing_is_parsed_as_markup_or_fetched_from_elsewhere():
    files = [file for file in PAGE.rglob("*") if file.is_file()]
    source = "".join(file.read_text("utf-8") for file in files)
    assert not re.search("innerHTML|outerHTML|insertAdjacentHTML|document.write", source)
    assert set(re.findall(r"https?://[^\s\"']+", source)) == {"http://www.w3.org/2000/svg"}


def test_nothing_outside_a_games_folder_names_a_game():
    games = [folder.name for folder in (PAGE / "js" / "games").iterdir() if folder.is_dir()]
    assert set(games) == {cardrules.make_rules(name).game for name in cardrules.PRESETS}
    any_name = "|".join(name.replace("_", ".?") for name in cardrules.PRESETS)
    naming = {
        file.relative_to(PAGE).as_posix(): len(re.findall(rf"(?im)^.*({any_name})", text))
        for file in PAGE.rglob("*.*")
        if file.parent.name not in games
        and re.search(f"(?i){any_name}", text := file.read_text("utf-8"))
    }
    assert naming == {"js/games/index.js": len(games)}


def test_nested_selectors_begin_as_safari_16_needs():
    for file in PAGE.rglob("*.css"):
        outside_media = re.sub(r"(?ms)^@.*?^}", "", file.read_text("utf-8"))
        assert not re.findall(r"(?m)^ +[a-z][^;:(\n]*\{$", outside_media), file
