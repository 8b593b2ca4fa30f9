"""``strategies()``: how a seat fares that has learned to lean towards something, or away."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Unpack

import numpy as np
import polars as pl

from meeplesim import _core
from meeplesim._base.checks import check_int, normalize, short_repr
from meeplesim._base.text import listed
from meeplesim._core import InputError
from meeplesim._sim.agents import Agent, Agents
from meeplesim._sim.components import bannable
from meeplesim._sim.game import Game
from meeplesim._sim.results import Results
from meeplesim._sim.training import Lean
from meeplesim._stats.estimates import Floats
from meeplesim._stats.significance import holm, p_values
from meeplesim.studies._asking import experiment_for, run_question, takes_options
from meeplesim.studies._finding import Finding, finding_of
from meeplesim.studies._measure.examples import typical_lean
from meeplesim.studies._measure.experiment import FIRST_FRESH_DEAL, Experiment
from meeplesim.studies._measure.judging import verdict_among_many
from meeplesim.studies._measure.outcomes import count_events, leads_or_scores
from meeplesim.studies._measure.tables import main_columns, new_table, side_columns
from meeplesim.studies._measure.training import check_can_be_trained, trained
from meeplesim.studies._options import MAX_GAMES, Options, check_games, check_tolerance
from meeplesim.studies._present.strategies import Strategies, present_strategies
from meeplesim.studies._questions.strength import Selection

# By default a member learns a lean in so many times fewer games than an adaptation takes.
LEAN_IS_SHORTER = 4
# No player can do anything about this point source.
START = "start"
DIRECTIONS = {"towards": 1, "away from": -1}
# A seat that leans counts each point from its source as so much more, or less.
BONUS_A_POINT = 0.5
# For a group, each pick counts as this share of a mean score more, or less.
BONUS_A_PICK = 0.02
# At the start of its training the bonus is so many times as large.
FIRST_BONUS_FACTOR = 2
# So many games show the size of a mean score.
GAMES_FOR_A_SCORE = 64
# The bonus for a pick stays within these victory points.
BONUS_LIMITS = (0.25, 1000)
# The most successful leans come with a game each.
EXAMPLES = 2


class Aim(NamedTuple):
    """What a strategy is about."""

    name: str
    target: str | tuple[str, ...]
    """A point source, or the keys of a group of components."""


@takes_options
def strategies(
    game: Game,
    games: int = 6000,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    sources: str | Sequence[str] | None = None,
    components: Selection | None = None,
    training: int | None = None,
    tolerance: float = 0.02,
    **options: Unpack[Options],
) -> Finding:
    """Does one strategy dominate? A seat that leans one way meets seats that play as usual.

    A *lean* is towards a point source or a group of components, or away from it. The agent trains
    with a bonus for that, which fades to half. It keeps that bonus in play, since without one it
    soon stops leaning, but the games are scored by the true rules. Where villas give no VP at all,
    a lean towards them counts 1 VP for each chimney on a completed villa.

    - ``games`` is how many each lean plays.
    - ``sources`` are some of ``game.point_sources``. The default is all but ``start``, unless
      ``components`` is given.
    - ``components`` is one group, as a key, a pattern or a list of them. It may also be a dict of
      named groups, such as ``{"digging": ["rooms.digging_cave", "tiles.undermining"]}``.
    - ``training`` is how many games each member trains for each lean, and the usual agent too. The
      default is 3,000 in Cave vs Cave and 1,200 in Carpe Diem, but at most ``games``.
    - ``tolerance`` is how far from an even win share a lean still holds its own. It is a share.
    - The other arguments are those of ``Options``.

    The table has a row for each lean, with the most successful first:

    - ``strategy`` names it, such as ``towards villas``. It is its ``direction`` and its ``aim``.
    - ``win_share`` is the main value. Solo, it is how often the usual agent's score is beaten.
    - ``margin`` is the seat's lead over the usual agents, in victory points.
    - ``amount`` is how much it gets of its aim, and ``usual`` how much the usual agent does. Their
      ``unit`` is ``points`` for a source, and ``picks`` for a group.
    - ``lean`` is the difference, and ``has_leaned`` is true if that clearly has the right sign.
      It is null for a source that gives no points, where no lean can show.
    - ``p_value`` tests the distance from an even share, and is corrected for the number of rows.
    - ``verdict`` is ``dominates``, ``holds its own``, ``loses`` or ``undecided``. To lose is
      normal, since good players already lean as far as pays.

    Only ``greedy``, ``casual`` and ``beginner`` can learn a lean, and not with weights of format 1.
    Any other agent raises InputError.

    >>> game = ms.load("cave-vs-cave")
    >>> found = ms.studies.strategies(game, 200, "greedy:member=0", seed=1, sources="gold")
    >>> found.table.filter(strategy="towards gold")["has_leaned"].item()
    True
    """
    experiment = experiment_for(strategies, locals())
    games = check_games(games)
    if training is None:
        training = min(games, experiment.game._engine.adaptation_games // LEAN_IS_SHORTER)
    ask = partial(
        _ask,
        training=check_int(training, "training", 1, MAX_GAMES),
        tolerance=check_tolerance(tolerance),
        aims=_check_aims(experiment.game, sources, components),
    )
    if not experiment.agent._is_learned or experiment.agent._kind == "search":
        raise InputError(
            f"{experiment.agent.name} cannot learn a strategy, since that takes training its "
            "networks to lean; only greedy, casual and beginner can"
        )
    check_can_be_trained(experiment, "ask with the shipped greedy")
    return run_question(experiment, games, ask)


def _check_aims(
    game: Game, sources: str | Sequence[str] | None, components: Selection | None
) -> list[Aim]:
    known = [source for source in game.point_sources if source != START]
    if sources is None:
        sources = known if components is None else []
    named = sources if isinstance(sources, list | tuple) else [sources]
    aims = [Aim(source, source) for source in dict.fromkeys(_source(it, known) for it in named)]
    aims += [Aim(name, tuple(keys)) for name, keys in _groups(game, components).items()]
    names = [aim.name for aim in aims]
    if not names:
        raise InputError("name at least one point source or group of components")
    if len(set(names)) < len(names):
        raise InputError("a group has the name of a point source; give it another")
    return aims


def _source(text: object, known: list[str]) -> str:
    word = normalize(text) if isinstance(text, str) else ""
    if word in known:
        return word
    near = _core.nearest(word, known, 1)
    hint = f"did you mean `{near[0]}`?" if near else f"there are {listed(known)}"
    raise InputError(f"{short_repr(text)} is no point source to lean on; {hint}")


def _groups(game: Game, components: Selection | None) -> dict[str, list[str]]:
    if components is None:
        return {}
    if isinstance(components, Mapping):
        groups = {str(name): bannable(game, keys) for name, keys in components.items()}
    else:
        keys = bannable(game, components)
        groups = {components if isinstance(components, str) else " + ".join(components): keys}
    if not all(groups.values()):
        raise InputError(f"a group must name at least one component: {short_repr(components)}")
    return groups


def _ask(
    experiment: Experiment, games: int, aims: Sequence[Aim], training: int, tolerance: float
) -> Finding:
    """The usual agent trains for as long as the others, since training alone helps."""
    usual = trained(replace(experiment, part="Usual play"), training).agent
    bonus_a_pick = _bonus_a_pick(experiment) if any(_is_group(aim) for aim in aims) else 0
    rows = []
    by_strategy: dict[str, tuple[Aim, Agent]] = {}
    for aim in aims:
        bonus = bonus_a_pick if _is_group(aim) else BONUS_A_POINT
        own = replace(experiment, part=f"Leaning on {aim.name}")
        bonuses = [sign * bonus for sign in DIRECTIONS.values()]
        leans = [Lean(aim.target, FIRST_BONUS_FACTOR * each, each) for each in bonuses]
        leaning = [trained(own, training, lean=lean).agent for lean in leans]
        rows.append(_matches(own.with_agent(usual), leaning, aim, games))
        by_strategy |= {
            name: (aim, it) for name, it in zip(rows[-1]["strategy"], leaning, strict=True)
        }
    even_share = 1 / max(2, experiment.players)
    table = _with_verdicts(pl.concat(rows), even_share, tolerance)
    measured = Strategies(
        table=table, tolerance=tolerance, even_share=even_share, players=experiment.players
    )
    shown = []
    for name in table.filter("has_leaned")["strategy"].head(EXAMPLES):
        aim, agent = by_strategy[name]
        job = experiment.job(agents=(agent, *[usual] * (experiment.players - 1)))
        label = f"A typical game in which the 1st seat leans {name}"
        shown += typical_lean(
            experiment.with_agent(usual), label, job, aim.target if _is_group(aim) else ()
        )
    return finding_of(experiment, present_strategies(measured), shown)


def _is_group(aim: Aim) -> bool:
    return not isinstance(aim.target, str)


def _bonus_a_pick(experiment: Experiment) -> float:
    chunks = experiment.play("Usual play", experiment.deals(GAMES_FOR_A_SCORE))
    scores = np.concatenate([results.scores for results in chunks])
    return float(np.clip(BONUS_A_PICK * np.abs(scores).mean(), *BONUS_LIMITS))


def _matches(usual: Experiment, leaning: Sequence[Agent], aim: Aim, games: int) -> pl.DataFrame:
    """Each deal is played by the usual agents, and then with each leaning one in each seat."""
    players = usual.players
    kinds = ["pick"] if _is_group(aim) else []
    line_ups = [
        (*usual.agents[:seat], agent, *usual.agents[seat + 1 :])
        for agent in leaning
        for seat in range(players)
    ]
    jobs = [usual.recording(kinds, agents=agents) for agents in (usual.agents, *line_ups)]
    deals = usual.deals(games, games_a_deal=players, first=FIRST_FRESH_DEAL)

    by_name = {name: usual.new_moments() for name in ("win_share", "margin", "amount", "lean")}
    for free, *others in usual.play_jobs("Playing", jobs, deals):
        sums = {name: np.zeros((len(free), len(leaning))) for name in by_name}
        for number, results in enumerate(others):
            agent, seat = divmod(number, players)
            for name, values in _outcomes(results, free, aim).items():
                sums[name][:, agent] += values[:, seat] / players
        for name, moments in by_name.items():
            moments.add(free.first_deal, sums[name])

    found = {name: moments.estimate() for name, moments in by_name.items()}
    win_share = found["win_share"].as_shares()
    return new_table(
        {
            "strategy": [f"{direction} {aim.name}" for direction in DIRECTIONS],
            "aim": aim.name,
            "direction": list(DIRECTIONS),
            **main_columns("win_share", win_share),
            **side_columns("margin", found["margin"].never_certain()),
            "unit": "picks" if _is_group(aim) else "points",
            "amount": found["amount"].mean,
            "usual": found["amount"].mean - found["lean"].mean,
            **side_columns("lean", found["lean"].never_certain()),
            "_standard_error": found["win_share"].never_certain().standard_error,
            "_freedom": win_share.freedom,
        }
    )


def _outcomes(results: Results, free: Results, aim: Aim) -> dict[str, Floats]:
    """Each is (games, seats). A solo player is set against the usual agent's game of that deal."""
    amount = _amount(results, aim)
    win_share, margin = results.win_shares, leads_or_scores(results)
    if results.game.players == 1:
        margin = margin - free.scores
        win_share = (np.sign(margin) + 1) / 2
    lean = amount - _amount(free, aim)
    return {"win_share": win_share, "margin": margin, "amount": amount, "lean": lean}


