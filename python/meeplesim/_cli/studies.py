"""``meeplesim study`` and ``compare``. They import the studies late, as that is slow."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

import meeplesim as ms
from meeplesim._cli import options, output, reports
from meeplesim._cli.work import working


def study(
    game: options.GameArgument = None,
    players: options.Players = None,
    quick: Annotated[bool, typer.Option("--quick", help="A first look, in seconds.")] = False,
    components: Annotated[
        list[str] | None,
        typer.Option(
            "--components",
            metavar="KEY",
            help="Measure the strength of only these, such as 'rooms.*'. Repeatable, or A,B.",
        ),
    ] = None,
    playtests: Annotated[
        Path | None, options.file("People's scores, in the columns game, seat and score.")
    ] = None,
    games: Annotated[
        int | None, options.number("--games", "For the seats, 40,000; the rest is scaled to it.")
    ] = None,
    precision: Annotated[
        float | None,
        reports.points_flag(
            "--precision", "Run until the seats' error is this, and components' 4 times it."
        ),
    ] = None,
    tolerance: Annotated[
        float | None,
        reports.points_flag("--tolerance", "What still counts as fair; 2 unless given."),
    ] = None,
    training: reports.TrainingGames = None,
    no_adapt: reports.NoAdapt = False,
    agents: options.OneAgent = "greedy",
    seed: options.Seed = None,
    threads: options.Threads = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    out: reports.ReportFile = None,
    run: options.RunFolder = None,
    scheduler: options.SchedulerAddress = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Ask every balance question about a pack, and write a report."""
    loaded = options.load_game(game, players, pack, changes)
    if playtests is not None:
        output.spare(playtests)
    out = reports.report_path(out, f"study-{loaded.id}-{loaded.players}p", force)
    from meeplesim import studies

    with working(seed, run, scheduler) as work:
        found = studies.study(
            loaded,
            games,
            options.agent_specs(agents),
            work.seed,
            quick=quick,
            components=reports.words_in(components) if components else None,
            playtests=playtests,
            precision=precision,
            tolerance=tolerance or reports.DEFAULT_TOLERANCE,
            training=training,
            adapt=not no_adapt,
            threads=threads,
            run=run,
            executor=work.executor,
            progress=work.progress,
        )
    reports.finish_with_report(found, seed, as_json, out)


def compare(
    game: options.GameArgument = None,
    variant: Annotated[
        str | None,
        typer.Argument(
            metavar="VARIANT", help="A second pack file; or give --set.", show_default=False
        ),
    ] = None,
    players: options.Players = None,
    games: options.Games = 20_000,
    training: reports.TrainingGames = None,
    no_adapt: reports.NoAdapt = False,
    agents: options.OneAgent = "greedy",
    seed: options.Seed = None,
    threads: options.Threads = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    out: reports.ReportFile = None,
    run: options.RunFolder = None,
    scheduler: options.SchedulerAddress = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Play two packs on the same deals, and report what moved. --set changes the second."""
    first = options.load_game(game, players, pack, changes=None)
    if variant is None and not changes:
        raise ms.InputError(
            "give a second pack, as in `compare GAME variant.toml`, or --set KEY=VALUE for what "
            "the variant changes; --pack is the first one"
        )
    if variant:
        second = options.load_game(variant, players, pack=None, changes=changes)
    else:
        second = options.load_game(game, players, pack, changes)
    out = reports.report_path(out, f"compare-{first.id}-{first.players}p", force)
    from meeplesim import studies

    with working(seed, run, scheduler) as work:
        found = studies.compare(
            first,
            second,
            games,
            options.agent_specs(agents),
            work.seed,
            training=training,
            adapt=not no_adapt,
            threads=threads,
            run=run,
            executor=work.executor,
            progress=work.progress,
        )
    reports.finish_with_report(found, seed, as_json, out)
