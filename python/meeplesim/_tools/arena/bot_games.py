"""Playing the games of one line-up that has bots, several at a time."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import replace
from queue import Empty, SimpleQueue

from meeplesim._protocol.bots import Bot, ForfeitError
from meeplesim._runs.bot_games import BotGame, Forfeited, Thinking
from meeplesim._runs.remote import WAIT_SECONDS
from meeplesim._sim.agents import Agent
from meeplesim._sim.decision import Decision
from meeplesim._sim.job import Job


def has_bots(job: Job) -> bool:
    return any(isinstance(agent._function, Bot) for agent in job.agents)


def play(job: Job, deals: Sequence[int], threads: int) -> Generator[BotGame, None, None]:
    """Give each game as it ends. Closing this ends every process of the bots."""
    # A function of the user's may not expect to be called from several threads.
    has_functions = any(it._is_external and not isinstance(it._function, Bot) for it in job.agents)
    if has_functions:
        yield from _Match(job).play(deals)
        return
    matches = [_Match(job) for _ in range(min(threads, len(deals)))]
    ended: SimpleQueue[BotGame | BaseException] = SimpleQueue()

    def work(number: int) -> None:
        try:
            for game in matches[number].play(deals[number :: len(matches)]):
                ended.put(game)
        except BaseException as error:
            ended.put(error)

    def next_ended() -> BotGame | BaseException:
        # Windows notices Ctrl-C only between waits.
        while True:
            with contextlib.suppress(Empty):
                return ended.get(timeout=WAIT_SECONDS)

    with ThreadPoolExecutor(threads) as pool:
        try:
            for number in range(len(matches)):
                pool.submit(work, number)
            for _ in deals:
                game = next_ended()
                if isinstance(game, BaseException):
                    raise game
                yield game
        finally:
            for match in matches:
                match.stop()


class _Match:
    """One game after another, with a process of its own for each seat of a bot.

    No process meets a deal twice, since the next line-up gets new ones.
    """

    def __init__(self, job: Job) -> None:
        by_seat = dict(enumerate(job.agents))
        self._bots = {
            seat: agent._function.twin()
            for seat, agent in by_seat.items()
            if isinstance(agent._function, Bot)
        }
        watched = by_seat | dict.fromkeys(self._bots, Agent(self._ask))
        self._job = replace(job, agents=tuple(watched.values()))
        self._is_stopped = threading.Event()
        self._begin_a_game()

    def _begin_a_game(self) -> None:
        self._thinking = [Thinking()] * len(self._job.agents)
        self._steps_by_bots = 0
        self._failure: ForfeitError | None = None

    def play(self, deals: Sequence[int]) -> Iterator[BotGame]:
        try:
            yield from map(self._play_one, deals)
        finally:
            for bot in self._bots.values():
                bot.close()

    def stop(self) -> None:
        """Another thread may call this."""
        self._is_stopped.set()
        for bot in self._bots.values():
            bot.kill()

    def _go_on(self, _finished: int = 0) -> None:
        if self._is_stopped.is_set():
            raise CancelledError

    def _ask(self, decision: Decision) -> int:
        """After a forfeit the game is run to its end, since only then are its steps given out."""
        self._go_on()
        if self._failure is not None:
            return decision.legal_actions[0]
        seat = decision.player
        bot = self._bots[seat]
        try:
            action = bot(decision)
        except ForfeitError as failure:
            self._failure = failure
            return decision.legal_actions[0]
        self._steps_by_bots += 1
        if bot.seconds is not None:
            self._thinking[seat] = self._thinking[seat].plus(Thinking(1, bot.seconds, bot.seconds))
        return action

    def _play_one(self, deal: int) -> BotGame:
        self._begin_a_game()
        columns = self._job.run(range(deal, deal + 1), threads=1, progress=self._go_on)
        if self._failure is None:
            return BotGame(deal, self._thinking, columns)

        state = self._job.game.new_state(self._job.seed, deal)
        steps_left = self._steps_by_bots
        for action in columns.actions_of(0) or []:
            if state.current_player in self._bots:
                steps_left -= 1
            if steps_left < 0:
                break
            state.apply(action)
        record = state.record()
        return BotGame(
            deal, self._thinking, Forfeited(self._failure.seat, str(self._failure), record)
        )
