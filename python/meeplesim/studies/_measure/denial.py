"""What a component is worth, by denying it to one seat in games of its own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from meeplesim._sim.agents import Agent
from meeplesim._sim.job import Job
from meeplesim._sim.results import Results
from meeplesim._stats.estimates import Estimates, Floats
from meeplesim._stats.moments import ratio, terms
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.in_play import events_for, is_in_play, to_lay_out
from meeplesim.studies._measure.precision import foreseen_for_components, is_precise


@dataclass(frozen=True)
class Denial:
    """Components that one seat may not pick."""

    keys: Sequence[str]
    agent: Agent | None = None
    """Who plays that seat, if it is not the experiment's agent."""


@dataclass(frozen=True)
class Losses:
    """What a seat loses without each component or group, in the games that have it."""

    win_share: Estimates
    points: Estimates
    lifted: Floats
    """How often in a game the ban gave way, for lack of any other step."""
    wins_with: Floats
    """The win share of a seat that has the component, or is free to take it."""


class Lost(NamedTuple):
    """What some denials cost in consecutive deals. Each array is (deals, denials)."""

    win_share: Floats
    points: Floats
    counts: Floats
    """It is 1 if the deal has any of the components. Otherwise it is 0, and so are the others."""
    wins_with: Floats
    lifted: Floats
    """It has only one row, with the totals."""


class Pairing:
    """Plays each deal freely, and then once more for each denial and seat.

    The loss is what a seat got in the free game, less what it got when it was denied. Both have
    the same deal, so most of its luck cancels. A deal counts as the mean over the seats.
    """

    def __init__(self, experiment: Experiment, denials: Sequence[Denial]) -> None:
        self._experiment = experiment
        self._denials = denials
        game = experiment.game
        # A single component is put into every game. A group counts wherever any of it is dealt.
        self._laid_out = [to_lay_out(game, it.keys) if len(it.keys) == 1 else () for it in denials]
        self._watched = [
            () if laid else it.keys for it, laid in zip(denials, self._laid_out, strict=True)
        ]

    def jobs(self) -> Iterator[Job]:
        """All but the ordinary one, in the order in which ``lost`` takes their results."""
        experiment = self._experiment
        for denial, laid_out in zip(self._denials, self._laid_out, strict=True):
            if laid_out:
                yield experiment.job(laid_out=laid_out)
            for seat in range(experiment.players):
                agents = list(experiment.agents)
                agents[seat] = denial.agent or agents[seat]
                bans = tuple((seat, key) for key in denial.keys)
                yield experiment.job(agents=tuple(agents), bans=bans, laid_out=laid_out)

    def ordinary_job(self) -> Job:
        watched = [key for keys in self._watched for key in keys]
        return self._experiment.recording(events_for(self._experiment.game, watched))

    @property
    def needs_ordinary_games(self) -> bool:
        return any(self._watched)

    def lost(self, ordinary: Results | None, others: Iterator[Results]) -> Lost:
        columns = [self._lost_by_one(keys, ordinary, others) for keys in self._watched]
        return Lost(*(np.column_stack(each) for each in zip(*columns, strict=True)))

    def _lost_by_one(
        self, watched: Sequence[str], ordinary: Results | None, others: Iterator[Results]
    ) -> Lost:
        free = ordinary if watched else next(others)
        assert free is not None, "ordinary games are played where they are needed"
        counts = is_in_play(free, watched).any(1) if watched else np.ones(len(free))
        denied = [next(others) for _ in range(self._experiment.players)]
        wins = np.column_stack([it.win_shares[:, seat] for seat, it in enumerate(denied)])
        scores = np.column_stack([it.scores[:, seat] for seat, it in enumerate(denied)])
        return Lost(
            win_share=counts * (free.win_shares - wins).mean(1),
            points=counts * (free.scores - scores).mean(1),
            counts=np.asarray(counts, np.float64),
            wins_with=counts * free.win_shares.mean(1),
            lifted=np.array([np.mean([it._columns.lifted_bans for it in denied])]),
        )


def losses_by_denial(
    experiment: Experiment,
    denials: Sequence[Denial],
    deals: range,
    *,
    precision: float | None = None,
    stage: str = "Strength",
) -> Losses:
    pairing = Pairing(experiment, denials)
    jobs = [pairing.ordinary_job()] if pairing.needs_ordinary_games else []
    foreseen = foreseen_for_components(deals, precision)
    win_share = experiment.new_moments()
    points = experiment.new_moments()
    lifted = np.zeros(len(denials))
    wins_with = np.zeros(len(denials))
    for chunk in experiment.play_jobs(stage, [*jobs, *pairing.jobs()], deals):
        lost = pairing.lost(next(chunk) if jobs else None, chunk)
        first_deal = deals.start + win_share.deals
        win_share.add(first_deal, terms(lost.win_share, lost.counts))
        points.add(first_deal, terms(lost.points, lost.counts))
        lifted += lost.lifted.sum(0)
        wins_with += lost.wins_with.sum(0)
        if is_precise(win_share, precision, foreseen, ratio):
            break
    cases = win_share.totals[:, 1]
    return Losses(
        win_share=win_share.estimate(ratio, stopping_near=foreseen).never_certain(cases=cases),
        points=points.estimate(ratio, stopping_near=foreseen).never_certain(cases=cases),
        lifted=lifted / cases.clip(1),
        wins_with=wins_with / cases.clip(1),
    )
