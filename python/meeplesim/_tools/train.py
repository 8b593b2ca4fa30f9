"""Training the networks of ``greedy`` and ``search`` by self-play."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from typing import Any

from meeplesim._api.agents import Agent, AgentLike, seating_of
from meeplesim._api.game import Game
from meeplesim._api.shells import rules_of
from meeplesim._base.checks import check_int, check_progress, short_repr
from meeplesim._base.files import PathLike
from meeplesim._base.formats import OUTPUT_FORMAT
from meeplesim._base.outputs.writing import write_bytes
from meeplesim._core import AgentSpec, InputError
from meeplesim._model.about import describe
from meeplesim._model.agents import BuiltIn
from meeplesim._model.components import bannable
from meeplesim._model.weights import matches_of
from meeplesim._runs.resume import Begun
from meeplesim._runs.scheduler import Scheduler
from meeplesim._sim.lesson import lesson_for

MAX_GAMES = 10**12
MAX_MEMBERS = 64


@dataclass(frozen=True)
class Training:
    """Trained weights, and how the learning went. Get one from ``train()``.

    The weights are an *ensemble* of networks, which are called its *members*.

    >>> training = ms.train(ms.load("cave-vs-cave"), games=20, seed=1)
    >>> training.save("mine.weights")
    >>> ms.agent("search:50:weights=mine.weights").is_trained_on(training.game)
    True
    """

    game: Game
    """The game that was given to ``train()``, whose pack the weights have learned."""
    player_counts: list[int]
    """The numbers of players that the games of self-play had."""
    games: int
    """The number of games that each member has played."""
    seed: int
    """The seed that was given, or else the one that was drawn. It repeats this training."""
    seconds: float
    """How long the training took."""
    curves: list[list[tuple[int, float]]] = field(repr=False)
    """Each member's learning curve, as pairs of the games so far and the mean score since the last.

    A learner takes some random steps to explore, so the trained agent scores more than this.
    """
    weights: bytes = field(repr=False)
    """The contents of the weights file that ``save()`` writes."""

    def agent(self, spec: str = "greedy") -> Agent:
        """An agent that plays by these weights, with no need to save them first.

        ``spec`` is ``greedy`` or ``search:N``, with any options of ``agent()``. The agent's name
        ends in the hash of the weights, to tell it from the shipped one. A spec that cannot be read
        raises InputError.
        """
        seating = seating_of(Agent(spec, self.weights))
        weights = seating.weights_in(rules_of(self.game))
        if weights is None or AgentSpec(spec).weights_path is not None:
            # It has no weights, or a file of its own, so it keeps its name.
            return Agent(seating)
        return Agent(seating.named_as_trained(weights.hash))

    def save(self, path: PathLike) -> None:
        """Write the weights to the file ``path``, for specs such as ``greedy:weights=FILE``.

        If that fails, it raises InputError, and an older file stays whole.
        """
        write_bytes(path, self.weights)

    def summary(self) -> dict[str, Any]:
        """The settings, the pack and the hash of the weights, as ``meeplesim train --json`` prints.

        Each point of its ``curve`` has the ``games`` so far, and the members' ``mean_scores``.
        After training onward, ``matches`` says how each member fared against its start: the
        ``games``, its ``lead`` in victory points, its ``win_share``, and whether it ``improved``.
        """
        about = describe(rules_of(self.game), [seating_of(self.agent())])
        # The weights serve any learned agent, so the summary names none.
        del about["agents"]
        return about | {
            "format": OUTPUT_FORMAT,
            "player_counts": self.player_counts,
            "members": len(self.curves),
            "games": self.games,
            "seed": self.seed,
            "seconds": self.seconds,
            "matches": matches_of(self.weights),
            "curve": [_joint_point(points) for points in zip(*self.curves, strict=True)],
        }


def _joint_point(points: Sequence[tuple[int, float]]) -> dict[str, Any]:
    """One point of each member's curve, all taken after the same number of games."""
    games, mean_scores = zip(*points, strict=True)
    return {"games": games[0], "mean_scores": list(mean_scores)}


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
    run: PathLike | None = None,
    executor: Executor | None = None,
    progress: Callable[[float], object] | None = None,
) -> Training:
    """Learn weights for ``greedy`` and ``search`` by self-play, and return a ``Training``.

    Use it to adapt the agents to a pack that you have edited. Each component that differs from the
    built-in pack's is tried on purpose.

    - ``game`` comes from ``load()``, with the pack to learn.
    - ``games`` is the number of games that each member plays against itself.
    - ``start`` is an agent whose weights the learning goes on from, such as ``"greedy"``. Without
      one, it starts from nothing. With one, each member ends with a short match against its start,
      and is replaced by that start unless it is ahead. An agent of version 1 learns as it always
      did, without a match.
    - ``members`` is how many networks to train, each by itself, up to 64. The default is as many as
      ``start`` has, or else one.
    - ``all_players`` makes the games go through every number of players, and not only ``game``'s.
    - ``without`` lists components that every seat is denied, such as ``["rooms.state_room"]``.
    - ``seed`` decides the weights, which are the same on any machine. Without one, a seed is drawn.
    - ``threads`` defaults to all cores. A member learns on one thread, so threads beyond
      ``members`` do not help.
    - ``run`` is a folder that keeps each member every few seconds. The same call goes on from
      there, and gives the weights of an unbroken training.
    - ``executor`` trains each member as a task of its own, with the same result.
    - ``progress`` is called now and then with the share of the work that is done, from 0 to 1.

    A bad argument raises InputError, and so does a ``start`` that has no weights for this game.

    >>> game = ms.load("cave-vs-cave", changes={"rooms.state_room.points": 20})
    >>> ms.agent("greedy").is_trained_on(game)
    False
    >>> training = ms.train(game, games=20, start="greedy", members=1, seed=1)
    >>> training.agent("greedy").is_trained_on(game)
    True
    """
    if not isinstance(game, Game):
        raise InputError(f"train a game from load(), not {short_repr(game)}")
    rules = rules_of(game)
    starting_agent = None if start is None else _check_start(start)
    player_counts = rules.engine.player_counts if all_players else [game.players]
    games = check_int(games, "games", 1, MAX_GAMES)
    seed = Begun(run).seed(seed)
    if members is not None:
        members = check_int(members, "members", 1, MAX_MEMBERS)
    denied = bannable(rules, without or [])
    check_progress(progress)

    lesson = lesson_for(rules, games, seed, starting_agent, denied)
    lesson = replace(lesson, player_counts=player_counts, members=members)
    scheduler = Scheduler(threads, executor)
    settings = {
        "command": "train",
        "seed": seed,
        "games_a_member": games,
        "members": lesson.count_members(),
        "from_nothing": start is None,
        "player_counts": player_counts,
        "without": denied,
    }
    started = time.perf_counter()
    with scheduler.into(run, rules, [seating_of(start or "greedy")], 0, **settings):
        if scheduler.folder is None:
            output = scheduler.learn(lesson, progress)
        else:
            from meeplesim._runs.training import KeptTraining

            kept = KeptTraining(scheduler.folder, lesson, progress)
            output = kept.learn(scheduler.threads, executor)
        training = Training(
            game=game,
            player_counts=player_counts,
            games=games,
            seed=seed,
            seconds=time.perf_counter() - started,
            curves=output.curves,
            weights=output.weights,
        )
        scheduler.keep(training.summary)
    return training


def _check_start(start: AgentLike) -> BuiltIn:
    built_in = seating_of(start).built_in
    if built_in is None:
        raise InputError("only a learned agent, such as greedy, has weights to train on from")
    return built_in
