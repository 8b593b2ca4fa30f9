"""A training, as the engine takes it."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from meeplesim._sim.agents import BuiltIn
from meeplesim._sim.edits import changed_components

if TYPE_CHECKING:
    from meeplesim._sim.game import Game

# The engine reports its progress as a whole number, which reaches this at the end.
ENGINE_PROGRESS_END = 1000

# For each stretch of games: the games played by its end, and the mean score in it.
Curve: TypeAlias = list[tuple[int, float]]
# It is called now and then with the share of the work that is done.
ShareProgress: TypeAlias = Callable[[float], object]


class Trained(NamedTuple):
    weights: bytes
    curves: list[Curve]
    """One for each member."""
    checkpoint: bytes | None = None
    """Where to go on from, if the training has stopped early. The rest is then unfinished."""


class Lean(NamedTuple):
    """A bonus that makes an agent follow a strategy. Weights that learn it also play by it."""

    aim: str | tuple[str, ...]
    """A point source, or the keys of some components."""
    first_bonus: float
    """The victory points for each point from that source, or each pick. Below 0, it leans away."""
    last_bonus: float
    """The bonus fades to this in the first half of the training."""

    def to_json(self) -> str:
        """The engine counts a bonus in hundredths."""
        return json.dumps(
            {
                "source" if isinstance(self.aim, str) else "components": self.aim,
                "first_bonus": round(100 * self.first_bonus),
                "bonus": round(100 * self.last_bonus),
            }
        )


@dataclass(frozen=True)
class TrainingJob:
    """Everything that decides what each member learns. It can be pickled."""

    game: Game
    player_counts: list[int]
    games: int
    seed: int
    members: int | None
    """The default is all that ``start`` has, or else one."""
    start: BuiltIn | None
    bans: list[int]
    """The numbers of the components that all seats are denied."""
    tries: list[int]
    """The numbers of those that are to be tried on purpose."""
    lean: Lean | None = None

    def count_members(self) -> int:
        at_start = None if self.start is None else self.game._engine.weights_of(self.start)
        return self.members or (1 if at_start is None else at_start.members)

    def count_groups(self) -> int:
        """Members that start from weights train together, as one group. Any other is its own."""
        return self.count_members() if self.start is None else 1

    def learn(
        self,
        threads: int,
        progress: ShareProgress | None = None,
        *,
        only: int | None = None,
        checkpoint: bytes | None = None,
        until: int | None = None,
    ) -> Trained:
        """Train all groups, or ``only`` one of them.

        One group can go on from a ``checkpoint``, and stop soon after ``until`` games a member.
        """

        def report(done: int) -> None:
            if progress is not None:
                progress(done / ENGINE_PROGRESS_END)

        output = self.game._engine.train(
            player_counts=self.player_counts,
            games=self.games,
            seed=self.seed,
            members=self.members,
            only=only,
            start=self.start,
            bans=self.bans,
            tries=self.tries,
            values_hash=self.game.pack._values_hash,
            lean=None if self.lean is None else self.lean.to_json(),
            threads=threads,
            progress=report,
            checkpoint=checkpoint,
            until=until,
        )
        return Trained(output.weights, output.curves, output.checkpoint)

    def joined(self, by_group: list[Trained]) -> Trained:
        """What training all groups would have given, from what each has learned alone."""
        if len(by_group) == 1:
            return by_group[0]
        weights = self.game._engine.join_weights([each.weights for each in by_group])
        return Trained(weights, [curve for each in by_group for curve in each.curves])


def training_job(
    game: Game, games: int, seed: int, start: BuiltIn | None, without: Sequence[str]
) -> TrainingJob:
    """A training on one pack, in which all seats are denied the components ``without``."""
    number_of = game._component_number
    return TrainingJob(
        game=game,
        player_counts=[game.players],
        games=games,
        seed=seed,
        members=None,
        start=start,
        bans=[number_of(key) for key in without],
        tries=[number_of(key) for key in changed_components(game) if key not in without],
    )
