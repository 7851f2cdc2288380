"""A press plays only the move that it was meant for."""

from playwright.sync_api import expect

from frontend.playing import PHONE, expect_ply, link, settle, spot

# Presses each button in the very moment that it appears, as a finger on its way would.
EAGER_FINGER = """new MutationObserver(() => {
    for (const each of document.querySelectorAll(".actions > *")) each.click();
}).observe(document.querySelector(".actions"), { childList: true })"""


def sent_moves(page):
    moves = []
    page.on(
        "request",
        lambda request: (
            request.url.endswith(("/moves", "/check"))
            and moves.append(request.post_data_json["move"])
        ),
    )
    return moves


def test_a_button_that_has_just_appeared_ignores_a_late_tap(host, visit):
    table = host.open("ezra", snap_seconds=None)
    table.open_window()
    page = visit(link(table, 1), **PHONE)
    moves = sent_moves(page)
    settle(page)
    page.evaluate(EAGER_FINGER)
    spot(page, "decline").tap()
    expect(spot(page, "take")).to_be_visible()
    settle(page)
    assert moves == ["decline"]
    spot(page, "take").tap()
    expect(spot(page, "held").locator("[data-card]")).to_be_visible()


def test_a_late_click_does_not_leave_a_finished_game(host, visit):
    table = host.open("alfred", options={"max_games": 1})
    page = visit(link(table))
    settle(page)
    page.evaluate(EAGER_FINGER)
    table.finish_game()
    expect(spot(page, "lobby")).to_be_visible()
    settle(page)
    assert page.url.endswith(link(table))


def test_a_double_press_and_a_held_key_play_one_move(host, visit):
    table = host.open("ezra", snap_seconds=None)
    page = visit(link(table, 0))
    moves = sent_moves(page)
    settle(page)
    spot(page, "slot-0-2").evaluate("card => { card.click(); card.click(); }")
    expect_ply(page, 1)
    table.play(0, "peek 3")
    table.play(1, "peek 0", "peek 1")
    expect_ply(page, 4)
    settle(page)
    spot(page, "stock").focus()
    for key, ply in (("Enter", 5), ("1", 6)):
        page.keyboard.down(key)
        expect_ply(page, ply)
        settle(page)
        page.keyboard.down(key)
        page.keyboard.up(key)
    settle(page)
    assert moves == ["peek 2", "draw", "swap 1"]


def test_the_level_menu_does_not_keep_the_keys(host, visit):
    table = host.open("ezra", ["human", "easy"])
    page = visit(link(table, 0))
    settle(page)
    page.get_by_label("Level").focus()
    page.keyboard.press("2")
    expect(spot(page, "slot-0-2").locator("[data-card]")).to_be_visible()
