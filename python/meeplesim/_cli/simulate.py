"""``meeplesim simulate``."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import meeplesim as ms
from meeplesim._base.outputs import file_types
from meeplesim._base.text import counted, ordinal
from meeplesim._cli import options, output
from meeplesim._cli.agents import read_agents
from meeplesim._cli.work import working
from meeplesim._sim.agents import DEFAULT_TIMEOUT

# These are the defaults of --games. An agent that thinks is far slower than random play.
RANDOM_GAMES = 1_000_000
THINKING_GAMES = 1000
# A smaller share would be rounded to 0.0%.
SMALLEST_PRINTED_SHARE = 0.0005


def simulate(
    game: options.GameArgument = None,
    players: options.Players = None,
    games: Annotated[
        int | None, options.number("--games", "1e6 unless given; 1,000 if an agent thinks.")
    ] = None,
    agents: options.AgentList = "random",
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    seed: options.Seed = None,
    first_deal: options.FirstDeal = 0,
    threads: options.Threads = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    out: Annotated[
        Path | None,
        options.file("Save a row for each game and seat: .parquet or .csv."),
    ] = None,
    keep_games: Annotated[
        bool | None,
        typer.Option(
            "--keep-games/--no-keep-games",
            help="With --run: store each game's steps. The default, unless all play at random.",
        ),
    ] = None,
    run: options.RunFolder = None,
    scheduler: options.SchedulerAddress = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Play many games, and sum up their scores and wins."""
    loaded = options.load_game(game, players, pack, changes)
    if keep_games and run is None:
        raise ms.InputError("--keep-games stores the steps in a run folder; add --run DIR")
    if out is not None and run is not None:
        raise ms.InputError("give --out or --run: a run folder holds its games as Parquet already")
    results_file = None if out is None else output.destination(out, file_types.RESULTS, force)
    seated = read_agents(agents, timeout)
    if games is None:
        all_are_random = all(each._kind == "random" for each in seated)
        games = RANDOM_GAMES if all_are_random else THINKING_GAMES
    with working(seed, run, scheduler) as work:
        results = loaded.simulate(
            games,
            seated,
            work.seed,
            threads=threads,
            first_deal=first_deal,
            keep_games=keep_games,
            run=run,
            executor=work.executor,
            progress=work.one_stage("Playing", games),
        )
    print_summary = partial(output.show, results.summary(), _print_summary, as_json=as_json)
    if results_file is None:
        print_summary()
        return
    assert isinstance(results, ms.Results), "--out and --run exclude each other"
    output.save_and_print(partial(results_file.save, results.save), print_summary)
    output.tell(f"Saved {results_file.path}")


def _print_summary(summary: output.Report) -> None:
    from meeplesim._sim.sums import seats_table

    played = f"{counted(summary['games'], 'game')}, seed {summary['seed']}"
    if summary["first_deal"]:
        played += f", from deal {summary['first_deal']}"
    output.print_heading(summary, played)
    output.print_table(*seats_table(summary), left=2)
    print()
    _print_histogram(summary["histogram"])
    print()
    _print_points(summary["seats"])
    print()
    print(
        f"{summary['games_per_second']:,.0f} games a second ({summary['seconds']:.2f} s), "
        f"{summary['mean_steps']:.1f} decisions a game"
    )
    print(f"meeplesim {summary['version']}, checksum {summary['checksum']}")
    output.print_notes(summary)


def _print_histogram(bins: list[dict[str, int]]) -> None:
    counts = [each["count"] for each in bins]
    rows = []
    for each, count in zip(bins, counts, strict=True):
        scores = str(each["low"])
        if each["high"] != each["low"]:
            scores += f" to {each['high']}"
        share = count / sum(counts)
        percent = "<0.1%" if 0 < share < SMALLEST_PRINTED_SHARE else f"{share:.1%}"
        rows.append([scores, _as_share_cell(percent), output.bar(count / max(counts))])
    output.print_table(["Score", _as_share_cell("Share"), ""], rows, left=3)


def _as_share_cell(text: str) -> str:
    """The shares are aligned right, though the columns on both sides of them are aligned left."""
    return text.rjust(len("100.0%"))


def _print_points(seats: list[dict[str, Any]]) -> None:
    """Print a row for each point source, and a column for each seat."""
    header = ["Mean points", *(ordinal(seat["seat"]) for seat in seats)]
    rows = []
    for point_source in seats[0]["points"]:
        means = [f"{seat['points'][point_source]:.2f}" for seat in seats]
        rows.append([point_source, *means])
    output.print_table(header, rows)
