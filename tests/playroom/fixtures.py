"""A project behind the page's server, reached in-process or through a real Chromium."""

import shutil
from contextlib import ExitStack

import pytest

from deckbuilder.playroom.ports import LOOPBACK, listening_socket
from deckbuilder.web.app import serving_page
from tests.web.site import SIX, Site

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
# Bots pause so that people can follow them, and new buttons wait out a double tap. Most tests need not.
HURRY = """{
  const [wait, now] = [setTimeout, performance.now.bind(performance)];
  window.setTimeout = (act, ms, ...rest) => wait(act, ms / 12, ...rest);
  performance.now = () => now() * 12;
}"""


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "Clase de biología"
    path.mkdir()
    return path


@pytest.fixture
def site(folder):
    """Six species in the teacher's own list, which has a column of her own."""
    return Site.fetched(folder, {"sources/species.csv": SIX})


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    program = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if program is None:
        pytest.skip("there is no Chromium on the PATH")
    playwright.expect.set_options(timeout=30_000)
    offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=offline)


@pytest.fixture
def device(browser):
    """Opens an address in a browser context of its own.

    The test fails on a script's error, a breach of the policy or a request elsewhere.
    """
    contexts, faults = [], []

    def open_page(address, path="", width=1280, height=720, motion="reduce", hurry=True, locale=None):
        size = {"width": width, "height": height}
        context = browser.new_context(base_url=address, viewport=size, reduced_motion=motion, locale=locale)
        contexts.append(context)
        if hurry:
            context.add_init_script(HURRY)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda asked: asked.url.startswith(address) or faults.append(asked.url))
        page.goto(address + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def visit(device):
    """Serves a site, and opens it on a device."""
    servers = ExitStack()

    def open_site(site, *args, **options):
        address = servers.enter_context(serving_page(site.app, listening_socket(LOOPBACK, 0)))
        return device(address, *args, **options)

    yield open_site
    servers.close()
