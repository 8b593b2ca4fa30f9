"""``meeplesim train``."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import meeplesim as ms
from meeplesim._base.outputs import file_types
from meeplesim._base.text import counted
from meeplesim._cli import options, output
from meeplesim._cli.work import working


def train(
    out: Annotated[Path, options.file("Save the weights here.")],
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
        int | None, options.number("--members", "Networks to train: all of --from, or else 1.")
    ] = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    run: options.RunFolder = None,
    scheduler: options.SchedulerAddress = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Learn weights for greedy and search by self-play."""
    loaded = options.load_game(game, players, pack, changes)
    if all_players and players is not None:
        output.tell("Warning: --players is not used, since --all-players learns every number")
    if start is not None and _is_weights_file(start):
        start = f"greedy:weights={start}"
    output.FILES_READ.extend(ms.agent(start or "greedy")._files)
    weights_file = output.destination(out, file_types.WEIGHTS, force)
    with working(seed, run, scheduler) as work:
        training = ms.train(
            loaded,
            games,
            start=start,
            members=members,
            all_players=all_players,
            seed=work.seed,
            threads=threads,
            run=run,
            executor=work.executor,
            progress=work.one_stage("Training"),
        )
    print_summary = partial(output.show, training.summary(), _print_summary, as_json=as_json)
    output.save_and_print(partial(weights_file.save, training.save), print_summary)
    output.tell(f"Saved {weights_file.path}; play it as greedy:weights={weights_file.path}")


def _is_weights_file(text: str) -> bool:
    """Whether ``--from`` names a file rather than an agent.

    Text that is neither still goes where it seems meant to go, so that the error is about that.
    """
    path = Path(text)
    looks_like_a_file = bool(path.suffix) and ":" not in text
    return path.is_file() or looks_like_a_file


def _print_summary(summary: output.Report) -> None:
    players = ", ".join(f"{count}p" for count in summary["player_counts"])
    members = counted(summary["members"], "member")
    played = f"{members}, {counted(summary['games'], 'game')} each, seed {summary['seed']}"
    output.print_heading(summary, played, players=players)
    _print_curve(summary["curve"])
    print()
    [weights_hash] = summary["weights"]
    if matches := summary["matches"]:
        improved = sum(match["improved"] for match in matches)
        print(f"{improved} of {members} beat their start")
        if dropped := sum(not match["kept"] for match in matches):
            print(f"{dropped} lost clearly, and are saved as they started")
    print(f"weights {weights_hash}")
    print(f"{summary['seconds']:.0f} s; meeplesim {summary['version']}")
    output.print_notes(summary)


def _print_curve(curve: list[dict[str, Any]]) -> None:
    """Chart the learning curve, as the mean over the members."""
    means = [sum(point["mean_scores"]) / len(point["mean_scores"]) for point in curve]
    # Early scores can be 0 or below. They get no bar, and must not set the scale.
    full_bar = max(*means, 1)
    rows = [
        [f"{point['games']:,}", f"{mean:.2f}", output.bar(max(mean, 0) / full_bar)]
        for point, mean in zip(curve, means, strict=True)
    ]
    output.print_table(["Games", "Mean score, with exploration", ""], rows, left=3)
