"""``meeplesim study``, ``compare`` and ``tune``. They import the studies late, as that is slow."""

from __future__ import annotations

import re
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import meeplesim as ms
from meeplesim._base.files import unused_path, write_text
from meeplesim._cli import cluster, options, output

if TYPE_CHECKING:
    from meeplesim.studies import Finding, Study

Report = Annotated[
    Path | None, typer.Option("--out", metavar="FILE", help="The report, an .html file.")
]
Training = Annotated[
    int | None,
    options.number(
        "--training",
        "Games of further training for each member, on the pack that it plays. "
        "None unless given, but in compare half of --games and at most 8,000.",
    ),
]


def _points(text: str | float) -> float:
    """From points of win share to a share."""
    written = str(text).strip()
    try:
        value = float(written.removesuffix("%"))
    except ValueError:
        value = 0
    # Python takes shares up to 0.25.
    if 0 < value <= 0.25 and not written.endswith("%"):
        raise typer.BadParameter(
            f"{written} is ambiguous; write {100 * value:g}% for a share, or {written}% for points"
        )
    if not 0.01 <= value <= 25:
        raise typer.BadParameter(f"expected points of win share from 0.01 to 25, not {text!r}")
    return value / 100


def _in_points(flag: str, text: str) -> Any:
    return typer.Option(flag, help=text, parser=_points, metavar="POINTS")


def study(
    game: options.GameArgument = None,
    players: options.Players = None,
    quick: Annotated[bool, typer.Option("--quick", help="A first look, in seconds.")] = False,
    games: Annotated[
        int | None, options.number("--games", "For the seats, 40,000; the rest is scaled to it.")
    ] = None,
    precision: Annotated[
        float | None,
        _in_points(
            "--precision", "Run until the seats' error is this, and components' 4 times it."
        ),
    ] = None,
    tolerance: Annotated[
        float | None, _in_points("--tolerance", "What still counts as fair; 2 unless given.")
    ] = None,
    training: Training = None,
    agents: options.AgentList = "greedy",
    seed: options.Seed = None,
    threads: options.Threads = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    out: Report = None,
    run: options.RunFolder = None,
    scheduler: options.Scheduler = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Ask every balance question about a pack, and write a report."""
    loaded = options.load_game(game, players, pack, changes)
    out = _report_path(out, f"study-{loaded.id}-{loaded.players}p", force)
    from meeplesim import studies

    with output.stages() as advance, cluster.executor(scheduler) as executor:
        found = studies.study(
            loaded,
            games,
            agents.split(","),
            seed,
            quick=quick,
            precision=precision,
            tolerance=tolerance or 0.02,
            training=training or 0,
            threads=threads,
            run=run,
            executor=executor,
            progress=advance,
        )
    _show(found, seed, as_json)
    _save(found, out)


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
    training: Training = None,
    agents: options.AgentList = "greedy",
    seed: options.Seed = None,
    threads: options.Threads = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    out: Report = None,
    run: options.RunFolder = None,
    scheduler: options.Scheduler = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Play two packs on the same deals, and report what moved. --set changes the second."""
    first = options.load_game(game, players, pack, None)
    if variant is None and not changes:
        raise ms.InputError(
            "give a second pack, as in `compare GAME variant.toml`, or --set KEY=VALUE for what "
            "the variant changes; --pack is the first one"
        )
    second = options.load_game(variant or game, players, None if variant else pack, changes)
    out = _report_path(out, f"compare-{first.id}-{first.players}p", force)
    from meeplesim import studies

    with output.stages() as advance, cluster.executor(scheduler) as executor:
        found = studies.compare(
            first,
            second,
            games,
            agents.split(","),
            seed,
            training=training,
            threads=threads,
            run=run,
            executor=executor,
            progress=advance,
        )
    _show(found, seed, as_json)
    _save(found, out)


def _range(setting: str) -> tuple[str, list[int] | range]:
    key, _, text = (part.strip() for part in setting.partition("="))
    if key and (ends := re.fullmatch(r"(-?\d{1,9})\s*\.\.\s*(-?\d{1,9})", text)):
        low, high = sorted(map(int, ends.groups()))
        return key, range(low, high + 1)
    if key and re.fullmatch(r"-?\d{1,9}(\s*,\s*-?\d{1,9})*", text):
        return key, [int(value) for value in text.split(",")]
    raise ms.InputError(
        f"--vary takes KEY=LOW..HIGH or KEY=A,B,C in whole numbers, not {setting!r}"
    )


def tune(
    vary: Annotated[
        list[str],
        typer.Option(
            "--vary", metavar="KEY=LOW..HIGH", help="A value to tune; also KEY=A,B,C. Repeatable."
        ),
    ],
    game: options.GameArgument = None,
    target: Annotated[
        str,
        typer.Option(
            metavar="TEXT",
            help="fair; score=N; a component's key, to make it as strong as the median of its "
            "kind; KEY.win_share_lost=3%; or KEY.points_lost=N.",
        ),
    ] = "fair",
    players: options.Players = None,
    games: Annotated[int, options.number("--games", "Games for each setting.")] = 8000,
    trials: Annotated[int, options.number("--trials", "The most settings to try.")] = 40,
    training: Training = None,
    agents: options.AgentList = "greedy",
    seed: options.Seed = None,
    threads: options.Threads = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The winning pack; tuned.toml unless given.")
    ] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Find the values that meet a target, confirm them on fresh deals, and write that pack."""
    loaded, ranges = options.load_game(game, players, pack, changes), dict(map(_range, vary))
    if len(ranges) < len(vary):
        raise ms.InputError("--vary names a key twice")
    out = out or unused_path("tuned", ".toml")
    options.check_out(out, force)
    from meeplesim import studies

    with output.stages() as advance:
        found = studies.tune(
            loaded,
            ranges,
            target,
            games,
            agents.split(","),
            seed,
            trials=trials,
            training=training or 0,
            threads=threads,
            progress=advance,
        )
    _show(found, seed, as_json)
    if found.changes:
        write_text(out, found.game.pack.export())
    print(f"Saved {out}" if found.changes else "No gain, so no pack is written", file=sys.stderr)


def _report_path(out: Path | None, stem: str, force: bool) -> Path:
    from meeplesim.studies._report import tables_folder

    out = out or unused_path(stem, ".html")
    folder = tables_folder(out)
    options.check_out(out, force)
    if folder.exists() and not force:
        raise ms.InputError(f"{folder} exists; add --force to overwrite its tables")
    return out


def _show(found: Study | Finding, seed: int | None, as_json: bool) -> None:
    drawn = ["--seed", str(found.about["seed"])] if seed is None else []
    found.about["command"] = shlex.join(["meeplesim", *sys.argv[1:], *drawn])
    if as_json:
        output.print_json(found.summary())
    else:
        print(found)


def _save(found: Study | Finding, out: Path) -> None:
    folder = found.save(out)
    print(f"The report is {out}, and its tables are in {folder}", file=sys.stderr)
