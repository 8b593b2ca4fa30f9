"""The commands that ask a question of ``studies`` and write its report."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

import meeplesim as ms
from meeplesim._cli import options, output, reports


@reports.with_shared_flags
def study(
    shared: reports.Shared,
    quick: Annotated[bool, typer.Option("--quick", help="A first look, in seconds.")] = False,
    components: Annotated[
        list[str] | None,
        options.keys_flag("--components", 'Measure the strength of only these, such as "rooms.*".'),
    ] = None,
    playtests: Annotated[
        Path | None, options.file("People's scores, as a CSV file or a workbook.")
    ] = None,
    score_column: Annotated[
        list[str] | None,
        typer.Option(metavar="HEADER", help="The log's scores, if that is unclear. Repeatable."),
    ] = None,
    log_title: Annotated[
        list[str] | None,
        typer.Option(metavar="TITLE", help="What the log calls this game. Repeatable."),
    ] = None,
    games: Annotated[
        int | None, options.number("--games", "For the seats, 40,000; the rest is scaled to it.")
    ] = None,
    precision: Annotated[
        float | None,
        options.points_flag(
            "--precision", "Run until the seats' error is this, and components' 4 times it."
        ),
    ] = None,
    tolerance: Annotated[
        float | None,
        options.points_flag("--tolerance", "What still counts as fair; 2 unless given."),
    ] = None,
    training: reports.TrainingGames = None,
    out: reports.ReportFile = None,
) -> None:
    """Ask every balance question about a pack, and write a report."""
    game = shared.load_game()
    if playtests is not None:
        output.FILES_READ.append(playtests)
    shared.report(
        ms.studies.study,
        game,
        out,
        games=games,
        quick=quick,
        components=options.words_in(components),
        playtests=playtests,
        score_column=score_column,
        log_title=log_title,
        precision=precision,
        tolerance=tolerance,
        training=training,
    )


@reports.with_shared_flags
def compare(
    shared: reports.Shared,
    variant: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="VARIANT...", help="Further pack files; or give --set.", show_default=False
        ),
    ] = None,
    games: options.Games = 20_000,
    training: reports.TrainingGames = None,
    out: reports.ReportFile = None,
) -> None:
    """Play two packs on the same deals, and report what moved. --set changes the last.

    With three packs or more, it says which of those drafts is better balanced.
    """
    first = options.load_game(shared.game, shared.players, shared.pack, changes=None)
    if not variant and not shared.changes:
        raise ms.InputError(
            "give a second pack, as in `compare GAME variant.toml`, or --set KEY=VALUE for what "
            "the variant changes; --pack is the first one"
        )
    between = variant[:-1] if variant else []
    others = [options.load_game(each, shared.players, None, None) for each in between]
    if variant:
        others.append(options.load_game(variant[-1], shared.players, None, shared.changes))
    else:
        others.append(shared.load_game())
    if between:
        shared.report(ms.studies.drafts, [first, *others], out, games=games, training=training)
    else:
        shared.report(
            ms.studies.compare, first, out, variant=others[0], games=games, training=training
        )


@reports.with_shared_flags
def combos(
    shared: reports.Shared,
    components: Annotated[
        list[str] | None, options.keys_flag("--components", 'Pair only these, such as "rooms.*".')
    ] = None,
    pairs: Annotated[int, options.number("--pairs", "How many of the pairs to test.")] = 8,
    games: Annotated[int, options.number("--games", "For each of a pair's four cases.")] = 5000,
    tolerance: Annotated[
        float | None,
        options.points_flag("--tolerance", "The bonus that does not matter yet; 5 unless given."),
    ] = None,
    out: reports.ReportFile = None,
) -> None:
    """Find the pairs of components that are worth much more, or less, together than apart."""
    shared.report(
        ms.studies.combos,
        shared.load_game(),
        out,
        games=games,
        components=options.words_in(components),
        pairs=pairs,
        tolerance=tolerance,
    )


@reports.with_shared_flags
def strategies(
    shared: reports.Shared,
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
        options.points_flag("--tolerance", "What still counts as even; 2 unless given."),
    ] = None,
    out: reports.ReportFile = None,
) -> None:
    """See how a player fares who leans towards a source of VP or some components, or away."""
    shared.report(
        ms.studies.strategies,
        shared.load_game(),
        out,
        games=games,
        sources=options.words_in(sources),
        components=_read_groups(components) if components else None,
        training=training,
        tolerance=tolerance,
    )


def _read_groups(flags: list[str]) -> dict[str, list[str] | None]:
    """A group without a name is named by its keys."""
    groups = {}
    for flag in flags:
        name, _, keys = flag.rpartition("=")
        groups[name.strip() or keys.strip()] = options.words_in([keys])
    if len(groups) < len(flags):
        raise ms.InputError("--components gives two groups the same name")
    return groups


@reports.with_shared_flags
def robustness(
    shared: reports.Shared,
    packs: Annotated[int, options.number("--packs", "How many other packs to draw.")] = 30,
    games: Annotated[int, options.number("--games", "Games for each of them.")] = 6000,
    tolerance: Annotated[
        float | None,
        options.points_flag("--tolerance", "What still counts as fair; 2 unless given."),
    ] = None,
    out: reports.ReportFile = None,
) -> None:
    """See whether the findings on seats and VP hold for other guesses at the printed game."""
    game = shared.load_game()
    shared.report(ms.studies.robustness, game, out, games=games, packs=packs, tolerance=tolerance)
