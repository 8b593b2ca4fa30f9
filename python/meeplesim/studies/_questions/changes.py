"""``changes``: all that a study has found about each new or changed component, side by side."""

from __future__ import annotations

from dataclasses import replace

import polars as pl

from meeplesim.studies._finding import Finding, finding_of
from meeplesim.studies._measure.examples import typical_win
from meeplesim.studies._measure.experiment import Experiment, GameCount
from meeplesim.studies._measure.in_play import shares_in_play
from meeplesim.studies._measure.tables import component_columns, new_table
from meeplesim.studies._present.changes import Changes, example_label, present_changes
from meeplesim.studies._present.earnings import with_yields
from meeplesim.studies._report import Report

OF_STRENGTH = (
    *("win_share_lost", "low", "high", "sampling_error", "agent_error", "median"),
    *("points_lost", "points_lost_low", "points_lost_high", "above", "above_low", "above_high"),
)


def changes_in_report(report: Report, experiment: Experiment, _games: int) -> Finding | None:
    game, strength = experiment.game, report.strength
    assert strength is not None, "a study measures the strength first"
    edits = [it for it in game._unedited.pack.diff(game.pack) if it["change"] != "renamed"]
    if not edits:
        return None
    entries = experiment.catalogue.entries
    own = [edit for edit in edits if edit["key"] in entries]
    columns = {
        **component_columns([entries[edit["key"]] for edit in own]),
        "change": pl.Series([edit["change"] for edit in own], dtype=pl.String),
        "words": pl.Series([edit["words"] for edit in own], dtype=pl.String),
        "in_game": pl.Series([shares_in_play(game)[it["key"]] for it in own], dtype=pl.Float64),
    }
    table = new_table(columns).drop("edited")
    for found in _found(report, strength.table):
        table = table.join(found, on="component", how="left", maintain_order="left")

    # It plays no games of its own, but rests on those of the strength.
    seen = replace(experiment, count=GameCount(report.findings["strength"].about["games"]))
    examples = []
    for entry in (entries[edit["key"]] for edit in own):
        examples += typical_win(seen, example_label(entry), [entry])
    trials = experiment.adaptation["trials"] if experiment.adaptation else []
    changes = Changes(
        table=table,
        others=[edit["words"] for edit in edits if edit not in own],
        entries=entries,
        strength=strength,
        not_understood=[it["component"] for it in trials if it["outcome"] == "not understood"],
    )
    return finding_of(seen, present_changes(changes), examples)


def _found(report: Report, strength: pl.DataFrame) -> list[pl.DataFrame]:
    """The columns that the other questions give."""
    usage = report.tallies.result("usage").table
    earnings = with_yields(report.tallies.result("earnings").table)
    used = {f"used{end}": f"when_on_offer{end}" for end in ("", "_low", "_high")}
    return [
        usage.select("component", **used),
        earnings.select("component", "uses_a_pick", "yields", points_a_use="points"),
        strength.filter(pl.col("method") != "laid out").select("component", *OF_STRENGTH),
    ]
