import pytest
from playwright.sync_api import expect, sync_playwright

from frontend.needs import chromium
from server.hosting import PATIENCE, hosted


@pytest.fixture(scope="module")
def browser():
    path = chromium()
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def host():
    with hosted() as host:
        yield host


@pytest.fixture
def visit(browser, host):
    """Opens a link in a browser of its own. A script error or a foreign request fails the test."""
    contexts, faults = [], []

    def on_request(request):
        if not request.url.startswith(host.url + "/"):
            faults.append(request.url)

    def visit(link="", **options):
        context = browser.new_context(**{"reduced_motion": "reduce", **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", on_request)
        page.goto(f"{host.url}/{link}")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
