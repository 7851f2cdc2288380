"""What everyone may know of a table, a record or a preset."""

from collections.abc import Sequence

from cardrules import SPECTATOR, Rules, Table, make_rules
from cardrules.server._live_table import LiveTable, now
from cardrules.server._messages import Preset, Presets, TableSummary

PRESETS = {name: make_rules(name) for name in ("alfred", "ezra", "cambio")}


def summary(live: LiveTable, table: Table) -> TableSummary:
    series = table.series
    public = table.update(SPECTATOR, since=table.cursor, now=now())
    times_a_window = series.game.phase == "snap" and table.snap_seconds is not None
    return TableSummary(
        id=live.id,
        preset=live.preset,
        rules=series.rules.to_dict(),
        card_values=card_values(series.rules),
        seats=list(table.seats),
        names=names_or_seats(table.names, len(table.seats)),
        snap_seconds=table.snap_seconds,
        turn_seconds=table.turn_seconds,
        bot_seconds=table.bot_seconds,
        scoreboard=public.scoreboard.to_dict(),
        played=[list(game.seats) for game in series.games],
        waiting_for=list(public.waiting_for),
        snap_seconds_left=public.seconds_left if times_a_window else None,
        turn_seconds_left=None if times_a_window else public.seconds_left,
    )


def names_or_seats(names: Sequence[str] | None, players: int) -> list[str]:
    return list(names or (f"Seat {seat}" for seat in range(players)))


def presets() -> Presets:
    listed = (Preset(name, rules.to_dict(), card_values(rules)) for name, rules in PRESETS.items())
    return Presets(list(listed))


def nearest_preset(rules: Rules) -> str:
    """The preset of the same game from which the fewest options differ, whatever the seats."""
    options = rules.to_dict()

    def differences(name: str) -> int:
        preset = PRESETS[name].to_dict()
        return sum(options[key] != value for key, value in preset.items() if key != "players")

    return min((name for name in PRESETS if PRESETS[name].game == rules.game), key=differences)


def card_values(rules: Rules) -> dict[str, int]:
    return {}
