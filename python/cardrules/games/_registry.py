"""Rules by name: the games and their presets."""

from typing import Any, Literal, get_args, overload

from cardrules.engine._errors import RulesError
from cardrules.engine._rules import option_named
from cardrules.engine._text import joined, shown, suggestion
from cardrules.games import Rules
from cardrules.games.alfred import AlfredRules
from cardrules.games.ezra import EzraRules
from cardrules.games.ezra._rules import CAMBIO

PRESETS: dict[str, Rules] = {cls.game: cls() for cls in get_args(Rules)} | {"cambio": CAMBIO}


@overload
def make_rules(game: Literal["alfred"], **options: Any) -> AlfredRules: ...
@overload
def make_rules(game: Literal["ezra", "cambio"], **options: Any) -> EzraRules: ...
@overload
def make_rules(game: str, **options: Any) -> Rules: ...
def make_rules(game: str, **options: Any) -> Rules:
    """Return the rules of `"alfred"`, `"ezra"` or `"cambio"`, with some options changed.

    `values` and `powers` merge into a preset's key by key, and `None` removes a key. An unknown
    game or a wrong option raises `RulesError`.
    """
    return merged(preset_named(game), options)


def preset_named(game: object) -> Rules:
    """The rules of a game or a preset."""
    if not isinstance(game, str) or game not in PRESETS:
        known = joined(map(repr, PRESETS), "or")
        raise RulesError(f"game must be {known}, not {shown(game)}{suggestion(game, PRESETS)}")
    return PRESETS[game]


def title_of(rules: Rules) -> str:
    """The name of the preset that these rules are, at any size of table, or else the game's."""
    alike = (name for name, preset in PRESETS.items() if type(preset) is type(rules))
    exact = (name for name in alike if PRESETS[name].replace(players=rules.players) == rules)
    return next(exact, rules.game).title()


def merged(rules: Rules, options: dict[str, Any]) -> Rules:
    """The rules with these options changed, and those that go by card key merged."""
    changes = dict(options)
    for name, value in options.items():
        option = option_named(type(rules), name)
        if option.by_card_key:
            entries = getattr(rules, name) | option.entries(value)
            changes[name] = {key: entry for key, entry in entries.items() if entry is not None}
    return rules.replace(**changes) if changes else rules
