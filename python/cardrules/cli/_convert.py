"""Check a record, and write it as text or as JSON."""

import argparse
import sys

from cardrules import dump, dumps
from cardrules.cli._record_input import add_record_argument, replay_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_record_argument(parser)
    about = "the file to write (default: standard output)"
    parser.add_argument("output", nargs="?", default="-", metavar="OUTPUT", help=about)
    about = "the spelling (default: by OUTPUT's ending, or else the one that FILE is not)"
    spelling = parser.add_mutually_exclusive_group()
    spelling.add_argument("--to", choices=("text", "json"), help=about)
    spelling.add_argument("--json", dest="to", action="store_const", const="json", help="--to json")


def run(args: argparse.Namespace) -> int:
    record, _ = replay_file(args.file, args.max_bytes)
    if args.output == "-":
        text = dumps(record, format=args.to or ("json" if record.spelling == "text" else "text"))
        # A record is UTF-8 whatever the terminal is.
        sys.stdout.buffer.write(text.encode())
    else:
        dump(record, args.output, format=args.to)
    return 0
