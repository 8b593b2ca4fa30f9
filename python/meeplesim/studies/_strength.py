"""Which components are too strong or too weak?"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import polars as pl
from scipy.special import stdtr

from meeplesim._api.agents import Agents
from meeplesim._api.game import Game
from meeplesim._api.shells import rules_of
from meeplesim._base.checks import short_repr
from meeplesim._base.text import counted, listed
from meeplesim._core import InputError
from meeplesim._model.components import bannable, kind_of, matching
from meeplesim.studies._denial import Losses, by_deal, by_denial
from meeplesim.studies._finding import ERRORS, NUMBER, SHARE, Column, Finding, frame, said
from meeplesim.studies._lab import FRESH, Lab, StageProgress, as_share, training_games
from meeplesim.studies._panels import Dots, ends, heading, points_of
from meeplesim.studies._tally import holm, verdict
from meeplesim.studies._usage import labels

Components: TypeAlias = str | Sequence[str] | Mapping[str, Sequence[str]]

GAMES = 3200
MOST_TRAINING = 6000
# Fewer than these of a kind give no median to judge by, unless they are all that there are.
FEWEST = 5
UNCONFIRMED = "No ban was confirmed by retraining, so a loss may be the agents' habit."
COLUMNS = [
    Column("Component", "name"),
    Column("Kind", "kind"),
    Column("Method", "method"),
    Column("Win share lost", "win_share_lost", SHARE, main=True),
    *ERRORS,
    Column("Verdict", "verdict"),
    Column("Points lost", "points_lost", NUMBER),
    Column("After retraining", "retrained", SHARE),
    Column("Bans lifted a game", "lifted", ".3f"),
]
METHOD = (
    "What is chosen is denied to one seat, which knows it, on deals that are also played freely, "
    "with the seats rotated. A ban is lifted where it leaves no step. Denying anything useful "
    "costs something, so a component is flagged against the median of its kind: if its interval "
    "lies outside "
    "the tolerance, and Holm's correction leaves it significant. A ban also measures habit, so the "
    "top three can be measured again on fresh deals after training without them, against as much "
    "training with them. What is dealt is already a random experiment: those who got it are set "
    "against the rest. What is laid out has a row of its own, whose points are the mean score at "
    "tables with it, less that at tables without. A figure is for all copies of a component, over "
    "all games, also those in which it never turns up."
)


def strength(
    game: Game,
    games: int | None = None,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    components: Components | None = None,
    training: int | None = None,
    tolerance: float = 0.02,
    precision: float | None = None,
    threads: int | None = None,
    progress: StageProgress | None = None,
) -> Finding:
    """What does a seat lose without each component? The rows are ranked by that.

    ``components`` are keys or patterns such as ``"rooms.*"``, or a dict of named groups to deny
    together; all unless given. Each gets ``games``, 3,200 unless given; ``precision`` is as in
    :func:`seats`. ``retrained`` is the loss of the top three after ``training`` further games for
    each member: twice ``games`` and at most 6,000 unless given, and 0 skips it.
    """
    options: dict[str, Any] = {"games": games, "components": components, "training": training}
    options |= {"tolerance": tolerance, "precision": precision}
    lab = Lab.open("strength", game, agents, seed, threads, progress, **options)
    precision = None if precision is None else as_share(precision, "precision")
    return ask(lab, games, components, training, as_share(tolerance, "tolerance"), precision)


def _groups(game: Game, components: Components | None) -> tuple[dict[str, list[str]], list[str]]:
    """What to deny, by name, and what to judge by the deal."""
    if components is not None and not components:
        raise InputError(f"components must name at least one, not {short_repr(components)}")
    if isinstance(components, Mapping):
        return {str(name): bannable(rules_of(game), keys) for name, keys in components.items()}, []
    keys = matching(rules_of(game), "*" if components is None else components)
    roles = game.components
    denied = {key: [key] for key in keys if roles[key] != "dealt"}
    return denied, [key for key in keys if roles[key] != "chosen"]


def _rows(names: dict[str, list[str]], methods: list[str], losses: Losses) -> pl.DataFrame:
    shares = losses.win_share
    # All at a table share what is laid out, so it moves no win share.
    known = np.where(np.array(methods) == "laid out", np.nan, 1)
    columns = shares.columns("win_share_lost", main=True) | {"error": shares.standard_error}
    return frame(
        {
            **names,
            "method": methods,
            **{name: values * known for name, values in columns.items()},
            **losses.points.columns("points_lost"),
            "lifted": losses.lifted,
            "freedom": [shares.freedom] * len(methods),
        }
    )


def _judged(game: Game, table: pl.DataFrame, tolerance: float) -> pl.DataFrame:
    kinds, lost = [kind_of(key) for key in game.components], pl.col("win_share_lost")
    enough = {kind: max(2, min(FEWEST, kinds.count(kind))) for kind in kinds}
    needed = pl.col("kind").replace_strict(enough, default=FEWEST)
    median = pl.when(lost.count() >= needed.first()).then(lost.median()).over("kind", "method")
    table = table.with_columns(median=median)
    distance = (table["win_share_lost"] - table["median"]).abs().to_numpy()
    with np.errstate(all="ignore"):
        chances = 2 * stdtr(table["freedom"].to_numpy(), -distance / table["error"].to_numpy())
    table = table.with_columns(p_value=pl.Series(holm(np.where(distance == 0, 1, chances))))
    verdicts: list[str | None] = []
    for row in table.fill_nan(None).iter_rows(named=True):
        if None in (row["median"], row["low"]):
            verdicts.append(None)
            continue
        usual = (row["median"] - tolerance, row["median"] + tolerance)
        found = verdict(row["low"], row["high"], usual)
        if found == "unfair" and row["p_value"] < 0.05:
            verdicts.append("strong" if row["win_share_lost"] > row["median"] else "weak")
        else:
            verdicts.append("in line" if found == "fair" else "undecided")
    table = table.with_columns(verdict=pl.Series(verdicts, dtype=pl.String)).fill_nan(None)
    return table.drop("error", "freedom")


def ask(
    lab: Lab,
    games: int | None,
    components: Components | None,
    training: int | None,
    tolerance: float,
    precision: float | None,
) -> Finding:
    game, (groups, dealt), parts = lab.game, _groups(lab.game, components), []
    if games is None:
        games = GAMES if precision is None else round(2 * (1.5 / precision) ** 2)
    deals = lab.deals(games, game.players)
    training = training_games(training, min(2 * games, MOST_TRAINING))
    if groups:
        names = labels(game, list(groups))
        if isinstance(components, Mapping):
            names |= {"name": list(groups), "kind": ["groups"] * len(groups)}
        losses = by_denial(lab, list(groups.values()), deals, precision=precision)
        parts.append(_rows(names, ["denied"] * len(groups), losses))
        deals = deals[: losses.points.deals]
    if dealt:
        losses = by_deal(lab, dealt, lab.deals(4 * games), precision)
        parts.append(_rows(labels(game, dealt), [game.components[key] for key in dealt], losses))
    table = _judged(game, pl.concat(parts), tolerance)
    table = table.sort("win_share_lost", "points_lost", descending=True, nulls_last=True)
    top = table.filter(method="denied")["component"].head(3 if training and lab.can_learn else 0)
    again = _retrained(lab, {name: groups[name] for name in top}, len(deals), training)
    table = table.join(again, on=["component", "method"], how="left", maintain_order="left")
    charts = _charts(table, tolerance)
    question = "Which components are too strong or too weak?"
    unconfirmed = bool(groups) and lab.can_learn and not training
    sentences = _sentences(table) + [UNCONFIRMED] * unconfirmed
    return Finding(question, sentences, table, lab.about(), COLUMNS, charts, METHOD)


def _retrained(lab: Lab, groups: dict[str, list[str]], deals: int, training: int) -> pl.DataFrame:
    names = ["retrained", "retrained_points"]
    columns = {f"{name}{end}": np.zeros(0) for name in names for end in ("", "_low", "_high")}
    if groups:
        adapted = [lab.trained(training, group).agents[0] for group in groups.values()]
        fresh = range(FRESH, FRESH + deals)
        losses = by_denial(lab.trained(training), list(groups.values()), fresh, adapted=adapted)
        columns = losses.win_share.columns(names[0]) | losses.points.columns(names[1])
    keys = frame({"component": pl.Series(list(groups), dtype=pl.String), **columns})
    return keys.with_columns(method=pl.lit("denied"))


def _charts(table: pl.DataFrame, tolerance: float) -> list[Dots]:
    charts = []
    for (kind, method), every in table.group_by("kind", "method", maintain_order=True):
        if method == "laid out":
            rows, title = ends(every, f"{heading(str(kind))} laid out")
            series = {"points": points_of(rows, "points_lost")}
            axis, names = "Mean score with it, less without", rows["name"].to_list()
            charts.append(Dots(title, axis, names, series, False, (0, "no effect", 0)))
            continue
        rows, title = ends(every, heading(str(kind)))
        axis = "Win share lost when denied" if method == "denied" else "Win share lost without it"
        median, series = rows["median"][0], {"lost": points_of(rows, "win_share_lost")}
        line = (0, "no loss", 0) if median is None else (median, "median", tolerance)
        flagged = [each in ("strong", "weak") for each in rows["verdict"]]
        charts.append(Dots(title, axis, rows["name"].to_list(), series, True, line, flagged))
    return charts


def _sentences(table: pl.DataFrame) -> list[str]:
    known, sentences = table.drop_nulls("win_share_lost"), []
    for top in known.head(1).rows(named=True):
        text = (
            f"A seat loses most without {top['name']} ({top['component']}): "
            f"{top['points_lost']:.1f} in score, and {said(top, 'win_share_lost')} of win share"
        )
        if top["median"] is not None:
            text += f", where the median of its kind is {top['median']:z.1%}"
        if top["verdict"] == "undecided":
            text += "; chance may have put it first"
            if not known["verdict"].is_in(["strong", "weak"]).any():
                text = f"No component stands out yet. {text}"
        if top["retrained"] is not None:
            text += f". Once it has learned to do without, it loses {said(top, 'retrained')}"
        sentences.append(f"{text}.")
    ranked = known.sort((pl.col("win_share_lost") - pl.col("median")).abs(), descending=True)
    for word, remedy in (("strong", "give less or cost more"), ("weak", "give more or cost less")):
        if names := [
            f"{n} ({k.replace('_', ' ')})"
            for n, k in ranked.filter(verdict=word)["name", "kind"].rows()
        ]:
            some = names if len(names) <= 5 else [*names[:4], counted(len(names) - 4, "other")]
            sentences.append(
                f"Clearly {word}er than the rest of their kind: {listed(some)}. If that is not "
                f"meant, let them {remedy}; the tune command finds the value."
            )
    if undecided := len(known.filter(verdict="undecided")):
        sentences.append(f"For {undecided} of {len(known)} components the verdict is undecided.")
    elif known["verdict"].is_not_null().any() and len(sentences) == 1:
        sentences.append("Every component is in line with its kind.")
    return sentences
