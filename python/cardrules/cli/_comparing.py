"""The rule sets that `--compare` asks for."""

import math
from itertools import product
from pathlib import Path

from cardrules import PRESETS, Rules, UsageError
from cardrules._typed import game_name
from cardrules.cli._rule_files import rules_from_file
from cardrules.cli._rule_flags import with_setting

_MOST_RULE_SETS = 25


def compared_rules(rules: Rules, changes: list[str]) -> list[Rules]:
    """Changes of different things go together, and each value of one thing gets its own rules."""
    presets, files = list[Rules](), list[str]()
    settings: dict[str, list[str]] = {}
    for change in dict.fromkeys(changes):
        if game_name(change) in PRESETS:
            presets.append(PRESETS[game_name(change)].replace(players=rules.players))
        elif "=" in change and not Path(change).is_file():
            option = change.partition("=")[0].strip().lower().replace("-", "_")
            settings.setdefault(option, []).append(change)
        else:
            files.append(change)
    bases = presets or [rules]
    if len(bases) * max(len(files), 1) * math.prod(map(len, settings.values())) > _MOST_RULE_SETS:
        raise UsageError(f"--compare makes at most {_MOST_RULE_SETS} rule sets in one run")
    if files:
        bases = [rules_from_file(file, None, base=base) for base in bases for file in files]
    mixes = list(product(*settings.values())) if changes else []
    return [with_setting(base, *mix) for base in bases for mix in mixes]
