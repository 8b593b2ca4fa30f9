"""An agent on the suite's positions: the points that it gives away, and how long it thinks."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from meeplesim._protocol.bots import ForfeitError
from meeplesim._sim.agents import Agent
from meeplesim._sim.game import Game
from meeplesim._sim.state import State
from meeplesim._tools.rating.suite import PUZZLE_SEED, Puzzle, puzzles_of

# Thinking is timed in the games that lead to so many puzzles.
TIMED_GAMES = 2


def solve_puzzles(game: Game, agent: Agent, seed: int) -> dict[str, Any]:
    """The report's ``puzzles``."""
    puzzles = puzzles_of(game)
    lost = [puzzle.best - _score(game, puzzle, agent, seed) for puzzle in puzzles]
    return {
        "count": len(puzzles),
        "solved": lost.count(0),
        "points_given_away": sum(lost),
        "by_puzzle": lost,
    }


def _score(game: Game, puzzle: Puzzle, agent: Agent, seed: int) -> int:
    """A bot that fails gets the worst score that it could have had."""
    state = puzzle.state(game)
    try:
        played = state.simulate(1, agent, seed, first_deal=puzzle.deal)
    except ForfeitError:
        return puzzle.worst
    return int(played.scores[0, state.current_player])


def time_thinking(game: Game, agent: Agent, seed: int) -> dict[str, Any] | None:
    """The report's ``thinking``. Every agent is asked for the same decisions, one at a time."""
    seconds = []
    seats_asked = set()
    with suppress(ForfeitError):
        for state in _decisions(game):
            started = time.perf_counter()
            agent.choose(state, seed)
            # A seat's first decision may also start a program, or load weights.
            if state.current_player in seats_asked:
                seconds.append(time.perf_counter() - started)
            seats_asked.add(state.current_player)
    if not seconds:
        return None
    return {"decisions": len(seconds), "mean": sum(seconds) / len(seconds), "longest": max(seconds)}


def _decisions(game: Game) -> Iterator[State]:
    """Each position with a choice in some whole games."""
    for puzzle in puzzles_of(game)[:TIMED_GAMES]:
        state = game.new_state(PUZZLE_SEED, puzzle.deal)
        for action in puzzle.state(game).history:
            if len(state.legal_actions()) > 1:
                yield state
            state.apply(action)
