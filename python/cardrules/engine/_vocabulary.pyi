# The members come from the core. stubtest fails when this list falls behind it.

from enum import StrEnum

TABLE_CODES: tuple[str, ...]

class MoveKind(StrEnum):
    """What a move does: the first word of its text."""

    CALL = "call"
    CONTINUE = "continue"
    DECLINE = "decline"
    DISCARD = "discard"
    DRAW = "draw"
    END = "end"
    GIVE = "give"
    GRAB = "grab"
    PASS = "pass"
    PEEK = "peek"
    PICK = "pick"
    PLACE = "place"
    SKIP = "skip"
    SNAP = "snap"
    SWAP = "swap"
    SWITCH = "switch"
    TAKE = "take"

class RefusalCode(StrEnum):
    """Why a move is refused. Each member is its code as a string."""

    MALFORMED_MOVE = "malformed_move"
    UNKNOWN_PLAYER = "unknown_player"
    GAME_OVER = "game_over"
    STALE_MOVE = "stale_move"
    NOT_YOUR_TURN = "not_your_turn"
    WRONG_PHASE = "wrong_phase"
    NO_SUCH_PILE = "no_such_pile"
    MUST_MATCH = "must_match"
    NOT_A_MATCH = "not_a_match"
    SUM_TOO_HIGH = "sum_too_high"
    MUST_PLAY = "must_play"
    NOT_IN_RULES = "not_in_rules"
    BAD_TARGET = "bad_target"
    CALLER_LOCKED = "caller_locked"
    NO_SUCH_CARD = "no_such_card"
    ALREADY_PEEKED = "already_peeked"
    NOTHING_TO_DRAW = "nothing_to_draw"
    NOTHING_TO_TAKE = "nothing_to_take"
    MUST_KEEP = "must_keep"
    CANNOT_CALL = "cannot_call"
    CARD_NEEDED = "card_needed"
    IMPOSSIBLE_CARD = "impossible_card"
    SERIES_OVER = "series_over"
    GAME_UNFINISHED = "game_unfinished"
    NOT_IN_SERIES = "not_in_series"
    TOO_MANY_MOVES = "too_many_moves"
    BAD_CURSOR = "bad_cursor"
