"""``meeplesim train``."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import meeplesim as ms
from meeplesim._base.text import counted, pack_line
from meeplesim._cli import options, output


def train(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Save the weights here.")],
    game: options.GameArgument = None,
    players: options.Players = None,
    all_players: Annotated[
        bool, typer.Option("--all-players", help="Learn every number of players.")
    ] = False,
    games: Annotated[
        int, options.number("--games", "Games of self-play for each member.")
    ] = 20_000,
    start: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="AGENT", help="Go on from a weights file, or from greedy's."
        ),
    ] = None,
    members: Annotated[
        int | None, options.number("--members", "Evaluators to train: all of --from, or else 1.")
    ] = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Learn weights for greedy and search by self-play."""
    loaded = options.load_game(game, players, pack, changes)
    options.check_out(out, force)
    if start is not None and (Path(start).is_file() or (Path(start).suffix and ":" not in start)):
        start = f"greedy:weights={start}"
    with output.progress_bar(1, "Training") as advance:
        training = ms.train(
            loaded,
            games,
            start=start,
            members=members,
            all_players=all_players,
            seed=seed,
            threads=threads,
            progress=advance,
        )
    training.save(out)
    (output.print_json if as_json else _print_summary)(training.summary())
    print(f"Saved {out}; play it as greedy:weights={out}", file=sys.stderr)


def _print_summary(summary: Any) -> None:
    counts = ", ".join(f"{players}p" for players in summary["player_counts"])
    print(
        f"{summary['game']}, {counts}: {counted(summary['members'], 'member')}, "
        f"{counted(summary['games'], 'game')} each, seed {summary['seed']}"
    )
    print(pack_line(summary["pack"]), end="\n\n")
    means = [sum(point["mean_scores"]) / summary["members"] for point in summary["curve"]]
    output.print_table(
        ["Games", "Mean score, with exploration", ""],
        [
            [f"{point['games']:,}", f"{mean:.2f}", output.bar(max(mean, 0) / max(*means, 1), 40)]
            for point, mean in zip(summary["curve"], means, strict=True)
        ],
        left=3,
    )
    print(f"\nweights {summary['weights'][0]}")
    print(f"{summary['seconds']:.0f} s; meeplesim {summary['version']}")
    for note in summary["notes"]:
        print(note)
