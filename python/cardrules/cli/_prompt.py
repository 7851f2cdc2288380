"""Asking for a line, with history and completion on a terminal."""

import sys
from collections.abc import Iterable


def ask(prompt: str, completions: Iterable[str] = ()) -> str:
    """The next line. Tab completes it from these whole lines."""
    if sys.platform != "win32" and sys.stdin.isatty():
        import readline

        choices = sorted(set(completions))

        def complete(start: str, index: int) -> str | None:
            fitting = [each for each in choices if each.lower().startswith(start.lower())]
            return fitting[index] if index < len(fitting) else None

        readline.set_completer(complete)
        readline.set_completer_delims("")
        is_libedit = "libedit" in (readline.__doc__ or "")
        readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")
    return input(prompt).strip()
