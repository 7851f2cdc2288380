"""What the rules classes of all games share."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

import msgspec
from msgspec import Meta

from cardrules import _pickles
from cardrules._native import CompiledRules
from cardrules.engine._data import Data
from cardrules.engine._errors import RulesError
from cardrules.engine._options import Option, options_of
from cardrules.engine._text import shown, suggestion

MaxGames = Annotated[
    Annotated[int, Meta(ge=1, le=10_000)] | None,
    Meta(description="A series ends after this many games."),
]


class _RulesMeta(msgspec.StructMeta):
    # Type checkers are to go on seeing the fields as the constructor's arguments.
    if not TYPE_CHECKING:

        def __call__(cls, /, *args: Any, **options: Any) -> Any:
            for name in options:
                option_named(cls, name)
            return super().__call__(*args, **options)


class BaseRules(
    Data, metaclass=_RulesMeta, frozen=True, kw_only=True, cache_hash=True, tag_field="game"
):
    """A table's options for one game."""

    game: ClassVar[str]

    if TYPE_CHECKING:
        players: int = 2

    def __post_init__(self) -> None:
        for name, default in _defaults(type(self)).items():
            value = getattr(self, name)
            if value is not default:
                checked = options_of(type(self))[name].checked(value)
                msgspec.structs.force_setattr(self, name, checked)

    def replace(self, /, **options: Any) -> Self:
        """Return these rules with some options changed. `values` and `powers` are not merged."""
        return type(self)(**msgspec.structs.asdict(self) | options)

    def __repr__(self) -> str:
        options = (f"{name}={value!r}" for name, value in changed_options(self).items())
        return f"{type(self).__name__}({', '.join(options)})"

    def __reduce__(self) -> tuple[Any, ...]:
        options = self.to_dict()
        del options["game"]
        return _pickles.rules_1, (type(self), options)


@cache
def _defaults(rules_class: type[BaseRules]) -> dict[str, object]:
    return dict(zip(rules_class.__struct_fields__, rules_class.__struct_defaults__, strict=True))


def option_named(rules_class: type[BaseRules], name: str, others: Iterable[str] = ()) -> Option:
    """An option of a rules class. `others` are more names that a misspelt one may stand for."""
    options = options_of(rules_class)
    if name not in options:
        hint = suggestion(name, [*options, *others])
        raise RulesError(f"{rules_class.game.title()} has no option {shown(name)}{hint}")
    return options[name]


def changed_options(rules: BaseRules) -> dict[str, Any]:
    """The options that differ from their defaults."""
    defaults = _defaults(type(rules))
    return {k: v for k, v in msgspec.structs.asdict(rules).items() if v != defaults[k]}


def checked_rules(rules: object) -> BaseRules:
    """The argument, if it is rules of any game."""
    if not isinstance(rules, BaseRules):
        raise RulesError(f"rules must be what make_rules returns, not {shown(rules)}")
    return rules


@lru_cache(maxsize=256)
def compiled(rules: BaseRules) -> CompiledRules:
    """The rules in the core's form."""
    return CompiledRules(rules)
