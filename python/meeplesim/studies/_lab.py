"""What every question needs: a game, agents, a seed, and a way to play ranges of deals."""

from __future__ import annotations

import itertools
import numbers
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from meeplesim._api.agents import Agent, Agents, by_seat
from meeplesim._api.game import Game
from meeplesim._api.results import Results
from meeplesim._api.shells import as_game, rules_of
from meeplesim._api.state import job_for
from meeplesim._base.checks import check_int, check_progress, short_repr
from meeplesim._base.files import PathLike
from meeplesim._core import InputError
from meeplesim._model.about import describe_evidence
from meeplesim._model.agents import Seating
from meeplesim._runs.scheduler import Scheduler, run_seed
from meeplesim._sim.job import Job
from meeplesim._sim.played import Played
from meeplesim._tools.train import train
from meeplesim.studies._tally import Tally

# Called with what is under way, and the share of it that is done.
StageProgress: TypeAlias = Callable[[str, float], object]

FORMAT = 1
# Deals are played this many at a time, which bounds the memory that events take.
CHUNK = 1000
# Where the deals begin that nothing was chosen by.
FRESH = 2**40
MAX_GAMES = 10**10


@dataclass
class Meter:
    """The games played and trained on so far."""

    games: int = 0
    training: int = 0


@dataclass(frozen=True)
class Lab:
    game: Game
    agents: tuple[Seating, ...]
    seed: int
    runner: Scheduler
    progress: StageProgress
    name: str
    command: str
    meter: Meter = field(default_factory=Meter)

    @classmethod
    def open(
        cls,
        question: str,
        game: Game,
        agents: Agents,
        seed: int | None,
        threads: int | None,
        progress: StageProgress | None,
        run: PathLike | None = None,
        executor: Executor | None = None,
        **options: Any,
    ) -> Lab:
        """Checks what all questions take. The options are only for the call that repeats it."""
        if not isinstance(game, Game):
            raise InputError(f"a study needs a game from load(), not {short_repr(game)}")
        seated, seed = by_seat(agents, game.players), run_seed(seed, run)
        if not all(each.plays_like(seated[0]) for each in seated):
            raise InputError(
                "a study has one agent in every seat, or it would blame the game for the gap "
                "between them; an arena compares agents"
            )
        options |= {"agents": seated[0].name, "seed": seed}
        given = (f"{key}={value!r}" for key, value in options.items() if value is not None)
        command = f"studies.{question}(game, {', '.join(given)})"
        check_progress(progress)
        runner = Scheduler(threads, executor)
        return cls(game, seated, seed, runner, progress or (lambda *_: None), question, command)

    def seating(self, agent: Seating) -> Lab:
        return replace(self, agents=(agent,) * self.game.players)

    @property
    def members(self) -> int:
        return members_of(self.game, self.agents)

    @property
    def can_learn(self) -> bool:
        return self.agents[0].is_learned

    def tally(self) -> Tally:
        return Tally(self.members)

    def job(self, **changes: Any) -> Job:
        return replace(job_for(self.game, self.agents, self.seed), **changes)

    def deals(self, games: int, per_deal: int = 1, first: int = 0) -> range:
        """Enough deals for these games, and equally many for each member."""
        each = -(-check_int(games, "games", 1, MAX_GAMES) // (per_deal * self.members))
        return range(first, first + max(each, 2) * self.members)

    def play(self, stage: str, jobs: Sequence[Job], deals: range) -> Iterator[Iterator[Results]]:
        """For each chunk of the deals in turn, the results of each job. Take them in order."""
        total, starts = len(jobs) * len(deals), range(0, len(deals), CHUNK)
        tasks = ((job, deals[start : start + CHUNK]) for start in starts for job in jobs)
        stream = self.runner.stream(tasks, lambda done: self.progress(stage, done / total))

        def take(job: Job) -> Results:
            results = Results(as_game(job.rules), Played(job, next(stream)))
            self.meter.games += len(results)
            return results

        for _ in starts:
            yield map(take, jobs)

    def into(
        self, run: PathLike | None, games: int, **settings: object
    ) -> AbstractContextManager[None]:
        named = {"command": self.name, "seed": self.seed, **settings}
        return self.runner.into(run, rules_of(self.game), self.agents, games, **named)

    def results(self, stage: str, deals: range, **changes: Any) -> Iterator[Results]:
        """The chunks of one job."""
        return itertools.chain.from_iterable(self.play(stage, [self.job(**changes)], deals))

    def trained(self, games: int, without: Sequence[str] = (), seed: int | None = None) -> Lab:
        """With its agent trained onward on its game, if that agent can learn."""
        if not (games and self.can_learn):
            return self
        start, seed = self.agents[0], self.seed if seed is None else seed

        def weights() -> bytes:
            return train(
                self.game,
                games,
                start=Agent(start),
                without=list(without),
                seed=seed,
                threads=self.runner.threads,
                progress=lambda share: self.progress("Training", share),
            ).weights

        recipe, folder = (
            [self.game.pack.hash, start.weights_stamp(rules_of(self.game)), games, without, seed],
            self.runner.folder,
        )
        self.meter.training += games * self.members
        learned = start.retrained(folder.weights(recipe, weights) if folder else weights())
        return self.seating(learned)

    def about(self) -> dict[str, Any]:
        """What names a finding."""
        about = describe_evidence(rules_of(self.game), self.agents)
        return {
            "format": FORMAT,
            "name": self.name,
            **about,
            "members": self.members,
            "seed": self.seed,
            "games": self.meter.games,
            "training_games": self.meter.training,
            "command": self.command,
            "pack_text": rules_of(self.game).pack_text,
        }


def members_of(game: Game, agents: Sequence[Seating]) -> int:
    """How many evaluators the deals go through."""
    weights = (each.weights_in(rules_of(game)) for each in agents)
    return max(1 if each is None else each.members for each in weights)


def as_share(value: object, name: str) -> float:
    """A tolerance or a precision."""
    if not isinstance(value, numbers.Real) or not 0.0001 <= float(value) <= 0.25:
        raise InputError(
            f"{name} is a win share from 0.0001 to 0.25, such as 0.02 for 2 points, "
            f"not {short_repr(value)}"
        )
    return float(value)


def training_games(training: int | None, otherwise: int) -> int:
    return otherwise if training is None else check_int(training, "training", 0, MAX_GAMES)
