"""The loss without each of some components, by whichever design takes the fewest games."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from meeplesim._base.text import with_article
from meeplesim._stats.significance import holm, p_values
from meeplesim.studies._catalogue import CatalogueEntry
from meeplesim.studies._measure.denial import Denial, Losses, losses_by_denial
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.in_play import shares_in_play
from meeplesim.studies._measure.lottery import Drawn, losses_by_lottery
from meeplesim.studies._measure.tables import (
    component_columns,
    main_columns,
    new_table,
    side_columns,
)

# A loss of this part of an even share is *huge*. Games that such a ban has decided tell little of
# the other bans in them, which would then seem smaller than they are.
HUGE = 0.4
# Each favoured component gets up to so many times the games of another, and all together up to
# the second number. None gets more than the third, unless all components do.
FAVOURED_FACTOR = 5
FACTOR_OF_ALL_FAVOURED = 36
ENOUGH_GAMES = 3200
# Components that split their games are too many to get verdicts, so a study gives them this share.
CROWDS_IN_A_STUDY = 0.5


class Denied(NamedTuple):
    rows: pl.DataFrame
    """As ``loss_rows`` gives them."""
    by_feature: pl.DataFrame | None


def denied_rows(
    experiment: Experiment,
    entries: Sequence[CatalogueEntry],
    games: int,
    *,
    favoured: Collection[str] = (),
    first_deal: int = 0,
    precision: float | None = None,
    counts_lifted: bool = True,
) -> Denied:
    """Measure each component in the games that have it, and the ``favoured`` ones best."""
    favoured = [entry.key for entry in entries if entry.key in favoured]
    more_games = _games_of_the_favoured(games, len(favoured))
    shares = shares_in_play(experiment.game)
    lottery_games = games * experiment.catalogue.pace.lottery_games

    def draw(some: Sequence[CatalogueEntry]) -> Drawn:
        return losses_by_lottery(
            experiment,
            some,
            lottery_games,
            first_deal=first_deal,
            precision=precision,
            counts_lifted=counts_lifted,
        )

    parts = []
    by_feature = None
    # The lottery is played anyway, so it will do for a favoured one if it is half as good.
    worth = games * experiment.catalogue.pace.lottery_worth
    apart = [key for key in favoured if 2 * worth * shares[key] < more_games]
    sharing = _worth_a_lottery(experiment, [entry for entry in entries if entry.key not in apart])
    if sharing:
        drawn = draw(sharing)
        by_feature = _feature_rows(drawn)
        over_all_games = drawn.losses.win_share.mean * [shares[entry.key] for entry in sharing]
        is_huge = np.abs(over_all_games) > HUGE / experiment.players
        is_huge &= drawn.losses.win_share.low * drawn.losses.win_share.high > 0
        if is_huge.any():
            sharing = [entry for entry, huge in zip(sharing, is_huge, strict=True) if not huge]
            drawn = draw(sharing) if sharing else drawn
        if sharing:
            parts.append(loss_rows(sharing, "denied", drawn.losses, games))

    games_alone = _games_alone(experiment, entries, games) | dict.fromkeys(favoured, more_games)
    for own_games in sorted(set(games_alone.values())):
        if alone := [
            it for it in entries if it not in sharing and games_alone[it.key] == own_games
        ]:
            deals = experiment.deals(own_games, games_a_deal=experiment.players, first=first_deal)
            denials = [Denial([entry.key]) for entry in alone]
            losses = losses_by_denial(experiment, denials, deals, precision=precision)
            parts.append(loss_rows(alone, "denied", losses, max(games, own_games)))
    return Denied(pl.concat(parts), by_feature)


def _games_alone(
    experiment: Experiment, entries: Sequence[CatalogueEntry], games: int
) -> dict[str, int]:
    counts = Counter(entry.kind for entry in entries)
    cut = 1 if experiment.share_of_study is None else CROWDS_IN_A_STUDY
    crowds = {kind: cut * kind.most_in_full / counts[kind] for kind in counts if kind.most_in_full}
    return {entry.key: math.ceil(games * min(1, crowds.get(entry.kind, 1))) for entry in entries}


def _games_of_the_favoured(games: int, count: int) -> int:
    factor = min(FAVOURED_FACTOR, FACTOR_OF_ALL_FAVOURED / max(1, count))
    return max(games, min(round(factor * games), ENOUGH_GAMES))


def _worth_a_lottery(
    experiment: Experiment, entries: Sequence[CatalogueEntry]
) -> list[CatalogueEntry]:
    # A skilled solo player nearly always wins, so there two bans cost far more than twice one.
    if experiment.players == 1:
        return []
    sharing = [entry for entry in entries if entry.kind.shares_games]
    return sharing if 2 * len(sharing) > experiment.catalogue.pace.lottery_games else []


def loss_rows(
    entries: Sequence[CatalogueEntry], method: str, losses: Losses, games: int
) -> pl.DataFrame:
    """Rows of the strength table. The columns that begin with ``_`` serve only its verdicts."""
    shares = main_columns("win_share_lost", losses.win_share)
    shares["wins_with"] = losses.wins_with
    shares["_standard_error"] = losses.win_share.standard_error
    # All at a table share what is laid out, so it moves no win share.
    if method == "laid out":
        shares = dict.fromkeys(shares, np.full(len(entries), np.nan))
    return new_table(
        {
            **component_columns(entries),
            "method": [method] * len(entries),
            **shares,
            **side_columns("points_lost", losses.points),
            "lifted": losses.lifted,
            "_points_standard_error": losses.points.standard_error,
            "_points_sampling_error": losses.points.sampling_error,
            "_points_agent_error": losses.points.agent_error,
            "_games": [games] * len(entries),
            "_freedom": [losses.win_share.freedom] * len(entries),
        }
    )


def _feature_rows(drawn: Drawn) -> pl.DataFrame | None:
    if not drawn.features:
        return None
    words = [
        f"{section.replace('_', ' ')} with {with_article(name)}" for section, name in drawn.features
    ]
    rows = {
        "metric": [f"wins lost for each copy of the {each}" for each in words],
        "kind": [feature.section for feature in drawn.features],
        "feature": [feature.name for feature in drawn.features],
        "unit": "share",
        **main_columns("value", drawn.by_feature),
    }
    table = new_table(rows).with_columns(typical=pl.col("value").median().over("kind"))
    distance = (table["value"] - table["typical"]).abs().to_numpy()
    chances = p_values(distance, drawn.by_feature.standard_error, drawn.by_feature.freedom)
    table = table.with_columns(p_value=holm(chances))
    return table.sort("kind", "value", descending=True)
