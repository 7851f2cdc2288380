"""The names and tags that a record keeps."""

from collections.abc import Mapping, Sequence
from typing import Final, TypeAlias

from cardrules.engine._errors import TooLong, UsageError
from cardrules.engine._frozen import FrozenDict
from cardrules.text import quoted

# The players' names and the tags.
Labels: TypeAlias = tuple[tuple[str, ...] | None, Mapping[str, str]]
NO_LABELS: Final[Labels] = (None, FrozenDict())

LONGEST_NAME: Final = 500
LONGEST_TAG: Final = 65_536


def relabelled(labels: Labels, players: object, tags: object, seats: int) -> Labels:
    """The labels with a caller's names and tags in their place, where those are given."""
    names, known_tags = labels
    if players is not None:
        if isinstance(players, str) or not isinstance(players, Sequence):
            raise UsageError(f"players must be a list of names, not {quoted(players)}")
        if len(players) not in (0, seats):
            raise UsageError(f"players must name all {seats} seats, not {len(players)}")
        names = tuple(map(checked_name, players)) or None
    if tags is None:
        return names, FrozenDict(known_tags)
    if not isinstance(tags, Mapping):
        raise UsageError(f"tags must map names to texts, not {quoted(tags)}")
    pairs = (
        (_text("a tag's name", k), _text(f"the tag {quoted(k)}", v, LONGEST_TAG))
        for k, v in tags.items()
    )
    return names, FrozenDict(pairs)


def checked_name(name: object) -> str:
    return _text("a player's name", name)


def _text(what: str, value: object, longest: int = LONGEST_NAME) -> str:
    if not isinstance(value, str):
        raise UsageError(f"{what} must be a string, not {quoted(value)}")
    if len(value) > longest:
        raise TooLong(f"{what} may have at most {longest:,} characters, not {len(value):,}")
    try:
        return value.encode().decode()
    except UnicodeEncodeError:
        raise UsageError(f"{what} has half a surrogate pair, which UTF-8 cannot hold") from None
