"""Laws of legality and of the cards, which need no second opinion from the twins."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import IllegalMove, Move
from laws.strategies import scripts
from laws.table import Table, each_game, likely_moves, snapshot, view_of
from reference.cards import REFEREE, ordered_deck
from reference.series import TWINS

# Each range passes the most that any rules allow.
CONCEIVABLE = {"pile": range(18), "owner": range(9), "slot": range(56)}
CONCEIVABLE |= {"card": ordered_deck(), "suit": "CDHS"}
EVERY_MOVE = [
    Move.parse(move)
    for twin in TWINS.values()
    for move in twin.moves_of_kinds(twin.ARGUMENTS, CONCEIVABLE)
]


def cards_on_the_table(view):
    if view["game"] == "alfred":
        return [
            card for cards in [view["piles"], *view["buried"], *view["stacks"]] for card in cards
        ]
    if view["game"] == "crazy_eights":
        return [
            card for cards in [view["stock"], view["discards"], *view["hands"]] for card in cards
        ]
    in_hands = [entry["card"] for hand in view["hands"] for entry in hand]
    held = [view["held"]["card"]] if view["held"] else []
    return in_hands + held + view["stock"] + view["discards"]


def facts(refusal):
    return refusal.code, refusal.message, refusal.details


@each_game
@given(data=st.data())
def test_cards_are_conserved_and_an_unfinished_game_has_a_move(name, data):
    script = data.draw(scripts(name))
    deck = sorted(ordered_deck(script.setup.rules.to_dict().get("jokers", 0)))
    for table in Table.at_every_ply(script):
        game = table.game
        assert sorted(cards_on_the_table(view_of(game, REFEREE))) == deck
        assert bool(game.active_players) != game.is_over
        for seat in range(game.rules.players):
            assert bool(game.legal_moves(seat)) == (seat in game.active_players)


@each_game
@given(data=st.data())
def test_legal_moves_check_and_play_agree_on_every_conceivable_move(name, data):
    game = Table.after(data.draw(scripts(name))).game
    anyone = data.draw(st.integers(0, game.rules.players))
    before = snapshot(game)
    for seat in {anyone, *game.active_players[:1]}:
        legal = set(game.legal_moves(seat))
        assert legal <= set(EVERY_MOVE)
        for move in EVERY_MOVE:
            verdict = game.check(move, seat)
            assert bool(verdict) == verdict.ok == (verdict.code is None) == (move in legal)
            # The real game takes the refusals, to show below that they left no trace.
            target = game.copy() if verdict else game
            try:
                target.play(move, seat)
            except IllegalMove as error:
                assert facts(error) == facts(verdict)
            else:
                assert verdict
                assert target.moves[game.ply :] == ((seat, move),)
    assert snapshot(game) == before


@each_game
@given(data=st.data())
def test_refusals_do_not_change_how_a_game_goes_on(name, data):
    script = data.draw(scripts(name, most_plies=60))
    for table in Table.at_every_ply(script):
        game, moves = table.game, likely_moves(table.twin)
        seat = game.current_player or 0
        for move in moves[game.ply % 7 :: 7]:
            if not game.check(move, seat):
                with pytest.raises(IllegalMove):
                    game.play(move, seat)
    assert snapshot(game) == snapshot(Table.after(script).game)


@each_game
@given(data=st.data())
def test_leaving_the_player_out_means_the_current_player(name, data):
    table = Table.after(data.draw(scripts(name)))
    game, seat = table.game, table.game.current_player
    assert game.legal_moves() == game.legal_moves(seat)
    assert game.legal_moves(None) == ()
    for move in likely_moves(table.twin):
        expected = table.twin.refusal(move, game.seats[0] if seat is None else seat)
        assert game.check(move).code == expected
        assert game.check(move, None).code == table.twin.refusal(move, None)


@each_game
@given(data=st.data())
def test_the_stamp_changes_except_while_players_move_at_the_same_time(name, data):
    stamps, phase = [], None
    for table in Table.at_every_ply(data.draw(scripts(name))):
        game = table.game
        if game.phase == phase and phase in ("peek", "snap"):
            assert game.stamp == stamps[-1]
        else:
            assert game.stamp not in stamps
            stamps.append(game.stamp)
        phase = game.phase
