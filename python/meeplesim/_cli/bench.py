"""``meeplesim bench``."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated, Any

import typer

import meeplesim as ms
from meeplesim._api.shells import rules_of
from meeplesim._base.files import write_text
from meeplesim._base.text import counted
from meeplesim._cli import options, output
from meeplesim._tools.bench import every_setup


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
    compare: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The JSON of an earlier run.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the JSON here.")] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Time random games, for every game and number of players unless one is named."""
    if game is None and pack is None and not changes:
        setups = [each for each in every_setup() if players in (None, each.players)]
        if not setups:
            raise ms.InputError(f"no game is for {players} players")
    else:
        first = options.load_game(game, players, pack, changes)
        counts = rules_of(first).engine.player_counts if players is None else [players]
        setups = [ms.load(first.id, count, pack=first.pack) for count in counts]
    options.check_out(out, force)
    with output.progress_bar(1, "Timing") as advance:
        report = ms.bench(
            setups,
            games=games,
            rounds=rounds,
            seed=seed,
            threads=threads,
            compare=compare,
            progress=advance,
        )
    (output.print_json if as_json else _print_report)(report)
    if out is not None:
        write_text(out, json.dumps(report, indent=2) + "\n")


def _cells(row: dict[str, Any]) -> dict[str, str]:
    cells = {
        "Game": f"{row['game']} {row['players']}p",
        "Games/s": f"{row['games_per_second']:,.0f}",
        "Spread": f"{row['spread']:.0%}",
        "Decisions": f"{row['decisions_per_game']:.1f}",
        "ns each": f"{row['ns_per_decision']:.1f}",
        **{f"{n} threads": f"x{ratio:.2f}" for n, ratio in row["scaling"].items() if n != "1"},
    }
    if row["hearts"]:
        cells["Hearts"] = f"{row['hearts']:.2f}"
    cells["Checksum"] = row["checksum"]
    if "earlier" in row:
        earlier = row["earlier"] or {}
        for title, key in (("Speed vs earlier", "speed_ratio"), ("In hearts", "hearts_ratio")):
            cells[title] = f"x{earlier[key]:.2f}" if earlier.get(key) else "-"
        cells["Same games"] = {True: "yes", False: "NO", None: "-"}[earlier.get("same_games")]
    return cells


def _print_report(report: Any) -> None:
    machine = f"{report['cpu']}, {report['cores']} cores, {report['cpu_path']} path"
    print(f"meeplesim {report['version']} on {machine}")
    print(
        f"Random play on one core: medians of {counted(report['rounds'], 'round')} "
        f"of {counted(report['games'], 'game')}, seed {report['seed']}\n"
    )
    rows = [_cells(row) for row in report["rows"]]
    output.print_table(list(rows[0]), [list(row.values()) for row in rows])
    print()
    cpus = {row["earlier"]["cpu"] for row in report["rows"] if row.get("earlier")}
    for cpu in cpus - {report["cpu"]}:
        print(f"The earlier run was on another CPU: {cpu!r}")
    for game, notice in {row["game"]: row["pack"]["notice"] for row in report["rows"]}.items():
        if notice:
            print(f"{game}: {notice}")
    print(*report["notes"], sep="\n")
