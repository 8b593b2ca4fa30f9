"""``meeplesim arena``."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated, Any

import typer

import meeplesim as ms
from meeplesim._base.files import write_text
from meeplesim._base.text import counted, ordinal, pack_line, plain
from meeplesim._cli import cluster, options, output


def arena(
    agents: Annotated[
        str,
        typer.Option(
            "--agents", metavar="A,B", help="Two agents or more; bot:COMMAND is a program."
        ),
    ],
    game: options.GameArgument = None,
    players: options.Players = None,
    games: options.Games = 1000,
    sprt: Annotated[
        bool, typer.Option("--sprt", help="Stop once one of two agents is shown to be stronger.")
    ] = False,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="For each decision of a bot.")
    ] = 10,
    seed: options.Seed = None,
    threads: options.Threads = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the JSON here.")] = None,
    run: options.RunFolder = None,
    scheduler: options.Scheduler = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Play agents against each other on the same deals, in every order of seats."""
    loaded = options.load_game(game, players, pack, changes)
    options.check_out(out, force)
    with output.progress_bar(games, "Playing") as advance, cluster.executor(scheduler) as executor:
        report = ms.arena(
            loaded,
            [_agent(spec.strip(), timeout) for spec in agents.split(",")],
            games,
            seed=seed,
            sprt=sprt,
            threads=threads,
            run=run,
            executor=executor,
            progress=advance,
        )
    (output.print_json if as_json else _print_report)(report)
    if out is not None:
        write_text(out, json.dumps(report, indent=2) + "\n")


def _agent(spec: str, timeout: float) -> ms.Agent:
    if spec.lower().startswith("bot:"):
        return ms.bot(spec[4:], timeout)
    try:
        return ms.agent(spec)
    except ms.InputError as cause:
        raise ms.InputError(f"{cause}. A program is bot:COMMAND") from None


def _print_report(report: Any) -> None:
    print(
        f"{report['game']}, {counted(report['players'], 'player')}: {report['games']:,} "
        f"games on {report['deals']:,} deals, seed {report['seed']}"
    )
    print(pack_line(report["pack"]), end="\n\n")
    columns = [
        ("Win share", "win_share", ".1%"),
        ("Mean score", "score", ".2f"),
        ("Rating", "rating", ".0f"),
    ]
    output.print_table(
        ["Agent", *(cell for title, _, _ in columns for cell in (title, "95% interval"))],
        [
            [
                row["agent"],
                *(
                    cell
                    for _, key, style in columns
                    for cell in (
                        "-" if row[key]["mean"] is None else f"{row[key]['mean']:{style}}",
                        output.interval(row[key], style),
                    )
                ),
            ]
            for row in report["rows"]
        ],
    )
    print()
    for who, name in enumerate(report["agents"]):
        if lost := [each for each in report["forfeits"] if each["agent"] == who]:
            print(f"{name} forfeited {counted(len(lost), 'game')}{', such as' * (len(lost) > 3)}:")
            for each in lost[:3]:
                print(
                    plain(f"  deal {each['deal']}, {ordinal(each['seat'])} seat: {each['cause']}")
                )
    if report["sprt"]:
        stronger = report["sprt"]["stronger"]
        if stronger is None:
            print("SPRT: undecided; allow more --games.")
        else:
            name = report["agents"][stronger]
            print(f"SPRT: {name} is stronger, or behind by under 4 points of win share.")
    print(f"{report['seconds']:.1f} s; meeplesim {report['version']}")
    for note in report["notes"]:
        print(note)
