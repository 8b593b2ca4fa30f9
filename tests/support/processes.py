"""Runs the `meeplesim` command, and Python code in processes of its own."""

import contextlib
import io
import os
import runpy
import signal
import subprocess
import sys
import time
from unittest import mock

import psutil
import pytest

from tests.support.counts import FULL_COUNTS

IS_WINDOWS = sys.platform == "win32"


def needs_posix(what):
    """Marks a test that Windows cannot run, since it lacks this."""
    return pytest.mark.skipif(IS_WINDOWS, reason=f"Windows has no {what}")


def python(*args, env=None, timeout=120, **options):
    """Run a fresh interpreter, and return its completed process."""
    return subprocess.run(
        [sys.executable, *map(str, args)],
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
        env=os.environ | (env or {}),
        **options,
    )


def output_of(code, **options):
    """What this code prints in a fresh interpreter. The code must succeed."""
    done = python("-c", code, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def fresh_command(*args, **options):
    """Run `meeplesim` in a process of its own, and return the completed process."""
    return python("-m", "meeplesim", *args, **options)


def command(*args, input="", cwd="."):
    """Run `meeplesim`, and return what `fresh_command` would.

    Starting a process costs more than most commands do, so the command runs in this one. With
    full counts it gets its own.
    """
    if FULL_COUNTS:
        return fresh_command(*args, input=input, cwd=cwd, timeout=1800)
    return command_in_this_process(*args, input=input, cwd=cwd)


def command_in_this_process(*args, input="", cwd="."):
    """For a test whose mocks the command must see."""
    argv = ["meeplesim", *map(str, args)]
    stdout = _stream()
    stderr = _stream()
    status = 0
    with (
        mock.patch.multiple(sys, argv=argv, stdin=_stream(input), stdout=stdout, stderr=stderr),
        # Output to a pipe has this width, whatever terminal the tests run in.
        mock.patch.dict(os.environ, COLUMNS="80"),
        contextlib.chdir(cwd),
    ):
        try:
            runpy.run_module("meeplesim", run_name="__main__")
        except SystemExit as end:
            status = end.code or 0
    return subprocess.CompletedProcess(argv, status, _text_of(stdout), _text_of(stderr))


def _stream(text=""):
    return io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")


def _text_of(stream):
    stream.seek(0)
    return stream.read()


@contextlib.contextmanager
def running(module, *args, **options):
    """Run `python -m module` in the background, and kill it when the block ends."""
    argv = [sys.executable, "-m", module, *map(str, args)]
    with subprocess.Popen(argv, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(condition, seconds=100):
    """Return as soon as the condition holds. Fails if that takes too long."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"still waiting after {seconds} seconds"
        time.sleep(0.01)


def is_alive(pid):
    try:
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def descendants(pid):
    """The ids of a process's children, of theirs, and so on."""
    return [child.pid for child in psutil.Process(pid).children(recursive=True)]


def heed_signals():
    """A process that is started in the background inherits that it ignores some signals."""
    for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


# The options of a process for which `press_ctrl_c` is to be called.
OWN_TERMINAL = (
    {"creationflags": subprocess.CREATE_NO_WINDOW}
    if IS_WINDOWS
    else {"preexec_fn": heed_signals, "process_group": 0}
)
# Only a process that is attached to a console can press its keys.
CTRL_C_ON_WINDOWS = """
import ctypes, sys
kernel32 = ctypes.windll.kernel32
kernel32.FreeConsole()
assert kernel32.AttachConsole(int(sys.argv[1]))
assert kernel32.SetConsoleCtrlHandler(None, True)
assert kernel32.GenerateConsoleCtrlEvent(0, 0)
"""


def press_ctrl_c(process):
    """As in a terminal, this also reaches its children, unless it has shielded them."""
    if IS_WINDOWS:
        python("-S", "-c", CTRL_C_ON_WINDOWS, process.pid, check=True)
    else:
        os.killpg(process.pid, signal.SIGINT)
