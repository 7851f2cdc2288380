"""How a game's package makes itself known."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from cardrules.engine._messages import ENGLISH
from cardrules.engine._publishing import publish
from cardrules.engine._rules import RULES_BY_NAME

if TYPE_CHECKING:
    from cardrules.games import Rules


def register(namespace: dict[str, Any], messages: Mapping[str, str], **presets: "Rules") -> None:
    """Add a game's exports, its sentences, and its rules under its own name and its presets'."""
    publish(namespace)
    ENGLISH.update(messages)
    RULES_BY_NAME.update(presets)
