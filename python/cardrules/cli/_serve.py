"""Run the HTTP referee and its browser table."""

import argparse
from contextlib import suppress

from cardrules import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on; 0.0.0.0 lets other machines in (default: %(default)s)",
    )
    parser.add_argument(
        "--port", type=int, default=8000, help="0 takes any free port (default: %(default)s)"
    )
    parser.add_argument(
        "--db",
        default="cardrules.db",
        metavar="FILE",
        help="the SQLite file of the tables, or :memory: to keep none (default: %(default)s)",
    )
    parser.add_argument(
        "--allow-origin",
        action="append",
        default=[],
        metavar="ORIGIN",
        help="let pages of this origin, such as http://localhost:5173, call it; repeatable",
    )
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="answer to this host name, besides localhost and addresses; repeatable",
    )
    parser.add_argument(
        "--max-tables",
        type=int,
        default=10_000,
        metavar="N",
        help="how many tables the database may hold (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    try:
        from cardrules.server._app import Referee
        from cardrules.server._run import Server, address_of, listen
    except ModuleNotFoundError as error:
        raise UsageError(str(error)) from None

    if not args.db:
        raise UsageError("--db is empty; give a file, or :memory: to keep no tables")
    with listen(args.host, args.port) as listener:
        own_name = [] if ":" in args.host else [args.host]
        referee = Referee(args.db, args.allow_origin, args.allow_host + own_name, args.max_tables)
        print(f"Play at {address_of(listener)} (Ctrl-C stops the server)", flush=True)
        with suppress(KeyboardInterrupt):
            Server(referee).run([listener])
    return 0
