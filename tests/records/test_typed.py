"""A record as people type and save it reads like a clean one."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import dumps, loads, make_rules, replay
from records.samples import BASE, example

CLEAN = example("ezra-game.txt")


def in_deck(change):
    return lambda text: re.sub(r"(?<=deck = ).*", lambda deck: change(deck[0]), text)


def numbered(text):
    numbers = iter(range(1, 1000))
    return re.sub(r"(?m)^(?=\w+: )", lambda _: f"{next(numbers)}. ", text)


# In an order in which any of them can follow the others.
HABITS = {
    "tens": in_deck(lambda deck: deck.replace("T", "10")),
    "suit symbols": in_deck(lambda deck: deck.translate(str.maketrans("CDHS", "♣♦♥♠"))),
    "commas": in_deck(lambda deck: deck.replace(" ", ", ", 20)),
    "semicolons": in_deck(lambda deck: ";".join(deck.rsplit(" ", 20))),
    "a wrapped deck": in_deck(lambda deck: re.sub(r"((?:\S+ ){13})", "\\1\n", deck)),
    "move numbers": numbered,
    "moves in capitals": lambda text: re.sub(
        r"(?m)^(\d+\. )?\w+: .*", lambda m: m[0].upper(), text
    ),
    "keys in capitals": lambda text: re.sub(r"(?m)^\w+ =", lambda m: m[0].upper(), text),
    "full stops": lambda text: re.sub(r"(?m)^[^#\n]+$", r"\g<0>.", text),
    "no spaces": lambda text: text.replace(" = ", "=").replace(": ", ":"),
    "a title": lambda text: "Friday at Bob's\n---------------\n" + text,
    "a title between rules": lambda text: "== James v Bob ==\n=====\n" + text + "\n* * *\n",
    "bullets": lambda text: re.sub(r"(?m)^(?=\w)", "- ", text),
    "fences": lambda text: f"Here it is:\n```text\n{text}\n```\nSee you soon!\n",
    "quoted mail": lambda text: re.sub(r"(?m)^", "> > ", text),
    "zero-width marks": lambda text: re.sub(r"[nk=]", "\u200d\\g<0>\u200b\u200e", text),
    "comments": lambda text: text.replace("\n", "  # deck = 7: draw\n"),
    "blank lines": lambda text: text.replace("\n", "\n \n"),
    "indentation": lambda text: text.replace("\n", "\n\t  "),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "no last line end": str.rstrip,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "Ctrl-Z": lambda text: text + "\x1a",
    "a byte-order mark": lambda text: "\ufeff" + text,
}


@pytest.mark.parametrize("habit", HABITS)
def test_one_habit(habit):
    typed = HABITS[habit](CLEAN)
    assert typed != CLEAN
    assert loads(typed) == loads(typed.encode()) == loads(CLEAN)


@given(st.sets(st.sampled_from(list(HABITS))))
def test_any_mix_of_habits(habits):
    typed = CLEAN
    for name, habit in HABITS.items():
        typed = habit(typed) if name in habits else typed
    assert loads(typed) == loads(CLEAN)


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("lock_caller = YES", {"lock_caller": True}),
        ("may_play_on = no", {"may_play_on": False}),
        ("may_play_on = False", {"may_play_on": False}),
        ("max_turns = None", {}),
        ("Take = Must_Keep", {"take": "must_keep"}),
        ("snap = none", {"snap": "none"}),
        ("values.Red  k = −1", {"values": {"red K": -1}}),
        ("values.red K = –1", {"values": {"red K": -1}}),
        ("values.red K = —1.", {"values": {"red K": -1}}),
        ("values.10 = +3", {"values": {"T": 3}}),
        ("powers.10♠ = SPY", {"powers": {"TS": "spy"}}),
    ],
)
def test_options(line, options):
    assert loads(f"game = Ezra\n{line}\nseed = 1").rules == make_rules("ezra", **options)


@pytest.mark.parametrize(
    "title",
    [
        *["James v Bob", "Dec 25, 2026", "Speed round", "Game night at Bob's", "Score sheet"],
        *["Game 3", "Games of 2026", "Take five", "Dealer's choice", "Seats taken", "Tag team"],
        *["Match 3", "Sets and runs", "Date: 25 December", "Winner: Ann", "Scores 2026", "Snap!"],
        *["Played Dec 25, 2026", "Players' night, Dec 25", "Deal 1", "Result: draw", "Speed 2"],
        *["Deck the halls", "Players", "Jokers wild", "On Friday, Bob <bob@example.org> wrote:"],
    ],
)
def test_a_title_that_begins_like_a_key(title):
    assert loads(f"{title}\n{BASE}") == loads(BASE)


@pytest.mark.parametrize("end", "\v\f\x1c\x1d\x1e\x85\u2028\u2029")
def test_every_line_end_ends_a_comment(end):
    assert loads(BASE.replace("\n", f" # why{end}")) == loads(BASE)


@pytest.mark.parametrize(
    ("written", "mover", "names"),
    [
        ("“Lee, Ann”, Bob", "“Lee, Ann”", ("Lee, Ann", "Bob")),
        ("„Lee, Ann“; «Bob #2»", "«Bob #2»", ("Lee, Ann", "Bob #2")),
        ("‘Lee, Ann’, 'O'Neil, Bo'", "'O'Neil, Bo'", ("Lee, Ann", "O'Neil, Bo")),
        ("»Lee, Ann«, 「Li, Bo」, ‚Cy, C‘", "‹Li, Bo›", ("Lee, Ann", "Li, Bo", "Cy, C")),
        ("“Ace” Ann, O’Neil", "O'Neil", ("“Ace” Ann", "O’Neil")),
        ("Ann 'Bo, Cy'", "Cy'", ("Ann 'Bo", "Cy'")),
        ("Ann, Bob#1234, Cy", "bob#1234", ("Ann", "Bob#1234", "Cy")),
        ("Ann, Bob#1234, Cy # all three", "Bob", ("Ann", "Bob#1234", "Cy")),
        ("C#, Bob#x", "1", ("C#", "Bob#x")),
        ("Player #1, Player #2", "Player #1: peek 1\nPlayer #2", ("Player #1", "Player #2")),
        ("Ann, Bob#why", "Bob", ("Ann", "Bob")),
        ("Ann, Bob#old friends, both", "Ann", ("Ann", "Bob")),
        ("Ann, Bob #2, as ever", "Ann", ("Ann", "Bob")),
        ("2#few", "1", None),
        ("Ann, Bob Jr.", "Bob Jr.", ("Ann", "Bob Jr.")),
        (">Ann, - Bob", "- Bob", (">Ann", "- Bob")),
        ("👩‍👧, می‌نا", "می‌نا", ("👩‍👧", "می‌نا")),
    ],
)
def test_names(written, mover, names):
    record = loads(f"game = ezra\nplayers = {written}\nseed = 7\n{mover}: peek 0#why")
    assert (record.players, replay(record).game.ply) == (names, mover.count(":") + 1)


@pytest.mark.parametrize(
    ("written", "text"),
    [("“Table #3” # why", "“Table #3”"), ("'No #3'", "'No #3'"), ("Bob's#why 'tis", "Bob's")],
)
def test_a_hash_in_a_quotation_starts_no_comment(written, text):
    assert loads(f"{BASE}tag.note = {written}").tags == {"note": text}


@pytest.mark.parametrize("wrapped", ["```json\n{}```\n", "\u200b{}\x1a"])
def test_json_as_it_is_pasted(wrapped):
    assert loads(wrapped.format(dumps(loads(BASE), format="json"))) == loads(BASE)


@pytest.mark.parametrize(
    "margin", ["•", "◦\t", "· ", "- [x] ", "1. ", "\u061c", "\u2063"], ids=ascii
)
def test_a_list_as_an_app_for_notes_gives_it(margin):
    assert loads(re.sub(r"(?m)^(?=.)", margin, BASE)) == loads(BASE)


def test_a_preset_s_key_can_be_removed():
    rules = loads("game = cambio\npowers.7 = none\nseed = 1").rules
    assert rules == make_rules("cambio", powers={"7": None})


def test_a_score_with_a_minus_sign():
    assert loads("game = ezra\nseed = 1\nscores = −7; 12 20, 1").games[0].scores == (-7, 12, 20, 1)


def test_an_exact_name_beats_another_letter_case_and_a_number_is_a_seat():
    text = 'game = ezra\nplayers = ann, Ann, "0"\nseed = 1\nAnn: peek 0\n0: peek 1\n"0": peek 2'
    assert [seat for seat, _ in replay(loads(text)).game.moves] == [1, 0, 2]


def test_json_with_a_byte_order_mark_and_other_line_ends():
    clean = example("ezra-reshuffle.json")
    assert loads(("\ufeff\n  " + clean).replace("\n", "\r\n").encode()) == loads(clean)
