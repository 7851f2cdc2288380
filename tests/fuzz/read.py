"""Fuzz a reader. `run.sh` starts it on a build whose Rust reports coverage too.

The only outcomes allowed are a value that reads back, and our own short, printable error.
"""

import sys

import atheris

with atheris.instrument_imports(include=["cardrules"]):
    import cardrules.records._json_reader
    import cardrules.records._text_reader
    import cardrules.records._writers  # noqa: F401
    from fuzz.oracles import read_move, read_record
    from fuzz.snapshots import read_snapshot

if __name__ == "__main__":
    targets = {"records": read_record, "moves": read_move, "snapshots": read_snapshot}
    target = targets[sys.argv.pop(1)]
    atheris.Setup(sys.argv, target)
    atheris.Fuzz()
