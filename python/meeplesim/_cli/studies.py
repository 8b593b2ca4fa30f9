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
from meeplesim._cli import cluster, options, output, progress

if TYPE_CHECKING:
    from meeplesim.studies import Finding, Study

DEFAULT_TOLERANCE = 0.02
# These bound --precision and --tolerance, in percentage points of win share.
MIN_POINTS = 0.01
MAX_POINTS = 25

_WHOLE = r"-?\d{1,9}"
_LOW_TO_HIGH = re.compile(rf"({_WHOLE})\s*\.\.\s*({_WHOLE})")
_LIST = re.compile(rf"{_WHOLE}(\s*,\s*{_WHOLE})*")
_WORDS = re.compile(r"[A-Za-z_-]+(\s*,\s*[A-Za-z_-]+)*")

ReportFile = Annotated[
    Path | None, typer.Option("--out", metavar="FILE", help="The report, an .html file.")
]
TrainingGames = Annotated[
    int | None,
    options.number(
        "--training",
        "Train each member for so many games on the pack that it plays, instead of adapting it.",
    ),
]
NoAdapt = Annotated[
    bool, typer.Option("--no-adapt", help="Do not train the agents on an edited pack first.")
]


def read_points(text: str) -> float:
    """Read percentage points of win share, such as ``2`` or ``2%``, and return them as a share."""
    written = text.strip()
    try:
        points = float(written.removesuffix("%"))
    except ValueError:
        raise _not_points(text) from None
    # The Python functions take shares, so a number this small may well be meant as one.
    could_be_a_share = 0 < points <= MAX_POINTS / 100
    if could_be_a_share and not written.endswith("%"):
        raise typer.BadParameter(
            f"{written} is ambiguous; write {100 * points:g}% for a share, "
            f"or {written}% for percentage points"
        )
    if not MIN_POINTS <= points <= MAX_POINTS:
        raise _not_points(text)
    return points / 100


def _not_points(text: str) -> typer.BadParameter:
    return typer.BadParameter(
        f"expected percentage points of win share from {MIN_POINTS} to {MAX_POINTS}, not {text!r}"
    )


