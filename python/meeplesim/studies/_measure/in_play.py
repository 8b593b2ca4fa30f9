"""Which games have a component: those whose deal put it into play, which no choice affects."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from meeplesim._sim.agents import by_seat
from meeplesim._sim.components import kind_of
from meeplesim._sim.game import Game
from meeplesim._sim.job import Job
from meeplesim._sim.results import Results
from meeplesim.studies._measure.outcomes import count_events

# These give a share to within about 1.5 percentage points, whatever the study's seed.
DEALS = range(4000)
SEED = 0


@lru_cache(maxsize=16)
def shares_in_play(game: Game) -> Mapping[str, float]:
    """For each component, the share of games that have it."""
    agents = by_seat("random", game.players)
    job = Job(game, agents, SEED, events=True, event_kinds=("dealt",))
    keys = list(game.components)
    is_dealt = _is_dealt(Results(job, job.run(DEALS, threads=1)), keys)
    shares = dict(zip(keys, is_dealt.mean(0).tolist(), strict=True))
    # The engine tells of no kind of which every deal has all.
    told = {kind_of(key) for key, share in shares.items() if share}
    return {key: share if kind_of(key) in told else 1.0 for key, share in shares.items()}


def events_for(game: Game, keys: Sequence[str]) -> list[str]:
    """The kinds of event that ``is_in_play`` needs for these components."""
    return [] if all(shares_in_play(game)[key] == 1 for key in keys) else ["dealt"]


def is_in_play(results: Results, keys: Sequence[str]) -> NDArray[np.bool_]:
    """As (games, components)."""
    always = np.array([shares_in_play(results.game)[key] == 1 for key in keys])
    if always.all():
        return np.ones((len(results), len(keys)), np.bool_)
    return np.asarray(always | _is_dealt(results, list(keys)))


def to_lay_out(game: Game, keys: Sequence[str]) -> tuple[str, ...]:
    """Those of the components that a job must ask for, if each of its games is to have them."""
    shares = shares_in_play(game)
    return tuple(key for key in keys if 0 < shares[key] < 1 and game.components[key] != "dealt")


def _is_dealt(results: Results, keys: list[str]) -> NDArray[np.bool_]:
    return np.asarray(count_events(results, "dealt", keys).any(2))
