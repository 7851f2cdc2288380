"""Values of any game from plain data, and their JSON Schema."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from cardrules.engine._data import Data, converted
from cardrules.engine._errors import UsageError
from cardrules.engine._presets import read_rules
from cardrules.engine._record_shape import Record
from cardrules.engine._results import Scoreboard
from cardrules.engine._schemas import TITLES, schemas_of
from cardrules.engine._verdicts import Verdict
from cardrules.games import Event, Rules, View
from cardrules.text import joined, quoted

if TYPE_CHECKING:
    from typing_extensions import TypeForm

_Value = TypeVar("_Value")
_TYPES = {
    "rules": Rules,
    "view": View,
    "event": Event,
    "verdict": Verdict,
    "scoreboard": Scoreboard,
    "record": Record,
}
SCHEMA_KINDS = tuple(_TYPES)


def from_dict(data: object, type: "TypeForm[_Value]") -> _Value:
    """Read what `to_dict()` gave, as a class or as `Rules`, `View` or `Event`.

    Unknown fields of a view or an event are ignored. Those of rules or a record are errors.
    """
    wanted: Any = type
    members: Iterable[Any] = get_args(wanted) or [wanted]
    if wanted == Rules:
        value: Any = read_rules(data)
    elif not all(hasattr(member, "to_json") for member in members):
        raise UsageError(f"type must be one of cardrules' values, not {quoted(type)}")
    else:
        is_class = not get_args(wanted) and issubclass(wanted, Data)
        value = wanted.from_dict(data) if is_class else converted(data, wanted)
    return value  # type: ignore[no-any-return]


def json_schema(kind: str | None = None) -> dict[str, Any]:
    """Return the JSON Schema (2020-12) of what `to_dict()` gives.

    `kind` is one of `SCHEMA_KINDS`; by default the schema takes any of them. Each has its name,
    capitalized, under `$defs`.
    """
    if kind is not None and kind not in SCHEMA_KINDS:
        raise UsageError(f"kind must be {joined(map(repr, _TYPES), 'or')}, not {quoted(kind)}")
    wanted = {name.title(): _TYPES[name] for name in ([kind] if kind else _TYPES)}
    roots, definitions = schemas_of(wanted.values())
    for name, root in zip(wanted, roots, strict=True):
        if "anyOf" in root:
            definitions[name] = {"title": TITLES.get(name, name), "anyOf": root["anyOf"]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Cardrules{(kind or 'value').title()}",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in wanted],
        "$defs": definitions,
    }
