"""Shared set-up, and the table of ratios that ends a run."""

import pytest

from meeplesim import _core

ROWS = []


def pytest_configure():
    if _core.DEBUG_BUILD:
        raise pytest.UsageError("meeplesim is a debug build; benchmark a release build")


@pytest.fixture
def report():
    """Add a measured ratio and its target to the closing table. A miss is shown, not failed."""
    return lambda *row: ROWS.append(row)


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("ratios within this run")
    for name, ratio, target, detail in ROWS:
        verdict = "met" if ratio >= target else "MISSED"
        terminalreporter.line(f"{name:44} {ratio:6.2f}  target {target:<4} {verdict:6}  {detail}")
