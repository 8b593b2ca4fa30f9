"""Every signal that asks us to end does what Ctrl-C does, so that the same clean-up follows."""

from __future__ import annotations

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

# No system has all of these.
NAMES = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK", "SIGXCPU")
# Shells add this to the number of the signal that has ended a program.
EXIT_BY_SIGNAL = 128


@contextmanager
def ending_as_ctrl_c_does() -> Iterator[None]:
    """After such a signal, the exit status names it."""
    received: list[int] = []

    def stop(number: int, _frame: object) -> None:
        # A closing terminal sends its signal twice, and the second must not end the clean-up.
        is_first = not received
        received.append(number)
        if is_first:
            raise KeyboardInterrupt

    numbers = _signals_to_handle()
    for number in numbers:
        signal.signal(number, stop)
    try:
        yield
    except KeyboardInterrupt:
        _exit_by(signal.SIGINT)
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
        if received:
            _exit_by(received[0])


@contextmanager
def finishing_first() -> Iterator[None]:
    """A first Ctrl-C waits for the end of this block, and a second does not."""
    is_ours = threading.current_thread() is threading.main_thread()
    if not is_ours or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    received: list[int] = []

    def hold_back(number: int, _frame: object) -> None:
        received.append(number)
        signal.signal(number, signal.default_int_handler)

    signal.signal(signal.SIGINT, hold_back)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if received:
        raise KeyboardInterrupt


def _exit_by(number: int) -> NoReturn:
    sys.exit(EXIT_BY_SIGNAL + number)


def _signals_to_handle() -> list[int]:
    """One that is ignored, as `nohup` ignores SIGHUP, stays so."""
    if threading.current_thread() is not threading.main_thread():
        return []
    numbers = [getattr(signal, name) for name in NAMES if hasattr(signal, name)]
    return [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
