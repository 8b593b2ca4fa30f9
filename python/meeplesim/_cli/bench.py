"""``meeplesim bench``."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import meeplesim as ms
from meeplesim._base.outputs import file_types
from meeplesim._base.text import NO_VALUE, counted, listed
from meeplesim._cli import options, output, progress

if TYPE_CHECKING:
    from meeplesim._tools.bench.rows import BatchSteps, Comparison, Row


def bench(
    game: options.GameArgument = None,
    players: Annotated[
        int | None, options.number("--players", "Only this number of players.")
    ] = None,
    games: options.Games = 100_000,
    rounds: Annotated[int, options.number("--rounds", "Interleaved rounds for each median.")] = 5,
    seed: Annotated[int, options.number("--seed", "Seed.")] = 1,
    threads: options.Threads = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    compare: Annotated[Path | None, options.file("The JSON of an earlier run.")] = None,
    out: options.JsonFile = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Time games and batches, for every game and number of players unless one is named."""
    if game is None and pack is None and not changes:
        setups = _setups_of_all_games(players)
    else:
        setups = _setups_of(options.load_game(game, players, pack, changes), players)
    if compare is not None:
        output.FILES_READ.append(compare)
    json_file = None if out is None else output.destination(out, file_types.JSON, force)
    with progress.stages() as advance:
        report = ms.bench(
            setups,
            games=games,
            rounds=rounds,
            seed=seed,
            threads=threads,
            compare=compare,
            progress=partial(advance, "Timing"),
        )
    output.show(report, _print_report, as_json=as_json, json_file=json_file)


def _setups_of_all_games(players: int | None) -> list[ms.Game]:
    from meeplesim._tools.bench import every_setup

    setups = [each for each in every_setup() if players is None or each.players == players]
    if not setups:
        raise ms.InputError(f"no game is for {players} players")
    return setups


def _setups_of(game: ms.Game, players: int | None) -> list[ms.Game]:
    """One game with its pack, for the given number of players or else for each."""
    counts = game._engine.player_counts if players is None else [players]
    return [ms.load(game.id, count, pack=game.pack) for count in counts]


def _print_report(report: output.Report) -> None:
    rows: list[Row] = report["rows"]
    machine = f"{report['cpu']}, {report['cores']} cores, {report['cpu_path']} path"
    print(f"meeplesim {report['version']} on {machine}")
    print(
        f"Random play on one core: medians of {counted(report['rounds'], 'round')} "
        f"of {counted(report['games'], 'game')}, seed {report['seed']}"
    )
    print()
    _print_lines([_cells(row) for row in rows])
    print("With greedy in every seat")
    _print_lines([_skilled_cells(row) for row in rows])
    print("Batches")
    _print_lines([_batch_cells(row, batch) for row in rows for batch in row["batches"]])
    earlier_cpus = {earlier["cpu"] for row in rows if (earlier := row.get("earlier"))}
    for cpu in earlier_cpus - {report["cpu"]}:
        print(f"The earlier run was on another CPU: {cpu!r}")
    for row in rows:
        if differences := (earlier := row.get("earlier")) and earlier["differences"]:
            print(f"{_name(row)}: the earlier run differs in {listed(differences)}.")
    # A game has a row for each number of players, but its notice is printed once.
    notices = {row["game"]: row["pack"]["notice"] for row in rows}
    for game, notice in notices.items():
        if notice:
            print(f"{game}: {notice}")
    output.print_notes(report)


def _print_lines(lines: list[dict[str, str]]) -> None:
    output.print_table(list(lines[0].keys()), [list(line.values()) for line in lines])
    print()


def _name(row: Row) -> str:
    return f"{row['game']} {row['players']}p"


def _skilled_cells(row: Row) -> dict[str, str]:
    greedy = row["greedy"]
    cells = {"Game": _name(row), "Games/s": f"{greedy['games_per_second']:,.0f}"}
    if greedy["hearts_a_game"]:
        cells["Hearts playouts a game"] = f"{greedy['hearts_a_game']:.1f}"
    return cells | {"Checksum": greedy["checksum"]}


def _batch_cells(row: Row, batch: BatchSteps) -> dict[str, str]:
    cells = {
        "Game": _name(row),
        "With": f"masks and {batch['observations']}" if batch["observations"] else "masks",
        "Steps/s": f"{batch['steps_per_second']:,.0f}",
    }
    if batch["python_loops"]:
        cells["x OpenSpiel's Python loop"] = f"{batch['python_loops']:.1f}"
    return cells


def _cells(row: Row) -> dict[str, str]:
    """One line of the table, by the headings of its columns."""
    cells = {
        "Game": _name(row),
        "Games/s": f"{row['games_per_second']:,.0f}",
        "Spread": f"{row['spread']:.0%}",
        "Decisions": f"{row['decisions_per_game']:.1f}",
        "ns each": f"{row['ns_per_decision']:.1f}",
    }
    for threads, ratio in row["scaling"].items():
        if threads != "1":
            cells[f"{threads} threads"] = _times(ratio)
    if row["hearts"]:
        cells["x OpenSpiel hearts"] = f"{row['hearts']:.2f}"
    cells["Checksum"] = row["checksum"]
    if "earlier" in row:
        cells |= _comparison_cells(row["earlier"])
    return cells


def _comparison_cells(earlier: Comparison | None) -> dict[str, str]:
    headings = ["Speed vs earlier", "In hearts", "Same games"]
    if earlier is None:
        return dict.fromkeys(headings, NO_VALUE)
    same_games = {True: "yes", False: "NO", None: NO_VALUE}[earlier["same_games"]]
    cells = [_times(earlier["speed_ratio"]), _times(earlier["hearts_ratio"]), same_games]
    return dict(zip(headings, cells, strict=True))


def _times(ratio: float | None) -> str:
    return f"x{ratio:.2f}" if ratio else NO_VALUE
