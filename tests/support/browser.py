"""Opens our pages in Chromium."""

import shutil
from contextlib import contextmanager

import pytest


@contextmanager
def opened(path, width):
    """Give the page, and fail if it asked the network for anything or logged an error."""
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        browser, faults = playwright.chromium.launch(executable_path=program), []
        page = browser.new_page(viewport={"width": width, "height": 800})
        page.on(
            "request", lambda request: request.url == path.as_uri() or faults.append(request.url)
        )
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.goto(path.as_uri())
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert faults == []
        browser.close()
