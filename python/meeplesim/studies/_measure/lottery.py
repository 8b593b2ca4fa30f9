"""What many components are worth, by denying each to a random seat in some of the same games."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from meeplesim._sim.lottery import Lottery
from meeplesim._sim.results import Results
from meeplesim._stats.estimates import Estimates, Floats
from meeplesim._stats.lottery import interplay, loss_terms
from meeplesim._stats.moments import Moments, ratio, terms
from meeplesim.studies._catalogue import CatalogueEntry
from meeplesim.studies._measure.denial import Losses
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.in_play import events_for, is_in_play
from meeplesim.studies._measure.outcomes import count_events
from meeplesim.studies._measure.precision import foreseen_for_components, is_precise

# With fewer games, a component would be denied too seldom for its terms to be nearly normal.
MIN_GAMES = 320


class Feature(NamedTuple):
    """The components of one section that show the same thing."""

    section: str
    name: str


class Drawn(NamedTuple):
    """What a lottery has found."""

    losses: Losses
    features: list[Feature]
    by_feature: Estimates
    """The win share that is lost for each copy of a component with that feature."""


def losses_by_lottery(
    experiment: Experiment,
    entries: Sequence[CatalogueEntry],
    games: int,
    *,
    first_deal: int = 0,
    precision: float | None = None,
    counts_lifted: bool = True,
) -> Drawn:
    """Play so many games in all. It needs two players or more.

    Counting the lifted bans takes each game's events, which cost time and room in a run folder.
    """
    keys = [entry.key for entry in entries]
    lottery = Lottery(tuple(keys), experiment.catalogue.pace.lottery_chance)
    deals = experiment.deals(max(games, MIN_GAMES), first=first_deal)
    foreseen = foreseen_for_components(deals, precision)
    features, feature_weights = _features(entries)
    kinds = {*events_for(experiment.game, keys)}
    kinds |= {entry.kind.felt_after for entry in entries if entry.kind.felt_after}
    if counts_lifted:
        kinds.add("pick")
    job = experiment.recording(sorted(kinds), lottery=lottery)

    win_share = experiment.new_moments()
    points = experiment.new_moments()
    by_feature = experiment.new_moments()
    lifted = np.full(len(keys), 0.0 if counts_lifted else np.nan)
    usual = None
    for (results,) in experiment.play_jobs("Strength", [job], deals):
        played = range(results.first_deal, results.first_deal + len(results))
        seats = lottery.denied_seats(experiment.seed, played, experiment.players)
        is_denied = seats[:, :, None] == np.arange(experiment.players)
        counts = is_in_play(results, keys)
        felt = counts[:, :, None] * _is_offered(results, entries)
        # Any fixed value would do as the usual one. A near one keeps the noise down.
        usual = usual or (results.win_shares.mean(0), results.scores.mean(0))
        wins_lost = loss_terms(results.win_shares - usual[0], is_denied, lottery.chance, felt)
        points_lost = loss_terms(results.scores - usual[1], is_denied, lottery.chance, felt)

        win_share.add(played.start, terms(wins_lost, counts))
        points.add(played.start, terms(points_lost, counts))
        by_feature.add(played.start, wins_lost @ feature_weights)
        if counts_lifted:
            lifted += (count_events(results, "pick", keys) * is_denied).sum((0, 2))
        if is_precise(win_share, precision, foreseen, ratio):
            break

    denials = lottery.chance * win_share.totals[:, 1]

    def with_interplay(found: Estimates, moments: Moments) -> Estimates:
        # Another ban matters only in the games that have its component, so it counts over all.
        over_all_games = moments.totals[:, 0] / moments.deals
        return found.widened(interplay(over_all_games, lottery.chance / experiment.players))

    def estimates(moments: Moments) -> Estimates:
        found = moments.estimate(ratio, stopping_near=foreseen)
        return with_interplay(found.never_certain(cases=denials), moments)

    losses = Losses(
        win_share=estimates(win_share),
        points=estimates(points),
        lifted=lifted / denials.clip(1),
        wins_with=np.full(len(keys), 1 / experiment.players),
    )
    of_features = by_feature.estimate(stopping_near=foreseen)
    of_features = of_features.never_certain(cases=lottery.chance * by_feature.deals)
    return Drawn(losses, features, with_interplay(of_features, by_feature))


def _is_offered(results: Results, entries: Sequence[CatalogueEntry]) -> Any:
    """As (games, components, seats). It is 0 where a ban met no offer, and so changed nothing.

    Leaving out those games leaves the mean as it is, and takes away their noise.
    """
    needs_an_offer = np.array([entry.kind.felt_after == "offer" for entry in entries])
    if not needs_an_offer.any():
        return 1
    offers = count_events(results, "offer", [entry.key for entry in entries])
    return np.where(needs_an_offer[:, None], offers > 0, 1)


def _features(entries: Sequence[CatalogueEntry]) -> tuple[list[Feature], Floats]:
    """Each feature, and the weights that turn the components' losses into its loss for one copy."""
    shown = [{Feature(entry.section, name) for name in entry.shows} for entry in entries]
    features = sorted(set().union(*shown))
    shows = np.array([[feature in own for feature in features] for own in shown], np.float64)
    copies = np.array([entry.copies for entry in entries])
    return features, shows / (copies @ shows)
