"""Playing at the page as a person does."""

from playwright.sync_api import expect

from server.hosting import eventually

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}


def link(table, seat=None):
    return f"#/table/{table.id}" + ("" if seat is None else f"/{table.tokens[seat]}")


def spot(page, name):
    return page.locator(f'[data-name="{name}"]')


def faces(page):
    return page.locator(".board [data-card]")


def expect_ply(page, ply):
    expect(page.locator(".felt")).to_have_attribute("data-ply", str(ply))


def control(page, move):
    return page.locator(f'[data-move="{move}"]').first


def play_out(table, pages, choose):
    """Clicks the move that `choose(view)` gives on each seat's page, until the game is over."""
    while not (view := settled_view(table, pages))["result"]:
        page, move = pages[view["player"]], choose(view)
        expect_ply(page, view["ply"])
        with page.expect_response("**/moves") as sent:
            control(page, move).click()
        assert sent.value.ok, move
    for page in pages.values():
        expect_ply(page, view["ply"])
    return view


def settled_view(table, pages):
    """The view of the person to move, once no bot has a move left to make."""

    def look():
        view = table.view()
        if not set(view["active_players"]) <= set(pages):
            return None
        return table.view(view["active_players"][0]) if view["active_players"] else view

    return eventually(look)
