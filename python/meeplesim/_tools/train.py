"""Training the networks of ``greedy`` and ``search`` by self-play."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from meeplesim._base.checks import check_int, check_progress, short_repr
from meeplesim._base.files import PathLike
from meeplesim._base.formats import OUTPUT_FORMAT
from meeplesim._base.outputs import file_types
from meeplesim._base.outputs.protected import checked_target
from meeplesim._base.outputs.writing import write_bytes
from meeplesim._core import AgentSpec, InputError
from meeplesim._model.weights import matches_of
from meeplesim._runs.manifest import seed_for
from meeplesim._runs.scheduler import Scheduler
from meeplesim._sim.about import describe, facts_of
from meeplesim._sim.agents import Agent, AgentLike, BuiltIn, agent, trained_suffix
from meeplesim._sim.components import bannable
from meeplesim._sim.game import Game
from meeplesim._sim.training import training_job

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
    _inputs: Sequence[Path] = field(default=(), repr=False, compare=False)

    def agent(self, spec: str = "greedy") -> Agent:
        """An agent that plays by these weights, with no need to save them first.

        ``spec`` is ``greedy`` or ``search:N``, with any options of ``agent()``. The agent's name
        ends in the hash of the weights, to tell it from the shipped one. A spec that cannot be read
        raises InputError.
        """
        agent = Agent(spec, self.weights)
        weights_hash = agent._weights_hash(self.game)
        # An agent without weights, or with a file of its own, keeps its name.
        if weights_hash is not None and AgentSpec(spec).weights_path is None:
            agent._name_suffix += trained_suffix(weights_hash)
        return agent

    def save(self, path: PathLike) -> None:
        """Write the weights to a ``.weights`` file, for specs such as ``greedy:weights=FILE``.

        It never replaces the weights that it started from. That raises InputError, and so does a
        failure to write.
        """
        write_bytes(checked_target(path, file_types.WEIGHTS, self._inputs), self.weights)

    def summary(self) -> dict[str, Any]:
        """The settings, the pack and the hash of the weights, as ``meeplesim train --json`` prints.

        Each point of its ``curve`` has the ``games`` so far, and the members' ``mean_scores``.
        After training onward, ``matches`` says how each member fared against its start: the
        ``games``, its ``lead`` in victory points, its ``win_share``, whether it ``improved``, and
        whether it was ``kept``.
        """
        about = describe(self.game, facts_of(self.game, [self.agent()]))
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

    Each component that differs from the built-in pack's is tried on purpose. To adapt the agents to
    an edited pack, ``greedy:adapt`` is simpler.

    - ``game`` comes from ``load()``, with the pack to learn.
    - ``games`` is the number of games that each member plays against itself.
    - ``start`` is an agent whose weights the learning goes on from, such as ``"greedy"``. Without
      one, it starts from nothing. With one, the members also learn from each other's games. Each
      ends with a short match against its start, and is replaced by that if it is clearly behind.
    - ``members`` is how many networks to train, up to 64. The default is as many as
      ``start`` has, or else one.
    - ``all_players`` makes the games go through every number of players, and not only ``game``'s.
    - ``without`` lists components that every seat is denied, such as ``["rooms.state_room"]``.
    - ``seed`` decides the weights, which are the same on any machine. Without one, a seed is drawn.
    - ``threads`` defaults to all cores. From nothing, a member learns on one thread.
    - ``run`` is a folder that keeps each member every few seconds. The same call goes on from
      there, and gives the weights of an unbroken training.
    - ``executor`` trains each member as a task of its own, with the same result. Members that
      learn from each other stay on this machine.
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
    starting_agent = None if start is None else _check_start(agent(start)._ready_for(game, threads))
    player_counts = game._engine.player_counts if all_players else [game.players]
    games = check_int(games, "games", 1, MAX_GAMES)
    seed = seed_for(run, seed)
    if members is not None:
        members = check_int(members, "members", 1, MAX_MEMBERS)
    denied = bannable(game, without or [])
    check_progress(progress)

    job = training_job(game, games, seed, starting_agent, denied)
    job = replace(job, player_counts=player_counts, members=members)
    scheduler = Scheduler(threads, executor)
    settings = {
        "command": "train",
        "seed": seed,
        "games_a_member": games,
        "members": job.count_members(),
        "from_nothing": start is None,
        "player_counts": player_counts,
        "without": denied,
    }
    started = time.perf_counter()
    first = agent(start or "greedy")
    with scheduler.storing_in(run, game, [first], 0, **settings):
        if scheduler.folder is None:
            output = scheduler.learn(job, progress)
        else:
            from meeplesim._runs.training import ResumableTraining

            kept = ResumableTraining(scheduler.folder, job, progress)
            output = kept.learn(scheduler.threads, executor)
        training = Training(
            game=game,
            player_counts=player_counts,
            games=games,
            seed=seed,
            seconds=time.perf_counter() - started,
            curves=output.curves,
            weights=output.weights,
            _inputs=[*game.pack._files, *first._files],
        )
        scheduler.store_summary(training.summary)
    return training


def _check_start(start: Agent) -> BuiltIn:
    built_in = start._built_in
    if built_in is None:
        raise InputError("only a learned agent, such as greedy, has weights to train on from")
    return built_in
