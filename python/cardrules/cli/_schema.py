"""Print the JSON Schema of rules, views, events, verdicts, scoreboards and records."""

import argparse

from cardrules import json_schema
from cardrules.cli._reporting import print_json
from cardrules.games._schema import KINDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", nargs="?", choices=KINDS, help="only this one (default: all)")
    parser.add_argument("--json", action="store_true", help="changes nothing: a schema is JSON")


def run(args: argparse.Namespace) -> int:
    print_json(json_schema(args.kind))
    return 0
