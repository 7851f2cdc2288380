"""Rules from a TOML file."""

import re
import sys
import tomllib
from pathlib import Path
from typing import Any

from cardrules import Rules, RulesError, make_rules
from cardrules._typed import AS_MINUS, FENCE, INVISIBLE, game_name, why_not_text, without_margin
from cardrules.text import quoted

_MAX_BYTES = 16 * 1024
# A rules file holds no free text, so what word processors put in can safely be undone.
# tomllib refuses these characters, with a message that does not name them.
_AS_MEANT = AS_MINUS | str.maketrans("\u00a0\u202f“”„‘’", '  """\'\'')


def rules_from_file(file: str, game: str | None, base: Rules | None = None) -> Rules:
    """The file's rules. If it names no game, they are changes to `game` or else to `base`."""
    try:
        options = _read(file)
        named = options.pop("game", game)
        named = game_name(named) if isinstance(named, str) else named
        if game is not None and named != game:
            raise RulesError(f"it is for {quoted(named)}, not {quoted(game)}")
        rules = base if named is None else make_rules(named)
        if rules is None:
            raise RulesError('it names no game: add a line such as game = "ezra"')
        return rules.merge(**{name: _meant(rules, name, value) for name, value in options.items()})
    except RulesError as error:
        raise RulesError(f"{file}: {error}") from None


def _read(file: str) -> dict[str, Any]:
    with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
        data = stream.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise RulesError(f"a rules file may have at most {_MAX_BYTES:,} bytes")
    if cause := why_not_text(data):
        raise RulesError(cause)
    try:
        text = re.sub(INVISIBLE, "", data.decode("utf-8-sig")).translate(_AS_MEANT)
    except UnicodeDecodeError:
        raise RulesError("the file is not UTF-8: save it as UTF-8") from None
    if text.lstrip().startswith("{"):
        raise RulesError('the file is JSON, and rules are TOML, as in game = "ezra"')
    lines = [
        "" if FENCE.fullmatch(line) else line for line in map(without_margin, text.splitlines())
    ]
    try:
        document = tomllib.loads("\n".join([*lines, ""]))
    except RecursionError:
        raise RulesError("the TOML is nested too deeply") from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = f" in {quoted(lines[int(place[1]) - 1].strip())}" if place else ""
        forms = 'as in take = "never", lock_caller = true and values."red K" = -1'
        raise RulesError(f"not valid TOML{line}: {error}; write options {forms}") from None
    options = {name.lower(): value for name, value in document.items()}
    if len(options) < len(document):
        raise RulesError("an option is given twice, in different letter cases")
    return options


def _meant(rules: Rules, name: str, value: object) -> object:
    """Strings are read as in a record, since TOML has no word for `None`."""
    option = rules.option(name, others=["game"])
    if option.by_card_key and isinstance(value, dict):
        return {key: option.read(v) if isinstance(v, str) else v for key, v in value.items()}
    return option.read(value) if isinstance(value, str) else value
