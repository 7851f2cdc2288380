"""Rules by name. Each game's package adds its own to `RULES_BY_NAME`."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING

from cardrules.engine._errors import RulesError
from cardrules.engine._rules import RULES_BY_NAME, checked_options, checked_rules, titled
from cardrules.text import joined, quoted, suggestion

if TYPE_CHECKING:
    from cardrules.games import Rules

PRESETS: "Mapping[str, Rules]" = MappingProxyType(RULES_BY_NAME)


def preset_named(game: object) -> "Rules":
    """The rules of a game or a preset."""
    if not isinstance(game, str) or game not in PRESETS:
        known = joined(map(repr, PRESETS), "or")
        raise RulesError(f"game must be {known}, not {quoted(game)}{suggestion(game, PRESETS)}")
    return PRESETS[game]


def read_rules(data: object) -> "Rules":
    """The rules of any game, from its or a preset's name under `game`, and options."""
    options = checked_options(data)
    return preset_named(options.pop("game", None)).merge(**options)


def title_of(rules: "Rules") -> str:
    """Return the name of the preset that these rules are, for any players, or else the game's."""
    alike = (name for name, preset in PRESETS.items() if preset.game == checked_rules(rules).game)
    exact = (name for name in alike if PRESETS[name].replace(players=rules.players) == rules)
    return titled(next(exact, rules.game))
