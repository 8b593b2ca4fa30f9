"""Opens our pages in Chromium."""

import shutil
from contextlib import contextmanager

import pytest


@contextmanager
def opened(path, width):
    """Give the page. Fails if it uses the network, logs anything, or is wider than the window."""
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("Chromium is not installed")
    faults = []

    def check_request(request):
        if request.url != path.as_uri():
            faults.append(request.url)

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        page = browser.new_page(viewport={"width": width, "height": 800})
        page.on("request", check_request)
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.goto(path.as_uri())
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert faults == []
        browser.close()
