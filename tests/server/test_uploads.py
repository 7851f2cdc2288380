"""Checking, replaying and advising on an uploaded record."""

from itertools import accumulate
from operator import add

import pytest

from cardrules import REFEREE, SPECTATOR, load, replay
from cardrules.server import _limits
from records.samples import EXAMPLES, EXPECTED
from server.hosting import refusal


def upload(host, route, name, **query):
    return host.post(f"/v1/records/{route}", content=(EXAMPLES / name).read_bytes(), params=query)


@pytest.mark.parametrize(("name", "expected"), EXPECTED.items(), ids=EXPECTED)
def test_a_record_is_checked(host, name, expected):
    response = upload(host, "check", name)
    body = response.json()
    if "code" in expected:
        assert refusal(response) == (422, expected["code"])
        assert "line" not in expected or body["details"]["line"] == expected["line"]
    else:
        assert {"games": len(body["plies"]), "totals": body["scoreboard"]["totals"]} == expected


@pytest.mark.parametrize("data", [b"", b"\xff\xfe\x00", b'{"games": ' + b"[" * 100_000], ids=len)
def test_what_is_no_record_is_refused(host, data):
    assert refusal(host.post("/v1/records/check", content=data))[0] == 422


@pytest.mark.parametrize(
    ("word", "viewer"), [("referee", REFEREE), ("spectator", SPECTATOR), (1, 1)]
)
def test_a_replay_gives_every_position_a_page_at_a_time(host, monkeypatch, word, viewer):
    monkeypatch.setattr(_limits, "FRAMES_PER_REPLAY", 20)
    game, frames = replay(load(EXAMPLES / "ezra-series.txt")).games[2], []
    while len(frames) <= game.ply:
        query = {"game": 2, "viewer": word, "start": len(frames)}
        page = upload(host, "replay", "ezra-series.txt", **query).json()["frames"]
        assert 0 < len(page) <= 20
        frames += page
    views = [game.at(ply).view(viewer, recall=True).to_dict() for ply in range(game.ply + 1)]
    assert [frame["view"] for frame in frames] == views
    events = [told["event"] for frame in frames for told in frame["events"]]
    assert events == [event.to_dict() for event in game.events(viewer)]


@pytest.mark.parametrize("query", [{"game": 1}, {"viewer": 2}, {"start": 999}], ids=str)
def test_a_replay_of_what_the_record_lacks_is_refused(host, query):
    assert refusal(upload(host, "replay", "alfred-game.txt", **query)) == (422, "out_of_range")


def test_a_frame_has_the_move_that_led_to_it(host):
    frames = upload(host, "replay", "alfred-game.txt").json()["frames"]
    moves = replay(load(EXAMPLES / "alfred-game.txt")).game.moves
    played = [{"seat": seat, "move": str(move)} for seat, move in moves]
    assert [frame["move"] for frame in frames] == [None, *played]


def test_a_checked_record_names_its_preset_and_follows_the_series(host):
    assert upload(host, "check", "cambio-game.txt").json()["preset"] == "cambio"
    body = upload(host, "check", "ezra-series.txt").json()
    games = replay(load(EXAMPLES / "ezra-series.txt")).games
    assert (body["preset"], body["played"]) == ("ezra", [list(game.seats) for game in games])
    sums = accumulate((game.result.scores for game in games), lambda a, b: list(map(add, a, b)))
    assert body["totals_after"] == list(map(list, sums))


def test_advice_ranks_the_moves_of_whoever_moved_next(host):
    whole = replay(load(EXAMPLES / "ezra-game.txt")).game
    for ply in (0, 7):
        seat, move = whole.moves[ply]
        advice = upload(host, "advice", "ezra-game.txt", ply=ply).json()
        assert (advice["seat"], advice["played"]) == (seat, str(move))
        moves, scores = zip(
            *((m["move"], m["expected_score"]) for m in advice["moves"]), strict=True
        )
        assert sorted(moves) == sorted(map(str, whole.at(ply).legal_moves(seat)))
        assert list(scores) == sorted(scores, reverse=True)
    other = upload(host, "advice", "ezra-game.txt", seat=1).json()
    assert (other["seat"], other["played"]) == (1, None)


def test_there_is_no_advice_without_a_decision(host):
    end = replay(load(EXAMPLES / "alfred-game.txt")).game.ply
    for query in ({"ply": end}, {"seat": 1}, {"seat": 99}):
        assert refusal(upload(host, "advice", "alfred-game.txt", **query)) == (422, "no_decision")
    assert refusal(upload(host, "advice", "alfred-game.txt", ply=end + 1)) == (422, "out_of_range")
