"""The peers' side of each comparison. Each function sets up, and returns one timed run."""

import io
from random import Random
from time import perf_counter

import chess
import chess.pgn
import pyspiel
import rlcard

CRAZY_EIGHTS = pyspiel.load_game("crazy_eights(players=2)")


def dealt_states(count, rng):
    states = [CRAZY_EIGHTS.new_initial_state() for _ in range(count)]
    for state in states:
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
    return states


def state_at_ply_30():
    for state in dealt_states(100, rng := Random(1)):
        for _ in range(30):
            if not state.is_terminal():
                state.apply_action(rng.choice(state.legal_actions()))
        if not state.is_terminal():
            return state
    raise AssertionError("no game lasted 30 moves")


def python_loop(by_game=False):
    """Its moves include the chance move that follows each draw."""
    dealt, choice = dealt_states(1500, Random(1)), Random(2).choice

    def run():
        states = [state.clone() for state in dealt]
        start = perf_counter()
        for state in states:
            while not state.is_terminal():
                state.apply_action(choice(state.legal_actions()))
        seconds = perf_counter() - start
        moves = sum(s.move_number() - d.move_number() for s, d in zip(states, dealt, strict=True))
        return (len(states) if by_game else moves) / seconds

    return run


def native_games(by_game=False):
    """Chance moves count too, the deal's among them, which favours the peer."""
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]

    def run():
        moves, start = 0, perf_counter()
        for seed in range(4000):
            state = CRAZY_EIGHTS.new_initial_state()
            pyspiel.evaluate_bots(state, bots, seed)
            moves += state.move_number()
        return (4000 if by_game else moves) / (perf_counter() - start)

    return run


def copy():
    state = state_at_ply_30()

    def run():
        start = perf_counter()
        for _ in range(200_000):
            state.clone()
        return 200_000 / (perf_counter() - start)

    return run


def fork():
    state = state_at_ply_30()
    action = state.legal_actions()[-1]

    def run():
        start = perf_counter()
        for _ in range(150_000):
            state.clone().apply_action(action)
        return 150_000 / (perf_counter() - start)

    return run


def view():
    state = state_at_ply_30()

    def run():
        start = perf_counter()
        for _ in range(150_000):
            state.observation_string(0)
        return 150_000 / (perf_counter() - start)

    return run


def records():
    rng, texts, moves = Random(1), [], 0
    for _ in range(100):
        board = chess.Board()
        while board.ply() < 80 and not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
        texts.append(str(chess.pgn.Game.from_board(board)))
        moves += board.ply()

    def run():
        start = perf_counter()
        for text in texts:
            chess.pgn.read_game(io.StringIO(text))
        return moves / (perf_counter() - start)

    return run


def batch():
    uno, choice = rlcard.make("uno", config={"seed": 1}), Random(1).choice

    def run():
        steps, start = 0, perf_counter()
        while steps < 5000:
            state, _ = uno.reset()
            while not uno.is_over():
                state, _ = uno.step(choice(list(state["legal_actions"])))
                steps += 1
        return steps / (perf_counter() - start)

    return run
