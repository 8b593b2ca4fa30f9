"""``meeplesim combos``, ``strategies`` and ``robustness``. They import the studies late."""

from __future__ import annotations

from typing import Annotated

import typer

import meeplesim as ms
from meeplesim._cli import options, reports
from meeplesim._cli.work import working

DEFAULT_TOLERANCE_OF_PAIRS = 0.05


def combos(
    game: options.GameArgument = None,
    players: options.Players = None,
    components: Annotated[
        list[str] | None, reports.keys_flag("--components", "Pair only these, such as 'rooms.*'.")
    ] = None,
    pairs: Annotated[int, options.number("--pairs", "How many of the pairs to test.")] = 8,
    games: Annotated[int, options.number("--games", "For each of a pair's four cases.")] = 5000,
    tolerance: Annotated[
        float | None,
        reports.points_flag("--tolerance", "The bonus that does not matter yet; 5 unless given."),
    ] = None,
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
    """Find the pairs of components that are worth much more, or less, together than apart."""
    loaded = options.load_game(game, players, pack, changes)
    out = reports.report_path(out, f"combos-{loaded.id}-{loaded.players}p", force)
    from meeplesim import studies

    with working(seed, run, scheduler) as work:
        found = studies.combos(
            loaded,
            games,
            options.agent_specs(agents),
            work.seed,
            components=reports.words_in(components) if components else None,
            pairs=pairs,
            tolerance=tolerance or DEFAULT_TOLERANCE_OF_PAIRS,
            adapt=not no_adapt,
            threads=threads,
            run=run,
            executor=work.executor,
            progress=work.progress,
        )
    reports.finish_with_report(found, seed, as_json, out)


def strategies(
    game: options.GameArgument = None,
    players: options.Players = None,
    sources: Annotated[
        list[str] | None,
        typer.Option(
            "--sources",
            metavar="NAME",
            help="Lean on only these sources of VP, such as villas. Repeatable, or A,B.",
        ),
    ] = None,
    components: Annotated[
        list[str] | None,
        typer.Option(
            "--components",
            metavar="[NAME=]KEY,KEY",
            help="Lean on this group of components. Repeat it for more groups.",
        ),
    ] = None,
    games: Annotated[int, options.number("--games", "Games for each lean.")] = 6000,
    training: Annotated[
        int | None, options.number("--training", "Each member learns a lean in so many games.")
    ] = None,
    tolerance: Annotated[
        float | None,
        reports.points_flag("--tolerance", "What still counts as even; 2 unless given."),
    ] = None,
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
    """See how a player fares who leans towards a source of VP or some components, or away."""
    loaded = options.load_game(game, players, pack, changes)
    groups = _read_groups(components) if components else None
    out = reports.report_path(out, f"strategies-{loaded.id}-{loaded.players}p", force)
    from meeplesim import studies

    with working(seed, run, scheduler) as work:
        found = studies.strategies(
            loaded,
            games,
            options.agent_specs(agents),
            work.seed,
            sources=reports.words_in(sources) if sources else None,
            components=groups,
            training=training,
            tolerance=tolerance or reports.DEFAULT_TOLERANCE,
            adapt=not no_adapt,
            threads=threads,
            run=run,
            executor=work.executor,
            progress=work.progress,
        )
    reports.finish_with_report(found, seed, as_json, out)


def _read_groups(flags: list[str]) -> dict[str, list[str]]:
    """A group without a name is named by its keys."""
    groups = {}
    for flag in flags:
        name, _, keys = flag.rpartition("=")
        groups[name.strip() or keys.strip()] = reports.words_in([keys])
    if len(groups) < len(flags):
        raise ms.InputError("--components gives two groups the same name")
    return groups


def robustness(
    game: options.GameArgument = None,
    players: options.Players = None,
    packs: Annotated[int, options.number("--packs", "How many other packs to draw.")] = 30,
    games: Annotated[int, options.number("--games", "Games for each of them.")] = 6000,
    tolerance: Annotated[
        float | None,
        reports.points_flag("--tolerance", "What still counts as fair; 2 unless given."),
    ] = None,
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
    """See whether the findings on seats and VP hold for other guesses at the printed game."""
    loaded = options.load_game(game, players, pack, changes)
    out = reports.report_path(out, f"robustness-{loaded.id}-{loaded.players}p", force)
    from meeplesim import studies

    with working(seed, run, scheduler) as work:
        found = studies.robustness(
            loaded,
            games,
            options.agent_specs(agents),
            work.seed,
            packs=packs,
            tolerance=tolerance or reports.DEFAULT_TOLERANCE,
            adapt=not no_adapt,
            threads=threads,
            run=run,
            executor=work.executor,
            progress=work.progress,
        )
    reports.finish_with_report(found, seed, as_json, out)
