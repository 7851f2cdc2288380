"""Malformed requests get a 4xx that names the cause."""

import json

import pytest

from server.hosting import refusal


def new_table(**changes):
    return json.dumps({"rules": {"game": "ezra"}, "seats": ["human", "human"]} | changes)


def with_rules(**options):
    return new_table(rules={"game": "ezra", **options})


def nested(depth):
    return with_rules(values="?").replace('"?"', "[" * depth + "]" * depth)


BAD_TABLES = {
    "empty": ("", 400, "must be JSON"),
    "cut short": ('{"rules": ', 400, "must be JSON"),
    "not UTF-8": (b'{"\xff": 1}', 400, "UTF-8"),
    "a list": ("[]", 400, "Expected `object`"),
    "fairly deep": (nested(400), 422, "values"),
    "unknown field": (new_table(seed=7), 400, "unknown field `seed`"),
    "long field": (new_table(**{"x" * 9000: 1}), 400, "unknown field"),
    "no game": (new_table(rules={}), 400, "`game`"),
    "unknown game": (new_table(rules={"game": "ezar"}), 422, "'ezra'"),
    "unknown option": (with_rules(joker=1), 422, "'jokers'"),
    "text for an integer": (with_rules(jokers="2"), 422, "jokers must be a whole number"),
    "true for an integer": (with_rules(jokers=True), 422, "jokers must be a whole number"),
    "huge integer": (with_rules(jokers=10**40), 422, "jokers must be a whole number"),
    "text for a number": (new_table(snap_seconds="2"), 400, "$.snap_seconds"),
    "no time to snap": (new_table(snap_seconds=0), 400, "$.snap_seconds"),
    "not a number": (new_table(bot_seconds=float("nan")), 400, "must be JSON"),
    "unknown level": (new_table(seats=["human", "expert"]), 400, "$.seats[1]"),
    "one seat": (new_table(seats=["human"]), 422, "from 2 to 8"),
    "seats and players": (with_rules(players=3), 422, "seats lists 2"),
    "too few names": (new_table(names=["Ann"]), 422, "names lists 1"),
    "long name": (new_table(names=["Ann", 41 * "o"]), 400, "$.names[1]"),
    "half a character": (new_table(names=["Ann", "\ud800"]), 400, "must be JSON"),
}


@pytest.mark.parametrize(("body", "status", "cause"), BAD_TABLES.values(), ids=BAD_TABLES)
def test_a_bad_table(host, body, status, cause):
    response = host.post("/v1/tables", content=body)
    assert refusal(response)[0] == status
    assert cause in response.json()["message"]


def test_the_deepest_body_is_refused(host):
    response = host.post("/v1/tables", content=nested(8000))
    # From 3.14 on, Python has the stack to parse it.
    cause = {400: "nested too deeply", 422: "values"}[refusal(response)[0]]
    assert cause in response.json()["message"]


@pytest.mark.parametrize("route", ["/moves", "/check", "/deal", "/withdraw", "/level"])
def test_a_bad_body_at_a_table(host, route):
    table = host.open()
    method = "PUT" if route == "/level" else "POST"
    for body in ("", "null", '{"move": 3, "stamp": 4}', '{"move": ' + "[" * 9000, b"\x00\xff"):
        response = host.request(method, table.path + route, content=body, headers=table.headers(0))
        assert refusal(response) == (400, "bad_request")


def test_a_byte_order_mark_is_taken(host):
    assert host.post("/v1/tables", content=new_table().encode("utf-8-sig")).status_code == 201


@pytest.mark.parametrize("query", ["format=xml", "format=json&format=text", "seed=1"])
def test_a_bad_query(host, query):
    assert refusal(host.open().get(f"/record?{query}")) == (400, "bad_request")


@pytest.mark.parametrize(
    ("method", "path", "expected"),
    [
        ("GET", f"/v1/tables/{'0' * 32}/view", (404, "no_such_table")),
        ("GET", "/v1/tables/%00%ff'/view", (404, "no_such_table")),
        ("GET", "/v2/tables", (404, "no_such_route")),
        ("GET", "/page/..%2f_app.py", (404, "no_such_route")),
        ("DELETE", "/v1/tables", (405, "wrong_method")),
    ],
)
def test_a_bad_path(host, method, path, expected):
    assert refusal(host.request(method, path)) == expected
