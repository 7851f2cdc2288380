"""What pydantic asks of a field's type. pydantic itself is imported only when it asks."""

from collections.abc import Callable
from typing import Any

from cardrules._native import Card, Move, PartialCard
from cardrules.engine._schemas import TITLES, whole_schema


def field_schema(
    class_: type,
    read: Callable[[Any], object],
    write: Callable[[Any], object],
    shape: type | None = None,
) -> Any:
    """`shape` is the type whose JSON Schema describes what `write` gives."""
    from pydantic_core import core_schema

    def validate(value: object) -> object:
        return value if isinstance(value, class_) else read(value)

    # In a union, pydantic tells the members' errors apart by this name.
    validate.__name__ = name = TITLES.get(class_.__name__, class_.__name__)
    return core_schema.no_info_plain_validator_function(
        validate,
        serialization=core_schema.plain_serializer_function_ser_schema(write),
        ref=f"{class_.__module__}.{name}",
        metadata={"pydantic_js_functions": [lambda *_: whole_schema(shape or class_)]},
    )


def _text_schema(class_: Any, source: object, handler: object) -> Any:
    return field_schema(class_, class_.parse, str)


for _class in (Card, PartialCard, Move):
    _class.__get_pydantic_core_schema__ = classmethod(_text_schema)  # type: ignore[method-assign, assignment]
