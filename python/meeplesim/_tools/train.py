"""Training evaluators by self-play."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from meeplesim._api.agents import Agent, AgentLike, seating_of
from meeplesim._api.game import Game
from meeplesim._api.shells import rules_of
from meeplesim._base.checks import check_int, check_progress, seed_or_new, short_repr, thread_count
from meeplesim._base.files import PathLike, replacing
from meeplesim._core import InputError
from meeplesim._model.about import describe
from meeplesim._model.agents import Seating
from meeplesim._model.components import bannable


@dataclass(frozen=True)
class Training:
    """Trained weights, and how learning went. Get one from :func:`train`."""

    game: Game
    player_counts: list[int]
    games: int
    """Played by each member."""
    seed: int
    seconds: float
    curves: list[list[tuple[int, float]]] = field(repr=False)
    """For each member: games played, and the mean score since the last point, with exploration."""
    weights: bytes = field(repr=False)
    """The contents of the weights file."""

    def agent(self, spec: str = "greedy") -> Agent:
        """A ``greedy`` or ``search:N`` agent with these weights."""
        trained = Seating.from_spec(spec, self.weights)
        weights = trained.weights_in(rules_of(self.game))
        if weights is None or (trained.built_in and trained.built_in.spec.weights_path is not None):
            return Agent(trained)
        return Agent(trained.named_as_trained(weights.hash))

    def save(self, path: PathLike) -> None:
        """Write the weights file, for specs such as ``greedy:weights=FILE``."""
        with replacing(path) as scratch:
            scratch.write_bytes(self.weights)

    def summary(self) -> dict[str, Any]:
        """What ``meeplesim train --json`` prints."""
        about = describe(rules_of(self.game), [seating_of(self.agent())])
        del about["agents"]
        return about | {
            "format": 1,
            "player_counts": self.player_counts,
            "members": len(self.curves),
            "games": self.games,
            "seed": self.seed,
            "seconds": self.seconds,
            "curve": [
                {"games": points[0][0], "mean_scores": [score for _, score in points]}
                for points in zip(*self.curves, strict=True)
            ],
        }


def train(
    game: Game,
    games: int = 20_000,
    *,
    start: AgentLike | None = None,
    members: int | None = None,
    all_players: bool = False,
    without: Sequence[str] | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[float], object] | None = None,
) -> Training:
    """Learn evaluators for ``greedy`` and ``search`` by ``games`` games of self-play each.

    They learn from nothing, or onward from the weights of the agent ``start``, such as
    ``"greedy"``. ``members`` is how many to train independently: all of ``start``'s, or else one.
    With ``all_players``, games go through every number of players. Each member learns on one
    thread, so the same seed gives the same weights on any machine.
    ``without`` denies all seats these components.
    ``progress`` is called with the share of the work that is done.
    """
    if not isinstance(game, Game):
        raise InputError(f"train a game from load(), not {short_repr(game)}")
    origin = None if start is None else seating_of(start).built_in
    if start is not None and origin is None:
        raise InputError("only greedy or search has weights to train on from")
    rules = rules_of(game)
    counts = rules.engine.player_counts if all_players else [game.players]
    games, seed = check_int(games, "games", 1, 10**12), seed_or_new(seed)
    members = None if members is None else check_int(members, "members", 1, 64)
    denied = [rules.component_keys.index(key) for key in bannable(rules, without or [])]
    started = time.perf_counter()
    check_progress(progress)
    threads = thread_count(threads)
    report = None if progress is None else lambda thousandths: progress(thousandths / 1000)
    output = rules.engine.train(
        player_counts=counts,
        games=games,
        seed=seed,
        members=members,
        start=origin,
        bans=denied,
        threads=threads,
        progress=report,
    )
    return Training(
        game, counts, games, seed, time.perf_counter() - started, output.curves, output.weights
    )
