"""Rules from the command line: a preset, then a TOML file, then flags."""

import argparse
from typing import Any

from cardrules import PRESETS, Option, Rules, RulesError, make_rules, title_of
from cardrules._typed import game_name
from cardrules.cli._rule_files import rules_from_file
from cardrules.text import joined, quoted


def add_rule_arguments(parser: argparse.ArgumentParser) -> None:
    about = f"{joined(PRESETS, 'or')}; it may be left to --rules"
    parser.add_argument("game", nargs="?", type=game_name, metavar="GAME", help=about)
    parser.add_argument("--rules", metavar="TOML", help="a file of options, which flags override")
    owners: dict[str, dict[str, Option]] = {}
    for rules in PRESETS.values():
        for option in rules.options().values():
            owners.setdefault(option.name, {})[title_of(PRESETS[rules.game])] = option
    groups: dict[str, argparse._ArgumentGroup] = {}
    for by_game in owners.values():
        title = f"rule options of {joined(by_game, 'and')}"
        if title not in groups:
            groups[title] = parser.add_argument_group(title)
        _add_flag(groups[title], next(iter(by_game.values())))


def _add_flag(group: argparse._ArgumentGroup, option: Option) -> None:
    form: dict[str, Any] = {"metavar": "|".join(option.choices) or "N"}
    if option.by_card_key:
        form = {"action": "append", "metavar": f"CARDS={form['metavar']}"}
    elif not option.choices and not option.limits:
        form = {"action": argparse.BooleanOptionalAction}
    flag = "--" + option.name.replace("_", "-")
    group.add_argument(flag, dest=f"rule.{option.name}", help=option.description, **form)


def flagged_options(args: argparse.Namespace) -> dict[str, Any]:
    """The rule flags that were given, as typed."""
    given = {name: value for name, value in vars(args).items() if value is not None}
    return {name.removeprefix("rule."): v for name, v in given.items() if name.startswith("rule.")}


def chosen_rules(args: argparse.Namespace) -> Rules:
    """The rules that the arguments state."""
    if args.rules is not None:
        rules = rules_from_file(args.rules, args.game)
    elif args.game is not None:
        rules = make_rules(args.game)
    else:
        raise RulesError(f"name a game ({joined(PRESETS, 'or')}), or give --rules")
    return with_flags(rules, args)


def with_flags(rules: Rules, args: argparse.Namespace) -> Rules:
    settings = []
    for name, value in flagged_options(args).items():
        if isinstance(value, list):
            settings += [f"{name}.{entry}" for entry in ",".join(value).split(",")]
        else:
            settings.append(f"{name}={value}")
    return with_setting(rules, *settings)


def with_setting(rules: Rules, *settings: str) -> Rules:
    """The rules with changes such as `max_turns=40` or `values.red K=-1`.

    They are made in one step, since one option may be checked against another.
    """
    options: dict[str, Any] = {}
    for setting in settings:
        written, equals, text = setting.partition("=")
        name, dot, key = written.strip().partition(".")
        option = rules.option(name.lower().replace("-", "_"))
        if not equals or bool(dot) != option.by_card_key:
            form = f"{option.name}.CARDS=VALUE" if option.by_card_key else f"{option.name}=VALUE"
            raise RulesError(f"{quoted(setting)} must have the form {form}")
        value = option.read(text.strip())
        options[option.name] = options.get(option.name, {}) | {key: value} if dot else value
    return rules.merge(**options)
