"""Data sets: a record on each line."""

import gzip
import io
import tracemalloc
from itertools import repeat

import pytest

from cardrules import RecordError, UsageError, dump_lines, dumps, load_lines, make_rules
from cardrules.bots import self_play

RECORDS = list(self_play(make_rules("cambio"), games=3, bots="easy", seed=1))
RECORDS[1] = type(RECORDS[1]).from_dict(RECORDS[1].to_dict() | {"tags": {"a": "\u2028\n\x85"}})
LINES = [record.to_json().encode() for record in RECORDS]


def test_there_and_back_by_name_and_by_stream(tmp_path):
    dump_lines(iter(RECORDS), tmp_path / "games.jsonl")
    dump_lines(load_lines(tmp_path / "games.jsonl"), tmp_path / "games.jsonl")
    with gzip.open(tmp_path / "games.gz", "wb") as packed:
        dump_lines(load_lines(tmp_path / "games.jsonl"), packed)
    with gzip.open(tmp_path / "games.gz") as packed:
        assert list(load_lines(packed)) == RECORDS


def test_a_file_as_an_editor_saves_it():
    saved = b"\xef\xbb\xbf" + b"\r\n \r\n".join(LINES)
    assert list(load_lines(io.BytesIO(saved), max_bytes=max(map(len, LINES)) + 3)) == RECORDS


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (LINES[0][:99], "not valid JSON"),
        (b"game = ezra", "one whole record"),
        (b"[]", "one whole record"),
        (b"{" + b" " * 200_000 + LINES[0][1:], "larger than 9,000 bytes"),
        (b" " * 200_000 + LINES[0], "larger than 9,000 bytes"),
        (dumps(RECORDS[0], format="json").encode()[:1], "one whole record"),
    ],
    ids=range(6),
)
def test_a_bad_line_is_named_and_the_reader_goes_on(line, cause):
    reader = load_lines(io.BytesIO(b"\n".join([LINES[0], b"", line, LINES[2]])), max_bytes=9000)
    assert next(reader) == RECORDS[0]
    with pytest.raises(RecordError, match=f"line 3: .*{cause}"):
        next(reader)
    assert (next(reader), reader.line, list(reader)) == (RECORDS[2], 4, [])


@pytest.mark.parametrize(
    ("pack", "cause"),
    [(gzip.compress, "gzip"), (lambda data: data.decode().encode("utf-16"), "UTF-8")],
)
def test_a_file_of_another_kind_is_one_fault(pack, cause):
    reader = load_lines(io.BytesIO(pack(b"\n".join(LINES * 50))))
    with pytest.raises(RecordError, match=cause):
        next(reader)
    assert list(reader) == []


def test_a_failure_leaves_the_old_file(tmp_path):
    (file := tmp_path / "games.jsonl").write_text("old")
    for wrong in ([*RECORDS, "no record"], RECORDS[0]):
        with pytest.raises(UsageError):
            dump_lines(wrong, file)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_memory_does_not_grow_with_the_file(tmp_path):
    file = tmp_path / "games.jsonl"
    dump_lines(RECORDS, file)
    list(load_lines(file))
    tracemalloc.start()
    try:
        dump_lines(repeat(RECORDS[0], 500), file)
        assert sum(1 for _ in load_lines(file)) == 500
        assert tracemalloc.get_traced_memory()[1] < file.stat().st_size / 2
    finally:
        tracemalloc.stop()
