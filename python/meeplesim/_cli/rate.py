"""``meeplesim rate``."""

from __future__ import annotations

from typing import Annotated

import typer

import meeplesim as ms
from meeplesim._base.outputs import file_types
from meeplesim._base.text import plain
from meeplesim._cli import options, output, progress
from meeplesim._cli.agents import read_agents
from meeplesim._sim.agents import DEFAULT_TIMEOUT


def rate(
    agents: Annotated[
        str, typer.Option("--agents", metavar="A", help=f"The agent to rate. {options.OWN_AGENTS}")
    ],
    game: options.GameArgument = None,
    players: options.Players = None,
    games: options.Games = 4000,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    seed: Annotated[int, options.number("--seed", "Seed; publish the rating of seed 1.")] = 1,
    threads: options.Threads = None,
    out: options.JsonFile = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Rate an agent on a fixed benchmark: a ladder of opponents, and some endings to solve."""
    loaded = options.load_game(game, players, None, None)
    json_file = None if out is None else output.destination(out, file_types.JSON, force)
    agent, *others = read_agents(agents, timeout)
    if others:
        raise ms.InputError("rate one agent at a time; an arena plays several against each other")
    with progress.stages() as show:

        def playing(done: int) -> None:
            show("Playing", done / games)

        report = ms.rate(loaded, agent, seed, games=games, threads=threads, progress=playing)
    output.show(report, _print_report, as_json=as_json, json_file=json_file)


def _print_report(report: output.Report) -> None:
    from meeplesim._tools.rating.report import RatingReport

    shown = RatingReport(report)
    output.print_heading(report, shown.played())
    output.print_table(*shown.table())
    print()
    for sentence in (shown.headline(), *shown.sentences()):
        print(plain(sentence))
    print(f"{report['seconds']:.1f} s; meeplesim {report['version']}")
    output.print_notes(report)
