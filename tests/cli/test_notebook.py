"""`record`, and what the other commands make of observed games."""

import json
from pathlib import Path

import pytest

from cardrules import load, replay
from cli.terminal import on_terminal
from observed.test_examples import CALLED, EXPECTED, OBSERVED

FACE_UP = "7 2 K 4 9 A 3 3 J 5"


def typed(*lines):
    return "".join(f"{line}\n" for line in lines)


def last_lines(count, file="notes.txt"):
    return Path(file).read_text("utf-8").splitlines()[-count:]


@pytest.mark.parametrize("name", EXPECTED)
def test_an_example_typed_at_the_table_in_two_sittings(cli, name):
    lines = (OBSERVED / name).read_text("utf-8").splitlines()
    game, names, *face_up = (line.partition(" = ")[2] for line in lines if " = " in line)
    moves = [line.replace("(", "").replace(")", "") for line in lines if ": " in line]
    assert (
        cli("record", "notes.txt", stdin=typed(game, names, "", *face_up, *moves[:20])).status == 0
    )
    out = cli("record", "notes.txt", "--json", stdin=typed(*moves[20:])).out
    assert json.loads(out[out.index("{") :])["totals"] == EXPECTED[name]["scores"]
    assert replay(load("notes.txt")).games[0].moves == replay(load(OBSERVED / name)).game.moves


def test_a_line_with_no_name_is_for_whoever_is_next(cli):
    lines = "draw", "sw 0 K", "snap 1 K", "Cy: snap 1 K  # at once", "dr 5", "discard"
    out = cli(
        "record", "notes.txt", "ezra", "--peeks", 0, stdin=typed("Ann Bob Cy", "", *lines)
    ).out
    assert "Say who it was" in out
    assert last_lines(4) == [
        "Ann: swap 0 (K)",
        "Cy: snap 1 (K)  # at once",
        "Bob: draw (5)",
        "Bob: discard",
    ]


def test_a_wrong_line_is_refused_with_the_reason_and_undo_takes_one_back(cli):
    lines = (
        "1 5",
        "has 9",
        "place 0 8",
        "hint",
        "undo",
        "hint",
        "bob: dance",
        "Zoe: pass",
        "[game 9]",
    )
    out = cli("record", "notes.txt", "alfred", stdin=typed("Ann, Bob", "Bob", FACE_UP, *lines)).out
    for said in ("was 9 at move 1", "Points ahead", "Taken back: Bob: has 9", "Note what seat 1"):
        assert said in out
    assert "'dance' is not a move" in out
    assert "'Zoe' is not one of the players" in out
    assert last_lines(2) == [f"face_up = {FACE_UP}", "Ann: place 1 (5)"]
    assert "nothing to undo" in cli("record", "notes.txt", stdin=typed(*["undo"] * 3)).out
    assert load("notes.txt").games == ()


def test_it_goes_on_from_a_typed_file_and_keeps_its_comments(cli):
    Path("notes.txt").write_bytes(
        f"Friday  # rain\n{CALLED}".replace("\n", "\r\n").encode("utf-8-sig")
    )
    cli("record", "notes.txt", stdin=typed("A 2 7 9", "2 2 2 3", "", "peek 0"))
    series = replay(load("notes.txt"))
    assert (series.totals, series.game.dealer, series.game.ply) == ((18, -1), 0, 1)
    assert Path("notes.txt").read_text().startswith("Friday  # rain\n")


@pytest.mark.parametrize("file", ["pad.txt", "pad.json"])
def test_a_score_pad(cli, file):
    rows = "12, -3, 20, 9", "5 5 5 5", "60 5 -8 9", "leave Dee", "1 -9", "undo", "70 -2"
    out = cli("record", file, "ezra", "--scores-only", stdin=typed("Ann Bob Cy Dee", *rows)).out
    assert "no game by these rules ends with such scores" in out
    assert "Game 3, Bob deals. Scores of Bob and Cy>" in out
    assert "Cy wins the series." in out
    assert (load(file).spelling == "json") == (file == "pad.json")
    assert replay(load(file)).totals == (72, 72, 10, 18)


def test_a_file_that_is_no_record_is_left_alone(cli):
    Path("notes.txt").write_text("milk\neggs")
    assert cli("record", "notes.txt", stdin="ezra\n").status == 1
    assert Path("notes.txt").read_text() == "milk\neggs"
    assert (cli("record", "new.txt").status, Path("new.txt").exists()) == (2, False)


def test_tab_completes_and_the_arrow_brings_a_line_back(tmp_path):
    with on_terminal("record", tmp_path / "notes.txt") as terminal:
        for until, line in [("? ", "ez\t"), ("? ", "Ann Bob"), ("] ", ""), ("> ", "Bob: peek 0")]:
            terminal.read(until)
            terminal.type(line)
        terminal.read("Ann> ")
        terminal.type("\x1b[A\x7f1")
        terminal.read("Ann> ")
    assert last_lines(2, tmp_path / "notes.txt") == ["Bob: peek 0", "Bob: peek 1"]


def test_replay_says_what_keeps_a_game_from_its_scores(cli):
    assert "the notes leave hands unknown" in cli("replay", "-", stdin=CALLED).out
    typed_game = (
        "game = cambio\nplayers = 2\npeeks = 0\nmax_turns = 1\nseed = 1\n0: draw\n0: swap 0\n"
    )
    assert "still open, and the line 'scores = " in cli("replay", "-", stdin=typed_game).out


def test_analyze_skips_what_the_notes_do_not_settle_and_shows_the_cards(cli):
    blunder = CALLED.replace("7H", "AH").replace("draw\nAnn: discard (5)", "draw (K)\nAnn: swap 2")
    report = json.loads(cli("analyze", "-", "--json", stdin=blunder).out)
    assert (report["skipped"], report["mistakes"][0]["move"]) == (4, "swap 2")
    assert report["mistakes"][0]["view"]["held"]["card"] == "K"
    assert "2:AH  3:??, holds K" in cli("analyze", "-", stdin=blunder).out
