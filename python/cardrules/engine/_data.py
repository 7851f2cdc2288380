"""The immutable containers that public values are made of."""

from typing import Any, NoReturn, TypeVar

import msgspec

_Value = TypeVar("_Value")

# Cards and moves are the only types that msgspec does not know, and in JSON each is its text.
_ENCODER = msgspec.json.Encoder(enc_hook=str)


class Data(msgspec.Struct, frozen=True):
    """A frozen value that JSON can carry."""

    def to_dict(self) -> dict[str, Any]:
        """Return the value as dicts, lists, strings and numbers, ready for `json.dumps`."""
        plain: dict[str, Any] = msgspec.json.decode(_ENCODER.encode(self))
        return plain


class FrozenDict(dict[str, _Value]):
    """A dict that cannot be changed, and so can be hashed."""

    __slots__ = ()

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("this mapping is read-only")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse


def publish(namespace: dict[str, Any]) -> None:
    """Give a package's exports the package's name, so that pickles name no private module."""
    package = namespace["__name__"]
    for name in namespace["__all__"]:
        export = namespace[name]
        if isinstance(export, type) and export.__module__.startswith(f"{package}."):
            export.__module__ = package