def _amount(results: Results, aim: Aim) -> Floats:
    if isinstance(aim.target, str):
        return results.points[aim.target].astype(np.float64)
    return np.asarray(count_events(results, "pick", list(aim.target)).sum(1))


def _with_verdicts(table: pl.DataFrame, even_share: float, tolerance: float) -> pl.DataFrame:
    distance = (table["win_share"] - even_share).abs().to_numpy()
    chances = p_values(distance, table["_standard_error"].to_numpy(), table["_freedom"].to_numpy())
    table = table.drop("_standard_error", "_freedom").with_columns(p_value=holm(chances))
    words = ("loses", "holds its own", "dominates")
    verdicts = [
        verdict_among_many(row, even_share, tolerance, words) for row in table.rows(named=True)
    ]
    is_towards = pl.col("direction") == "towards"
    has_leaned = pl.when(is_towards).then(pl.col("lean_low") > 0).otherwise(pl.col("lean_high") < 0)
    gives_no_points = (
        (pl.col("unit") == "points") & (pl.col("amount") == 0) & (pl.col("usual") == 0)
    )
    has_leaned = pl.when(~gives_no_points).then(has_leaned)
    table = table.with_columns(has_leaned=has_leaned, verdict=pl.Series(verdicts))
    return table.sort("win_share", descending=True, maintain_order=True)
