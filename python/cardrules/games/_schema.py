"""JSON Schema for what cardrules reads and writes, generated from the types."""

from typing import Any, get_args

import msgspec

from cardrules._native import Card, Move
from cardrules.engine._errors import UsageError
from cardrules.engine._series import Scoreboard
from cardrules.engine._text import joined, shown
from cardrules.engine._values import Verdict
from cardrules.games import Event, Rules, View

_TEXTS = {
    Card: {"type": "string", "pattern": "^([A2-9TJQK][CDHS]|X[12])$"},
    Move: {"type": "string", "pattern": "^[a-z]+( [0-9]+){0,2}$"},
}
KINDS = ("rules", "view", "event", "verdict", "scoreboard", "record")


def json_schema(kind: str | None = None) -> dict[str, Any]:
    """Return the JSON Schema (2020-12) of what `to_dict()` gives.

    `kind` is `"rules"`, `"view"`, `"event"`, `"verdict"`, `"scoreboard"` or `"record"`; by default
    the schema takes any of them. Each has its name, capitalized, under `$defs`.
    """
    from cardrules.records._json_form import Record

    if kind is not None and kind not in KINDS:
        raise UsageError(f"kind must be {joined(map(repr, KINDS), 'or')}, not {shown(kind)}")
    types = dict(zip(KINDS, (Rules, View, Event, Verdict, Scoreboard, Record), strict=True))
    wanted = {name.title(): types[name] for name in ([kind] if kind else KINDS)}
    roots, definitions = msgspec.json.schema_components(
        wanted.values(), schema_hook=lambda class_: dict(_TEXTS[class_])
    )
    for name, root in zip(wanted, roots, strict=True):
        if "anyOf" in root:
            definitions[name] = {"title": name, "anyOf": root["anyOf"]}
    # A field's default lets a constructor leave it out; `to_dict()` never does.
    for output in (*get_args(View), Verdict):
        if definition := definitions.get(output.__name__):
            definition["required"] = list(definition["properties"])
    _spell_out(definitions)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Cardrules{(kind or 'value').title()}",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in wanted],
        "$defs": definitions,
    }


def _spell_out(schema: object) -> None:
    """State what is implied in open objects and in pairs, which type generators otherwise miss."""
    if isinstance(schema, dict):
        if schema.get("type") == "object" and "properties" not in schema:
            schema.setdefault("additionalProperties", True)
        if "prefixItems" in schema:
            schema["items"] = {"anyOf": schema["prefixItems"]}
        schema = list(schema.values())
    for part in schema if isinstance(schema, list) else ():
        _spell_out(part)
