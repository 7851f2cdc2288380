"""Exit statuses, and how faults and JSON are printed."""

import argparse
import errno
import json
from typing import Any

from cardrules import RecordError
from cardrules.text import printable

REFUSED = 1
WRONG_CALL = 2


class Refused(Exception):
    """A record's fault, with the name of its file."""

    def __init__(self, file: str, error: RecordError) -> None:
        self.file, self.error = file, error
        self.message = error.message.replace("max_bytes raises", "--max-bytes raises")

    def __str__(self) -> str:
        if self.error.line is not None:
            return printable(f"{self.file}:{self.error.line}: {self.message}")
        return printable(
            f"{self.file}: {str(self.error).replace(self.error.message, self.message)}"
        )

    def to_dict(self) -> dict[str, Any]:
        place = {name: getattr(self.error, name) for name in ("line", "game", "ply")}
        fault = {"code": self.error.code, "message": self.message}
        return {"file": self.file, "ok": False, **fault, **place}


def describe_os_error(error: OSError) -> str:
    if error.errno == errno.EBADF and error.filename is None:
        return "standard input or output is closed"
    file = "" if error.filename is None else f"{error.filename}: "
    return printable(f"{file}{error.strerror or error}")


def add_json_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))
