"""One of each browser and one shared server, on which each test is a new guest.

They last only as long as this package, because Playwright keeps an event loop running in the main
thread, where the tests of the full screen start their own.
"""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.ui.web.browser.programs import CHROMIUM_FLAGS, find_chromium, has_webkit
from tests.ui.web.browser.tab import DEVICES, PATIENCE_MILLISECONDS, Tab
from tests.ui.web.browser.webkit import WebKitTab, webkit_session
from tests.ui.web.server_process import Server

expect.set_options(timeout=PATIENCE_MILLISECONDS)


def pytest_collection_modifyitems(items):
    """At the front of the queue, these tests all go to one worker, and so share one browser."""
    items.sort(key=lambda item: item.path.parent != Path(__file__).parent)


def _need(is_installed, programs):
    if not is_installed:
        stop = pytest.fail if os.environ.get("KEYPEG_TEST_BROWSER") == "required" else pytest.skip
        stop(f"these browser tests need {programs}")


@pytest.fixture(scope="package")
def chromium():
    _need(path := find_chromium(), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared"), "--share") as server:
        yield server


@pytest.fixture(scope="package")
def tabs(chromium, server):
    """A new tab needs a new process, so these two are used again and again."""
    return {device: Tab(chromium, server.address, device) for device in DEVICES}


@pytest.fixture
def phone(tabs):
    with tabs["phone"] as tab:
        yield tab


@pytest.fixture
def desktop(tabs):
    with tabs["desktop"] as tab:
        yield tab


@pytest.fixture(scope="package")
def webkit_driver(tmp_path_factory):
    _need(has_webkit(), "WebKitWebDriver and Xvfb")
    with webkit_session(tmp_path_factory.mktemp("webkit")) as session:
        yield session


@pytest.fixture
def webkit(webkit_driver, server):
    return WebKitTab(webkit_driver, server.address)


@pytest.fixture(params=DEVICES)
def tab(request):
    return request.getfixturevalue(request.param)
