"""What all commands of ``studies`` share: their flags, how they ask, and how they end."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias, TypeVar

import typer

import meeplesim as ms
from meeplesim._base.outputs import file_types
from meeplesim._base.outputs.destination import Destination, first_free
from meeplesim._base.shell import command_line
from meeplesim._cli import options, output, signals
from meeplesim._cli.agents import read_agents
from meeplesim._cli.work import working
from meeplesim._sim.agents import DEFAULT_TIMEOUT

if TYPE_CHECKING:
    from meeplesim.studies import Finding, Study

Found = TypeVar("Found")
# What a question is about.
Subject: TypeAlias = "ms.Game | list[ms.Game]"

ReportFile = Annotated[
    Path | None,
    typer.Option(
        "--out", metavar="FILE", help="The report, an .html file; or its tables, as .xlsx."
    ),
]
TrainingGames = Annotated[
    int | None,
    options.number(
        "--training",
        "Train each member for so many games on the pack that it plays, instead of adapting it.",
    ),
]
NoAdapt = Annotated[
    bool, typer.Option("--no-adapt", help="Do not adapt the agents to an edited pack first.")
]


@dataclass(frozen=True)
class Shared:
    """The argument and the flags that every study's command has."""

    game: options.GameArgument = None
    players: options.Players = None
    no_adapt: NoAdapt = False
    agents: options.OneAgent = "greedy"
    timeout: options.Timeout = DEFAULT_TIMEOUT
    seed: options.Seed = None
    threads: options.Threads = None
    pack: options.PackFile = None
    changes: options.Changes = None
    run: options.RunFolder = None
    scheduler: options.SchedulerAddress = None
    force: options.Force = False
    as_json: options.Json = False

    def load_game(self) -> ms.Game:
        return options.load_game(self.game, self.players, self.pack, self.changes)

    def ask(self, question: Callable[..., Found], game: Subject, **own: object) -> Found:
        """Call a function of ``studies``. For a flag that is None, its own default holds."""
        given = {name: value for name, value in own.items() if value is not None}
        with working(self.seed, self.run, self.scheduler) as work:
            return question(
                game,
                **given,
                agents=read_agents(self.agents, self.timeout),
                seed=work.seed,
                adapt=not self.no_adapt,
                threads=self.threads,
                run=self.run,
                executor=work.executor,
                progress=work.progress,
            )

    def report(
        self, question: Callable[..., Study | Finding], game: Subject, out: Path | None, **own: Any
    ) -> None:
        """Ask a question, print the answer, and save its report."""
        first = game[0] if isinstance(game, list) else game
        name = Path(f"{question.__name__}-{first.id}-{first.players}p.html")
        out = out or first_free(name, file_types.REPORT)
        page = output.destination(out, file_types.REPORT, self.force)
        has_charts = not file_types.names_a_workbook(page.path)
        with _drawing_meanwhile() if has_charts and self.threads != 1 else nullcontext():
            found = self.ask(question, game, **own)
        self.finish(found, lambda: save_report(found, page))

    def finish(self, found: Study | Finding, save: Callable[[], list[str]]) -> None:
        """Save and print what was found, with the command that repeats it.

        ``save`` gives the lines that say what it has written.
        """
        command = ["meeplesim", *sys.argv[1:]]
        if self.seed is None:
            command += ["--seed", str(found.about["seed"])]
        found.about["command"] = command_line(command)

        def print_found() -> None:
            if self.as_json:
                output.print_json(found.summary())
            else:
                print(found)

        written: list[str] = []
        # Saving takes a moment, and the games may have taken hours.
        with signals.finishing_first():
            output.save_and_print(lambda: written.extend(save()), print_found)
            for line in written:
                output.tell(line)


@contextmanager
def _drawing_meanwhile() -> Iterator[None]:
    """Draw a study's findings while it plays on. What fails here is tried again later."""
    from meeplesim.studies._report import WHEN_FOUND

    drawer = ThreadPoolExecutor(1)
    token = WHEN_FOUND.set(lambda finding: drawer.submit(finding._draw))
    # Otherwise each few games would wait 5 ms for their turn at the interpreter.
    sys.setswitchinterval(0.0005)
    try:
        yield
    finally:
        WHEN_FOUND.reset(token)
        drawer.shutdown(cancel_futures=True)


def with_shared_flags(function: Callable[..., None]) -> Callable[..., None]:
    """Give a command the flags of ``Shared``, and hand them to it as its first parameter.

    Typer reads a command's flags from its signature, and has no way to share a group of them.
    """
    shared = inspect.signature(Shared, eval_str=True).parameters
    game, *others = shared.values()
    _, *own = inspect.signature(function, eval_str=True).parameters.values()

    @functools.wraps(function)
    def command(**flags: Any) -> None:
        values = {name: flags.pop(name) for name in shared}
        function(Shared(**values), **flags)

    by_keyword = [each.replace(kind=each.KEYWORD_ONLY) for each in (game, *own, *others)]
    command.__signature__ = inspect.Signature(by_keyword)  # type: ignore[attr-defined]
    return command


def save_report(found: Study | Finding, report: Destination) -> list[str]:
    folder = report.save(functools.partial(found.save, force=True))
    if file_types.names_a_workbook(report.path):
        return [f"The tables are in {report.path}"]
    return [f"The report is {report.path}, and its tables and games are in {folder}"]
