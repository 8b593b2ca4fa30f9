"""Bots: programs that play a seat over the protocol's messages."""

from __future__ import annotations

import contextlib
import io
import itertools
import numbers
import os
import shlex
import signal
import subprocess
import threading
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

from meeplesim import _core
from meeplesim._api.agents import Agent, Decision, world_of
from meeplesim._base.checks import short_repr
from meeplesim._core import Error, IllegalActionError, InputError
from meeplesim._protocol.methods import Games, named
from meeplesim._protocol.server import decode, encode, lines, reply_to

TIMEOUT = 10.0
# Starting a program, and what it loads, may take this much longer.
START_UP = 3


class ForfeitError(Error):
    def __init__(self, message: str, seat: int = 0) -> None:
        super().__init__(message)
        self.seat = seat


def _end(process: subprocess.Popen[bytes]) -> None:
    """With all that it has started."""
    with contextlib.suppress(OSError):
        if os.name == "posix":
            os.killpg(process.pid, signal.SIGKILL)
        else:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)


def _close(process: subprocess.Popen[bytes]) -> None:
    _end(process)
    for pipe in filter(None, (process.stdin, process.stdout)):
        with contextlib.suppress(OSError):
            pipe.close()
    process.wait()


class _Process:
    """One run of a bot, for one seat."""

    def __init__(self, command: list[str]) -> None:
        try:
            self._process = process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except (OSError, ValueError) as cause:
            hint = "; a script needs its interpreter, as in `bot:python bot.py`"
            why = f"{cause}{hint * Path(command[0]).is_file()}"
            raise InputError(f"cannot start the bot `{shlex.join(command)}`: {why}") from None
        self.close = weakref.finalize(self, _close, process)
        self._input = cast(io.BufferedIOBase, process.stdin)
        self._output = itertools.chain.from_iterable(lines(cast(io.BufferedIOBase, process.stdout)))
        self._games, self._asked = Games(), 0

    def ask(self, decision: Decision, timeout: float) -> int:
        late, self._asked = threading.Event(), self._asked + 1
        timeout *= START_UP if self._asked == 1 else 1

        def give_up() -> None:
            late.set()
            _end(self._process)

        watch = threading.Timer(timeout, give_up)
        watch.daemon = True
        watch.start()
        try:
            return self._exchange(decision)
        except (EOFError, OSError, InputError, IllegalActionError) as error:
            if late.is_set():
                cause = f"it did not answer within {timeout:g} s"
            elif isinstance(error, Error):
                cause = str(error)
            else:
                cause = f"it stopped, with exit status {self._status()}"
            raise ForfeitError(cause, decision.player) from None
        finally:
            watch.cancel()

    def _status(self) -> int | str:
        try:
            return self._process.wait(1)
        except subprocess.TimeoutExpired:
            return "unknown"

    def _send(self, line: bytes) -> None:
        self._input.write(line)
        self._input.flush()

    def _exchange(self, decision: Decision) -> int:
        # The bot's requests reach only a sampled world, which lasts for this decision.
        world = world_of(decision)
        self._games.open.clear()
        params = {"id": self._games.add(world.clone())["id"], "seat": decision.player}
        params |= {"view": decision.view(), "steps": world.legal_steps()}
        params["seed"] = int(decision.rng.integers(2**53))
        self._send(
            encode({"jsonrpc": "2.0", "id": self._asked, "method": "choose", "params": params})
        )
        for line in self._output:
            message: Any = decode(line)
            if isinstance(message, list) or (isinstance(message, dict) and "method" in message):
                self._send(reply_to(self._games, message))
                continue
            if (
                not isinstance(message, dict)
                or message.get("id") != self._asked
                or "result" not in message
            ):
                raise InputError(f"it answered request {self._asked} with {short_repr(message)}")
            return _core.check_legal(world, named(message["result"]))
        raise EOFError


class Bot:
    """A Python agent that asks a program. Each seat has its own process, so none sees two hands."""

    def __init__(self, command: list[str], timeout: float) -> None:
        self.__name__ = f"bot:{shlex.join(command)}"
        self._command, self._timeout = command, timeout
        self._processes: dict[int, _Process] = {}

    def __call__(self, decision: Decision) -> int:
        if len(decision.legal_actions) == 1:
            return decision.legal_actions[0]
        if decision.player not in self._processes:
            self._processes[decision.player] = _Process(self._command)
        try:
            return self._processes[decision.player].ask(decision, self._timeout)
        except BaseException:
            self._processes.pop(decision.player).close()
            raise

    def close(self) -> None:
        while self._processes:
            self._processes.popitem()[1].close()


def bot(command: str | Sequence[str], timeout: float = TIMEOUT) -> Agent:
    """An agent that is a program of its own, for :func:`arena`: see docs/protocol.md.

    It has ``timeout`` seconds for each decision. One that is late, stops or plays an illegal step
    forfeits that game, and is started anew for the next. No shell is involved.
    """
    try:
        words = shlex.split(command) if isinstance(command, str) else list(map(os.fspath, command))
    except (TypeError, ValueError):
        words = []
    if not words:
        raise InputError(f"a bot is a command line, not {short_repr(command)}")
    if not isinstance(timeout, numbers.Real) or not 0 < timeout <= 86_400:
        raise InputError(
            f"timeout must be seconds, above 0 and at most a day, not {short_repr(timeout)}"
        )
    return Agent(Bot(words, timeout))
