import pytest
from playwright.sync_api import expect, sync_playwright

from frontend.needs import FOLDER, chromium
from frontend.proxy import proxied
from server.hosting import PATIENCE, hosted


# Not for the whole session, since Playwright keeps an event loop running in this thread.
@pytest.fixture(scope="package")
def browser():
    path = chromium()
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        # An emulated graphics card is much slower than none.
        flags = ["--disable-gpu", "--disable-software-rasterizer"]
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def host():
    with hosted() as host:
        yield host


@pytest.fixture
def proxy(host):
    with proxied(host.base_url.port) as proxy:
        yield proxy


@pytest.fixture
def visit(browser, proxy):
    """Opens a link through the proxy, in a browser of its own or `beside` another page.

    Its long timers wait for `elapse`. A script error or a foreign request fails the test.
    """
    contexts, faults = [], []

    def on_request(request):
        if not request.url.startswith(proxy.url + "/"):
            faults.append(request.url)

    def visit(link="", *, beside=None, script=None, **options):
        if beside is None:
            contexts.append(browser.new_context(**{"reduced_motion": "reduce", **options}))
        page = (beside.context if beside else contexts[-1]).new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", on_request)
        page.add_init_script(path=FOLDER / "clock.js")
        if script:
            page.add_init_script(script)
        page.goto(f"{proxy.url}/{link}")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