def _points_flag(flag: str, help_text: str) -> Any:
    return typer.Option(flag, help=help_text, parser=read_points, metavar="POINTS")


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
    games: Annotated[
        int | None, options.number("--games", "For the seats, 40,000; the rest is scaled to it.")
    ] = None,
    precision: Annotated[
        float | None,
        _points_flag(
            "--precision", "Run until the seats' error is this, and components' 4 times it."
        ),
    ] = None,
    tolerance: Annotated[
        float | None, _points_flag("--tolerance", "What still counts as fair; 2 unless given.")
    ] = None,
    training: TrainingGames = None,
    no_adapt: NoAdapt = False,
    agents: options.AgentList = "greedy",
    seed: options.Seed = None,
    threads: options.Threads = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    out: ReportFile = None,
    run: options.RunFolder = None,
    scheduler: options.SchedulerAddress = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Ask every balance question about a pack, and write a report."""
    loaded = options.load_game(game, players, pack, changes)
    out = _report_path(out, f"study-{loaded.id}-{loaded.players}p", force)
    from meeplesim import studies

    with progress.stages() as advance, cluster.executor(scheduler) as executor:
        found = studies.study(
            loaded,
            games,
            agents.split(","),
            seed,
            quick=quick,
            components=_keys_in(components) if components else None,
            precision=precision,
            tolerance=tolerance or DEFAULT_TOLERANCE,
            training=training,
            adapt=not no_adapt,
            threads=threads,
            run=run,
            executor=executor,
            progress=advance,
        )
    _show(found, seed, as_json)
    _save_report(found, out)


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
    training: TrainingGames = None,
    no_adapt: NoAdapt = False,
    agents: options.AgentList = "greedy",
    seed: options.Seed = None,
    threads: options.Threads = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    out: ReportFile = None,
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
    out = _report_path(out, f"compare-{first.id}-{first.players}p", force)
    from meeplesim import studies

    with progress.stages() as advance, cluster.executor(scheduler) as executor:
        found = studies.compare(
            first,
            second,
            games,
            agents.split(","),
            seed,
            training=training,
            adapt=not no_adapt,
            threads=threads,
            run=run,
            executor=executor,
            progress=advance,
        )
    _show(found, seed, as_json)
    _save_report(found, out)


def _keys_in(flags: list[str]) -> list[str]:
    return [key.strip() for keys in flags for key in keys.split(",")]


def read_vary(setting: str) -> tuple[str, list[Any] | range]:
    """Read one ``--vary``, as a key and the values to try for it."""
    key, text = options.split_setting(setting)
    if key and (ends := _LOW_TO_HIGH.fullmatch(text)):
        low, high = sorted(map(int, ends.groups()))
        return key, range(low, high + 1)
    if key and _LIST.fullmatch(text):
        return key, [int(value) for value in text.split(",")]
    if key and _WORDS.fullmatch(text):
        return key, [options.read_value(key, word.strip()) for word in text.split(",")]
    if key and text.startswith(options.TOML_OPENERS):
        return key, options.read_value(key, f"[{text}]", flag="--vary")
    raise ms.InputError(
        "--vary takes KEY=LOW..HIGH in whole numbers, or KEY=A,B,C, where each value may be a "
        f"number, a word or a list such as [0,1]; not {setting!r}"
    )


def tune(
    vary: Annotated[
        list[str],
        typer.Option(
            "--vary",
            metavar="KEY=LOW..HIGH",
            help="A value to tune; also KEY=A,B,C of numbers, words or lists. Repeatable.",
        ),
    ],
    game: options.GameArgument = None,
    target: Annotated[
        str,
        typer.Option(
            metavar="TEXT",
            help="fair; score=N; a component's key, to make it as strong as a typical one; "
            "KEY.win_share_lost=3%; or KEY.points_lost=N.",
        ),
    ] = "fair",
    players: options.Players = None,
    games: Annotated[int, options.number("--games", "Games for each setting.")] = 8000,
    trials: Annotated[int, options.number("--trials", "The most settings to try.")] = 40,
    training: TrainingGames = None,
    no_adapt: NoAdapt = False,
    agents: options.AgentList = "greedy",
    seed: options.Seed = None,
    threads: options.Threads = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    out: Annotated[Path | None, options.file("The winning pack; tuned.toml unless given.")] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Find the values that meet a target, confirm them on fresh deals, and write that pack."""
    loaded = options.load_game(game, players, pack, changes)
    ranges = dict(map(read_vary, vary))
    if len(ranges) < len(vary):
        raise ms.InputError("--vary names a key twice")
    out = out or unused_path("tuned", ".toml")
    options.check_out(out, force)
    from meeplesim import studies

    with progress.stages() as advance:
        found = studies.tune(
            loaded,
            ranges,
            target,
            games,
            agents.split(","),
            seed,
            trials=trials,
            training=training,
            adapt=not no_adapt,
            threads=threads,
            progress=advance,
        )
    _show(found, seed, as_json)
    if found.changes:
        write_text(out, found.game.pack.export())
        output.tell(f"Saved {out}")
    else:
        output.tell("Nothing is to change, so no pack is written")


def _report_path(out: Path | None, stem: str, force: bool) -> Path:
    """Where the report goes. This fails before any game is played if it cannot be written."""
    from meeplesim.studies._output.files import tables_folder

    out = out or unused_path(stem, ".html")
    folder = tables_folder(out)
    options.check_out(out, force)
    if folder.exists() and not force:
        raise ms.InputError(f"{folder} exists; add --force to overwrite its tables")
    return out


def _show(found: Study | Finding, seed: int | None, as_json: bool) -> None:
    """Print what was found, with the command that repeats it. A drawn seed is part of that."""
    command = ["meeplesim", *sys.argv[1:]]
    if seed is None:
        command += ["--seed", str(found.about["seed"])]
    found.about["command"] = shlex.join(command)
    if as_json:
        output.print_json(found.summary())
    else:
        print(found)


def _save_report(found: Study | Finding, out: Path) -> None:
    folder = found.save(out)
    output.tell(f"The report is {out}, and its tables are in {folder}")
