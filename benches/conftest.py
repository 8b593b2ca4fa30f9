"""Shared set-up, and the table of ratios that ends a run."""

import pytest

from meeplesim import _core

ROWS = []


def pytest_configure():
    if _core.DEBUG_BUILD:
        raise pytest.UsageError("meeplesim is a debug build; benchmark a release build")


@pytest.fixture
def report():
    """Add a ratio and its target to the closing table. A miss is shown, not failed."""

    def add(name, ratio, *, least=None, most=None, detail=""):
        met = (least is None or ratio >= least) and (most is None or ratio <= most)
        target = " and ".join(f"{sign} {n}" for sign, n in ((">=", least), ("<=", most)) if n)
        verdict = "" if not target else "met" if met else "MISSED"
        ROWS.append(f"{name:58} {ratio:6.2f}  {target:19} {verdict:6}  {detail}")

    return add


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("ratios within this run")
    for row in ROWS:
        terminalreporter.line(row)
