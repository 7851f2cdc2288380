"""The replay viewer in a real browser."""

from playwright.sync_api import expect

from cardrules import REFEREE, load, replay
from frontend.playing import expect_ply, link
from records.samples import EXAMPLES
from server.hosting import eventually


def opened(visit, name):
    page = visit("#/replay")
    page.get_by_label("Record").set_input_files(EXAMPLES / name)
    return page


def expect_hands(page, view):
    def shown():
        spots = page.locator(".hand .spot:has(.card)").evaluate_all(
            "spots => spots.map(s => [s.dataset.name, s.firstChild.dataset.card ?? null])"
        )
        return dict(spots)

    hands = view.to_dict()["hands"]
    cards = {f"slot-{seat}-{h['slot']}": h["card"] for seat, hand in enumerate(hands) for h in hand}
    eventually(lambda: shown() == cards)


def test_a_record_is_stepped_and_scrubbed_through_anyones_eyes(visit):
    games = replay(load(EXAMPLES / "ezra-series.txt")).games
    page = opened(visit, "ezra-series.txt")
    expect_hands(page, games[0].at(0).view(REFEREE))
    page.get_by_label("Next move").click()
    expect_ply(page, 1)
    page.keyboard.press("End")
    expect_ply(page, games[0].ply)
    page.keyboard.press("ArrowLeft")
    expect_ply(page, games[0].ply - 1)
    page.locator("select[name=game]").select_option(label="3")
    page.get_by_role("slider").fill("12")
    expect_hands(page, games[2].at(12).view(REFEREE))
    page.get_by_label("Eyes").select_option(value="1")
    expect_hands(page, games[2].at(12).view(1, recall=True))
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.get_by_role("slider")).not_to_have_value("12")


def test_a_bad_record_is_explained(visit):
    page = opened(visit, "refused/out-of-turn.txt")
    expect(page.get_by_role("alert")).to_contain_text("line 8", ignore_case=True)


def test_a_finished_game_is_replayed_from_its_table_and_back(host, visit):
    table = host.open("alfred", ["human", "easy"])
    table.finish_game()
    page = visit(link(table, 0))
    page.get_by_role("link", name="Replay").click()
    expect_ply(page, 0)
    expect(page.locator(".stack [data-card]")).to_have_count(2)
    page.get_by_label("Back to the table").click()
    expect_ply(page, table.view()["ply"])
    assert page.url.endswith(link(table, 0))
