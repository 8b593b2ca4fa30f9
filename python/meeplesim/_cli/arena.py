"""``meeplesim arena``."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

import meeplesim as ms
from meeplesim._base.outputs import file_types
from meeplesim._base.text import counted, ordinal, plain
from meeplesim._cli import options, output
from meeplesim._cli.agents import read_agents
from meeplesim._cli.work import working
from meeplesim._sim.agents import DEFAULT_TIMEOUT

if TYPE_CHECKING:
    from meeplesim._tools.arena.report import AgentRow

MAX_FORFEITS_LISTED = 3


def arena(
    agents: Annotated[
        str,
        typer.Option("--agents", metavar="A,B", help=f"Two agents or more. {options.OWN_AGENTS}"),
    ],
    game: options.GameArgument = None,
    players: options.Players = None,
    games: options.Games = 1000,
    sprt: Annotated[
        bool, typer.Option("--sprt", help="Stop once one of two agents is shown to be stronger.")
    ] = False,
    bounds: Annotated[
        str | None,
        typer.Option(
            "--sprt-bounds",
            metavar="LOW,HIGH",
            help="Test the first agent's lead, in percentage points; -4,0 asks: is it no worse?",
        ),
    ] = None,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    seed: options.Seed = None,
    threads: options.Threads = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    out: options.JsonFile = None,
    run: options.RunFolder = None,
    scheduler: options.SchedulerAddress = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Play agents against each other on the same deals, in every order of seats."""
    loaded = options.load_game(game, players, pack, changes)
    json_file = None if out is None else output.destination(out, file_types.JSON, force)
    with working(seed, run, scheduler) as work:
        report = ms.arena(
            loaded,
            read_agents(agents, timeout),
            games,
            seed=work.seed,
            sprt=sprt if bounds is None else _read_bounds(bounds),
            threads=threads,
            run=run,
            executor=work.executor,
            progress=work.one_stage("Playing", games),
        )
    output.show(report, _print_report, as_json=as_json, json_file=json_file)


def _read_bounds(text: str) -> tuple[float, float]:
    try:
        low, high = (float(each.strip().removesuffix("%")) for each in text.split(","))
    except ValueError:
        low = high = 0
    if not -100 < low < high < 100:
        raise ms.InputError(
            "--sprt-bounds takes two leads in percentage points, the lower first, "
            f"such as -4,0, not {text!r}"
        )
    return low / 100, high / 100


def _print_report(report: output.Report) -> None:
    from meeplesim._tools.arena.report import ArenaReport

    shown = ArenaReport(report)
    output.print_heading(report, shown.played())
    output.print_table(*shown.table())
    print()
    for agent, row in enumerate(report["rows"]):
        _print_thinking(row)
        _print_forfeits(report, agent)
    if report["sprt"] is not None:
        _print_verdict(report)
    print(f"{report['seconds']:.1f} s; meeplesim {report['version']}")
    output.print_notes(report)


def _print_thinking(row: AgentRow) -> None:
    if thinking := row["thinking"]:
        mean, longest = (
            f"{1000 * seconds:,.1f} ms" for seconds in (thinking["mean"], thinking["longest"])
        )
        decisions = counted(thinking["decisions"], "decision")
        print(f"{row['agent']} took {mean} on average over {decisions}, and at most {longest}.")


def _print_forfeits(report: output.Report, agent: int) -> None:
    forfeits = [each for each in report["forfeits"] if each["agent"] == agent]
    if not forfeits:
        return
    heading = f"{report['agents'][agent]} forfeited {counted(len(forfeits), 'game')}"
    print(f"{heading}, such as:" if len(forfeits) > MAX_FORFEITS_LISTED else f"{heading}:")
    for each in forfeits[:MAX_FORFEITS_LISTED]:
        # The cause may quote what the bot wrote.
        print(f"  deal {each['deal']}, {ordinal(each['seat'])} seat: {plain(each['cause'])}")


def _print_verdict(report: output.Report) -> None:
    test = report["sprt"]
    low, high = (100 * bound for bound in test["bounds"])
    first = report["agents"][0]
    unit = "points of deals won on score" if report["players"] == 1 else "points of win share"
    if test["passed"] is None:
        print("SPRT: undecided; allow more --games.")
    elif low == -high:
        name = report["agents"][test["stronger"]]
        print(f"SPRT: {name} is stronger, or behind by under {high:g} {unit}.")
    elif test["passed"]:
        meaning = ", so it is no worse by more than that" if low < 0 else ", so it is stronger"
        print(f"SPRT: passed. The lead of {first} is above {low:g} {unit}{meaning}.")
    else:
        print(f"SPRT: failed. The lead of {first} is below {high:g} {unit}.")
