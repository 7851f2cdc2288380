"""Check records, and report each fault as file:line: message."""

import argparse
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cardrules import UsageError
from cardrules.cli._record_input import add_size_flag, file_label, replay_file
from cardrules.cli._reporting import (
    REFUSED,
    WRONG_CALL,
    Refused,
    add_json_flag,
    describe_os_error,
    print_json,
)
from cardrules.cli._screen import progress_bar
from cardrules.text import counted

_SUFFIXES = (".txt", ".json")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "a record, a folder to search for .txt and .json files, or - for standard input"
    parser.add_argument("files", nargs="+", metavar="FILE", help=about)
    add_size_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    files = [file for name in args.files for file in _expanded(name)]
    if not files:
        raise UsageError("there is no .txt or .json file to check")
    reports, worst = [], 0
    with progress_bar() as bar:
        for file in bar.track(files, description="Checking"):
            status, report, complaint = _checked(file, args.max_bytes)
            reports.append(report)
            worst = max(worst, status)
            if complaint and not args.json:
                print(complaint)
    if args.json:
        print_json(reports)
    else:
        good = sum(report["ok"] for report in reports)
        print(f"Checked {counted(len(files), 'record')}: {good:,} ok, {len(files) - good:,} not.")
    return worst


def _expanded(name: str) -> Iterator[str]:
    if name == "-" or not Path(name).is_dir():
        yield name
        return
    unreadable: list[OSError] = []
    for folder, subfolders, files in os.walk(name, onerror=unreadable.append):
        subfolders[:] = sorted(each for each in subfolders if not each.startswith("."))
        for path in sorted(Path(folder, file) for file in files if not file.startswith(".")):
            if path.suffix.lower() in _SUFFIXES and not path.is_fifo():
                yield str(path)
    yield from (error.filename for error in unreadable)


def _checked(file: str, max_bytes: int) -> tuple[int, dict[str, Any], str | None]:
    try:
        _, series = replay_file(file, max_bytes)
    except Refused as refused:
        return REFUSED, refused.to_dict(), str(refused)
    except OSError as error:
        fault = {"file": file, "ok": False, "code": "unreadable", "message": error.strerror}
        return WRONG_CALL, fault | dict.fromkeys(("line", "game", "ply")), describe_os_error(error)
    summary = {"games": len(series.games), "totals": series.totals}
    return 0, {"file": file_label(file), "ok": True, **summary}, None
