"""What every question does around its own work: it opens an experiment, and runs in it."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar, Unpack

from meeplesim._base.checks import check_progress, short_repr
from meeplesim._base.files import as_path
from meeplesim._base.forks import check_polars_works
from meeplesim._core import InputError
from meeplesim._runs.manifest import seed_for
from meeplesim._runs.scheduler import Scheduler
from meeplesim._sim.agents import Agents, by_seat
from meeplesim._sim.game import Game
from meeplesim.studies._finding import Finding, Study, Tuning, finding_of
from meeplesim.studies._measure.adaptation import TrainingPlan, plan_training, prepared
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.tallies import Tally, tallied
from meeplesim.studies._options import (
    DEFAULTS,
    NOT_REPEATED,
    Options,
    check_games,
    check_switch,
    check_tolerance,
)
from meeplesim.studies._present.answer import Answer

Function = TypeVar("Function", bound=Callable[..., object])
Found = TypeVar("Found", Finding, Tuning, Study)
Measured = TypeVar("Measured")

# These judge the seats and the components. Another question's tolerance means something else.
SHARE_A_TOLERANCE = ("study", "seats", "strength")


def takes_options(question: Function) -> Function:
    """Let ``help()`` show the keywords of ``Options`` in place of a question's ``**options``."""
    signature = inspect.signature(question)
    *own, starred = signature.parameters.values()
    shared = [
        inspect.Parameter(name, starred.KEYWORD_ONLY, default=default)
        for name, default in DEFAULTS.items()
    ]
    question.__signature__ = signature.replace(parameters=own + shared)  # type: ignore[attr-defined]
    return question


def experiment_for(
    question: Callable[..., object], arguments: Mapping[str, Any], *, by_place: Sequence[str] = ()
) -> Experiment:
    """The experiment for one call of a question, whose ``locals()`` are the ``arguments``.

    So no argument can be missing from the call that repeats it. That call gives its games by their
    place, and also the arguments that ``by_place`` names.
    """
    name = question.__name__
    options = arguments["options"]
    for keyword in options:
        if keyword not in DEFAULTS:
            raise TypeError(f"{name}() got an unexpected keyword argument {keyword!r}")
    game, agents, seed = arguments["game"], arguments["agents"], arguments["seed"]
    experiment = open_experiment(game, agents, seed, **options)
    words = [
        *_own_arguments(question, arguments, by_place),
        *_shared_arguments(options),
        f"agents={experiment.agent.name!r}",
        f"seed={experiment.seed}",
    ]
    command = f"studies.{name}({', '.join(words)})"
    if name in SHARE_A_TOLERANCE:
        tolerance = check_tolerance(arguments["tolerance"])
        if tolerance != inspect.signature(question).parameters["tolerance"].default:
            experiment = replace(experiment, tolerance=tolerance)
    return replace(experiment, name=name, command=command, inputs=tuple(_inputs(arguments)))


def _games_in(argument: object) -> list[Game]:
    items = argument if isinstance(argument, list | tuple) else [argument]
    return [item for item in items if isinstance(item, Game)]


def _inputs(arguments: Mapping[str, Any]) -> Iterator[Path]:
    for name, value in arguments.items():
        if games := _games_in(value):
            yield from (file for game in games for file in game.pack._files)
        elif name in ("log", "playtests") and value is not None:
            yield as_path(value).absolute()


def _own_arguments(
    question: Callable[..., object], arguments: Mapping[str, Any], by_place: Sequence[str]
) -> Iterator[str]:
    for name, parameter in inspect.signature(question).parameters.items():
        if name in ("agents", "seed", *DEFAULTS):
            continue
        value = arguments[name]
        if isinstance(value, os.PathLike):
            value = str(value)
        is_left_off = parameter.default in (False, ()) and not value
        if _games_in(value):
            yield name
        elif name in by_place:
            yield repr(value)
        elif value is not None and not is_left_off:
            yield f"{name}={value!r}"


def _shared_arguments(options: Mapping[str, object]) -> Iterator[str]:
    for name, default in DEFAULTS.items():
        if name not in NOT_REPEATED and options.get(name, default) != default:
            yield f"{name}={options[name]!r}"


def open_experiment(
    game: Game, agents: Agents, seed: int | None, **given: Unpack[Options]
) -> Experiment:
    """Check the arguments that all questions take."""
    if not isinstance(game, Game):
        raise InputError(f"a study needs a game from load(), not {short_repr(game)}")
    check_polars_works()
    seated = by_seat(agents, game.players)
    if not all(agent._plays_like(seated[0]) for agent in seated):
        raise InputError(
            "a study has one agent in every seat, or it would blame the game for the gap "
            "between them; an arena compares agents"
        )
    options = DEFAULTS | given
    check_progress(options["progress"])
    check_switch(options["adapt"], "adapt")
    # A study adapts its agent to each pack that it meets, and not only to this one.
    options["adapt"] |= seated[0]._adapts
    return Experiment(
        game=game,
        agents=tuple(agent._without_adapting() for agent in seated),
        seed=seed_for(options["run"], seed),
        options=options,
        scheduler=Scheduler(options["threads"], options["executor"]),
    )


def run_question(
    experiment: Experiment,
    games: int,
    ask: Callable[[Experiment, int], Found],
    plan: TrainingPlan | None = None,
    **settings: object,
) -> Found:
    """Open the run folder if there is one, train the agents, ask, and store the answer there.

    Without a ``plan``, the agents adapt if they need to. A run is resumed only with the same
    ``settings``.
    """
    games = check_games(games)
    if plan is None:
        plan = plan_training([experiment], games)
    settings = {"command": experiment.name, "seed": experiment.seed, **plan.settings(), **settings}
    scheduler = experiment.scheduler
    run = experiment.options["run"]
    with scheduler.storing_in(run, experiment.game, experiment.agents, games, **settings):
        found = ask(prepared(experiment, plan), games)
        scheduler.store_summary(found.summary)
    return found


def run_tally(
    experiment: Experiment,
    games: int,
    tally: Callable[[Experiment], Tally[Measured]],
    present: Callable[[Measured], Answer],
) -> Finding:
    """As ``run_question``, for a question that only looks at ordinary games."""

    def ask(experiment: Experiment, games: int) -> Finding:
        measured = tallied(experiment, experiment.name.capitalize(), games, tally(experiment))
        return finding_of(experiment, present(measured))

    return run_question(experiment, games, ask)
