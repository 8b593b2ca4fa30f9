"""Shared set-up, and the table of ratios that ends a run."""

import math

import pytest

from meeplesim import _core

ROWS = []


def pytest_configure():
    if _core.DEBUG_BUILD:
        raise pytest.UsageError("meeplesim is a debug build; benchmark a release build")


@pytest.fixture
def report():
    """Add a ratio and its target to the closing table. A miss is shown, and fails no test."""

    def add(name, ratio, *, least=None, most=None, detail=""):
        bounds = []
        if least is not None:
            bounds.append(f">= {least}")
        if most is not None:
            bounds.append(f"<= {most}")
        verdict = ""
        if bounds:
            is_met = (least or -math.inf) <= ratio <= (most or math.inf)
            verdict = "met" if is_met else "MISSED"
        ROWS.append(f"{name:58} {ratio:6.2f}  {' and '.join(bounds):19} {verdict:6}  {detail}")

    return add


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("ratios within this run")
    for row in ROWS:
        terminalreporter.line(row)
