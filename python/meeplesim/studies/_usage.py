"""Which components get used?"""

from __future__ import annotations

import numpy as np
import polars as pl

from meeplesim._api.agents import Agents
from meeplesim._api.game import Game
from meeplesim._api.results import Results, played_of
from meeplesim._api.shells import rules_of
from meeplesim._base.text import counted, listed
from meeplesim._model.components import kind_of, name_of
from meeplesim.studies._finding import NUMBER, SHARE, Column, Finding, frame, said
from meeplesim.studies._lab import Lab, StageProgress
from meeplesim.studies._panels import Dots, ends, heading, points_of
from meeplesim.studies._tally import Floats, ratio, terms

COLUMNS = [
    Column("Component", "name"),
    Column("Kind", "kind"),
    Column("Offered", "offered", SHARE),
    Column("Taken when offered", "taken", SHARE, main=True),
    Column("Picks for each offer", "pick_rate", SHARE),
    Column("Mean round", "round", NUMBER),
    Column("Win share when taken (observed)", "win_share", SHARE),
]
METHOD = (
    "Offered is the share of players to whom a component lay open at some time, and taken the "
    "share of those who picked it at least once. An offer is one turn in which it lay open. All of "
    "this is observed: a worthless prize that only leaders can take has a high win share too."
)
RARELY = 0.05


def usage(
    game: Game,
    games: int = 10_000,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    threads: int | None = None,
    progress: StageProgress | None = None,
) -> Finding:
    """Which components get used? A row for each that can be chosen.

    ``offered`` and ``taken`` (when offered) count players; ``pick_rate`` counts turns. ``round``
    is when it is picked, and ``win_share`` that of its takers: observed, and so no cause.
    """
    return ask(Lab.open("usage", game, agents, seed, threads, progress, games=games), games)


def count(results: Results, kind: str, keys: list[str], *, rounds: bool = False) -> Floats:
    """Events of a kind, or the sum of their rounds, as (games, components, seats).

    What is dealt to the table counts for the first seat.
    """
    game, events = results.game, played_of(results).events
    places, rows = events.of_kind(kind)
    numbers = {key: number for number, key in enumerate(rules_of(game).component_keys)}
    # One more number, never met, stands for a key that this game lacks.
    shape = (len(results), len(numbers) + 1, game.players)
    cells = (rows * shape[1] + events.subject[places]) * shape[2] + events.seat[places].clip(0)
    counts = np.bincount(cells, events.round[places] if rounds else None, int(np.prod(shape)))
    wanted = [numbers.get(key, -1) for key in keys]
    return counts.reshape(shape)[:, wanted].astype(np.float64)


def chosen(game: Game) -> list[str]:
    return [key for key, role in game.components.items() if role != "dealt"]


def labels(game: Game, keys: list[str]) -> dict[str, list[str]]:
    names = [name_of(rules_of(game), key) for key in keys]
    return {"component": keys, "name": names, "kind": [kind_of(key) for key in keys]}


def ask(lab: Lab, games: int) -> Finding:
    keys = chosen(lab.game)
    tallies = {
        name: lab.tally() for name in ("offered", "taken", "pick_rate", "round", "win_share")
    }
    for results in lab.results("Usage", lab.deals(games), events=True):
        offers, picks = count(results, "offer", keys), count(results, "pick", keys)
        takers, offered, picked = picks > 0, (offers > 0).sum(2), picks.sum(2)
        pairs = {
            "offered": terms(offered, lab.game.players),
            "taken": terms(takers.sum(2), offered),
            "pick_rate": terms(picked, offers.sum(2)),
            "round": terms(count(results, "pick", keys, rounds=True).sum(2), picked),
            "win_share": terms((takers * results.win_shares[:, None]).sum(2), takers.sum(2)),
        }
        for name, values in pairs.items():
            tallies[name].add(results.first_deal, values)
    columns: dict[str, object] = dict(labels(lab.game, keys))
    for name, tally in tallies.items():
        found = tally.estimate(ratio)
        if name != "round":
            found = found.as_shares(tally.totals[:, 1].clip(0, tally.deals))
        columns |= found.columns(name, main=name == "taken")
    table = frame(columns).sort("taken", descending=True, nulls_last=True, maintain_order=True)
    charts = []
    for kind in dict.fromkeys(map(kind_of, keys)):
        rows, title = ends(table.filter(kind=kind), heading(kind))
        series = {"taken": points_of(rows, "taken")}
        charts.append(Dots(title, "Taken when offered", rows["name"].to_list(), series))
    question = "Which components get used?"
    return Finding(question, _sentences(table), table, lab.about(), COLUMNS, charts, METHOD)


def _sentences(table: pl.DataFrame) -> list[str]:
    sentences = []
    for (kind,), rows in table.drop_nulls("taken").group_by("kind", maintain_order=True):
        most, least = rows.row(0, named=True), rows.row(-1, named=True)
        sentences.append(
            f"{heading(str(kind))}: {most['name']} is taken most, by {said(most, 'taken')} of "
            f"those offered it, and {least['name']} least, by {said(least, 'taken')}."
        )
    if rare := table.filter(pl.col("high") < RARELY)["name"].to_list():
        some = rare if len(rare) <= 6 else [*rare[-5:], counted(len(rare) - 5, "other")]
        sentences.append(f"Under {RARELY:.0%} of those offered them take {listed(some)}.")
    return [*sentences, "This is observed use, which does not show what a component is worth."]
