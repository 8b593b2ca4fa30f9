"""``meeplesim tune`` and ``rebalance``, which write packs."""

from __future__ import annotations

import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import meeplesim as ms
from meeplesim._base.outputs import file_types
from meeplesim._base.outputs.destination import Destination, first_free, is_free, numbered
from meeplesim._cli import options, output, reports

if TYPE_CHECKING:
    from meeplesim.studies import Tuning

DEFAULT_TARGETS = ["fair"]
NO_PACK = "Nothing is to change, so no pack is written"

_WHOLE = r"-?\d{1,9}"
_LOW_TO_HIGH = re.compile(rf"({_WHOLE})\s*\.\.\s*({_WHOLE})")
_LIST = re.compile(rf"{_WHOLE}(\s*,\s*{_WHOLE})*")
_WORDS = re.compile(r"[A-Za-z_-]+(\s*,\s*[A-Za-z_-]+)*")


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


@reports.with_shared_flags
def tune(
    shared: reports.Shared,
    vary: Annotated[
        list[str],
        typer.Option(
            "--vary",
            metavar="KEY=LOW..HIGH",
            help="A value to tune; also KEY=A,B,C of numbers, words or lists. Repeatable.",
        ),
    ],
    target: Annotated[
        list[str],
        typer.Option(
            metavar="TEXT",
            help="fair; score=N; a component's key, to make it as strong as a "
            "typical one; KEY.win_share_lost=3%; or KEY.points_lost=N. Repeatable.",
        ),
    ] = DEFAULT_TARGETS,
    games: Annotated[int, options.number("--games", "Games for each setting.")] = 8000,
    trials: Annotated[int, options.number("--trials", "The most settings to try.")] = 40,
    training: reports.TrainingGames = None,
    out: Annotated[
        Path | None, options.file("The winning pack; tuned.toml, or .xlsx for a workbook.")
    ] = None,
) -> None:
    """Find the values that meet some targets, confirm them on fresh deals, and write that pack."""
    game = shared.load_game()
    ranges = dict(map(read_vary, vary))
    if len(ranges) < len(vary):
        raise ms.InputError("--vary names a key twice")
    out = out or first_free(_in_its_form(game, "tuned"), file_types.PACK)
    pack_file = output.destination(out, file_types.PACK, shared.force)
    found = shared.ask(
        ms.studies.tune,
        game,
        ranges=ranges,
        target=target,
        games=games,
        trials=trials,
        training=training,
    )

    def save() -> list[str]:
        if not found.changes:
            return [_no_pack(pack_file.path)]
        pack_file.save(partial(found.save_pack, force=True))
        return [f"Saved {pack_file.path}"]

    shared.finish(found, save)


@reports.with_shared_flags
def rebalance(
    shared: reports.Shared,
    components: Annotated[
        list[str] | None,
        options.keys_flag("--components", "The set; else the rooms, or cards and frame parts."),
    ] = None,
    fixed: Annotated[
        list[str] | None, options.keys_flag("--fixed", "Components that must not change.")
    ] = None,
    vary: Annotated[
        str, typer.Option(metavar="WHAT", help="Any of points,costs,effects.")
    ] = "points",
    band: Annotated[
        float | None,
        options.points_flag("--band", "How far from a typical one each may be; 3 unless given."),
    ] = None,
    least_use: Annotated[
        float | None,
        typer.Option(
            help="Each must be picked in this share of games; 25% unless given.",
            parser=options.read_share_of_games,
            metavar="PERCENT",
        ),
    ] = None,
    fair_seats: Annotated[bool, typer.Option("--fair-seats", help="Even the seats too.")] = False,
    games: Annotated[int, options.number("--games", "For each component, in each round.")] = 5000,
    rounds: Annotated[int, options.number("--rounds", "The most rounds of changes.")] = 12,
    out: Annotated[
        Path | None,
        options.file("NAME.toml, .xlsx or .html: the pack and its page take that name."),
    ] = None,
) -> None:
    """Bring a whole set into a band of strength and of use, and write that pack and its page."""
    game = shared.load_game()
    pack_file, page = _pack_and_page(game, out, shared.force)
    found = shared.ask(
        ms.studies.rebalance,
        game,
        games=games,
        components=options.words_in(components),
        fixed=options.words_in(fixed),
        vary=options.words_in([vary.lower()]),
        band=band,
        least_use=least_use,
        fair_seats=fair_seats,
        rounds=rounds,
    )

    def save() -> list[str]:
        return [_save_changes(found, pack_file), *reports.save_report(found, page)]

    shared.finish(found, save)


def _in_its_form(game: ms.Game, stem: str) -> Path:
    """A workbook comes back as a workbook."""
    is_a_workbook = any(map(file_types.names_a_workbook, game.pack._files))
    return Path(f"{stem}.xlsx" if is_a_workbook else f"{stem}.toml")


def _pack_and_page(game: ms.Game, out: Path | None, force: bool) -> tuple[Destination, Destination]:
    """This fails before any game is played if either cannot be written."""
    usual = _in_its_form(game, "rebalanced")
    out = out or next(filter(_is_free_with_its_page, numbered(usual)))
    file_types.PACK_OR_PAGE.check(out)
    pack_file, page = out, out.with_suffix(".html")
    if file_types.names_a_page(out):
        pack_file, page = out.with_suffix(usual.suffix), out
    return (
        output.destination(pack_file, file_types.PACK, force),
        output.destination(page, file_types.REPORT, force),
    )


def _is_free_with_its_page(pack_file: Path) -> bool:
    page = pack_file.with_suffix(".html")
    return is_free(pack_file, file_types.PACK) and is_free(page, file_types.REPORT)


def _save_changes(found: Tuning, pack_file: Destination) -> str:
    if found.changes:
        pack_file.save(partial(found.save_pack, force=True))
        return f"The pack is {pack_file.path}"
    return _no_pack(pack_file.path)


def _no_pack(pack_file: Path) -> str:
    return f"{NO_PACK}, and {pack_file} is as it was" if pack_file.exists() else NO_PACK
