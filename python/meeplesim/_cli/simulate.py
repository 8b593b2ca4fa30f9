"""``meeplesim simulate``."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import meeplesim as ms
from meeplesim._base.text import counted, ordinal, pack_line
from meeplesim._cli import cluster, options, output
from meeplesim._sim.played import check_table_path


def simulate(
    game: options.GameArgument = None,
    players: options.Players = None,
    games: Annotated[
        int | None, options.number("--games", "1e6 unless given; 1,000 if an agent thinks.")
    ] = None,
    agents: options.AgentList = "random",
    seed: options.Seed = None,
    first_deal: options.FirstDeal = 0,
    threads: options.Threads = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save a row for each game and seat: .parquet or .csv."),
    ] = None,
    keep_games: Annotated[
        bool, typer.Option("--keep-games", help="With --run: store each game's steps too.")
    ] = False,
    run: options.RunFolder = None,
    scheduler: options.Scheduler = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Play many games, and sum up their scores and wins."""
    loaded = options.load_game(game, players, pack, changes)
    if keep_games and run is None:
        raise ms.InputError("--keep-games stores the steps in a run folder; add --run DIR")
    if out is not None and run is not None:
        raise ms.InputError("give --out or --run: a run folder holds its games as Parquet already")
    if out is not None:
        options.check_out(check_table_path(out), force)
    seated = [ms.agent(spec) for spec in agents.split(",")]
    if games is None:
        games = 1_000_000 if all(each.name == "random" for each in seated) else 1000
    with output.progress_bar(games, "Playing") as advance, cluster.executor(scheduler) as executor:
        more: dict[str, Any] = {"run": run, "keep_games": keep_games, "executor": executor}
        results = loaded.simulate(
            games, seated, seed, threads=threads, first_deal=first_deal, progress=advance, **more
        )
    # First, so that a failure to save does not lose the summary and its seed.
    (output.print_json if as_json else _print_summary)(results.summary())
    if out is not None:
        results.save(out)
        print(f"Saved {out}", file=sys.stderr)


def _print_summary(summary: Any) -> None:
    seats = summary["seats"]
    print(
        f"{summary['game']}, {counted(summary['players'], 'player')}: "
        f"{counted(summary['games'], 'game')}, seed {summary['seed']}"
        + (f", from deal {summary['first_deal']}" if summary["first_deal"] else "")
    )
    print(pack_line(summary["pack"]), end="\n\n")
    output.print_table(
        ["Seat", "Agent", "Mean score", "95% interval", "Win share", "95% interval"],
        [
            [
                ordinal(seat["seat"]),
                agent,
                f"{seat['score']['mean']:.3f}",
                output.interval(seat["score"], ".3f"),
                f"{seat['win_share']['mean']:.2%}",
                output.interval(seat["win_share"], ".2%"),
            ]
            for seat, agent in zip(seats, summary["agents"], strict=True)
        ],
        left=2,
    )
    print()
    _print_histogram(summary["histogram"])
    print()
    output.print_table(
        ["Mean points", *(ordinal(seat["seat"]) for seat in seats)],
        [[name, *(f"{seat['points'][name]:.2f}" for seat in seats)] for name in seats[0]["points"]],
    )
    print(
        f"\n{summary['games_per_second']:,.0f} games a second ({summary['seconds']:.2f} s), "
        f"{summary['mean_steps']:.1f} decisions a game"
    )
    print(f"meeplesim {summary['version']}, checksum {summary['checksum']}")
    for note in summary["notes"]:
        print(note)


def _print_histogram(bins: list[dict[str, int]]) -> None:
    counts = [row["count"] for row in bins]
    rows = []
    for row in bins:
        span = str(row["low"]) if row["low"] == row["high"] else f"{row['low']} to {row['high']}"
        share = row["count"] / sum(counts)
        percent = "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}"
        rows.append([span, percent.rjust(6), output.bar(row["count"] / max(counts), 40)])
    output.print_table(["Score", " Share", ""], rows, left=3)
