"""A very fast, exact simulator of Euro board games.

Start with ``load()``. The names in ``__all__`` are the public interface; modules whose names
begin with an underscore are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from meeplesim._base.libraries import naming_missing_libraries
from meeplesim._core import VERSION as _VERSION
from meeplesim._core import Error, IllegalActionError, InputError, PackError
from meeplesim._model.pack import Pack
from meeplesim._model.record import Record
from meeplesim._sim.agents import Agent, agent, policy
from meeplesim._sim.batch import Batch
from meeplesim._sim.decision import Decision
from meeplesim._sim.game import Game, games, load
from meeplesim._sim.replay import replay
from meeplesim._sim.results import Results
from meeplesim._sim.state import State

# These names load their modules on first use, so that a program which only steps states starts
# quickly.
_LAZY = {
    "Question": "_sim.questions",
    "Run": "_runs.run",
    "Table": "_sim.table",
    "Training": "_tools.train",
    "arena": "_tools.arena",
    "bench": "_tools.bench",
    "bot": "_protocol.bots",
    "open_run": "_runs.run",
    "play": "_tools.play",
    "rate": "_tools.rating",
    "serve": "_protocol.server",
    "train": "_tools.train",
}

if TYPE_CHECKING:
    from meeplesim._protocol.bots import bot
    from meeplesim._protocol.server import serve
    from meeplesim._runs.run import Run, open_run
    from meeplesim._sim.questions import Question
    from meeplesim._sim.table import Table
    from meeplesim._tools.arena import arena
    from meeplesim._tools.bench import bench
    from meeplesim._tools.play import play
    from meeplesim._tools.rating import rate
    from meeplesim._tools.train import Training, train
else:

    @naming_missing_libraries()
    def __getattr__(name: str) -> object:
        if name == "studies":
            return import_module(f"{__name__}.studies")
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__", "studies"]


__version__ = _VERSION

__all__ = [
    "Agent",
    "Batch",
    "Decision",
    "Error",
    "Game",
    "IllegalActionError",
    "InputError",
    "Pack",
    "PackError",
    "Question",
    "Record",
    "Results",
    "Run",
    "State",
    "Table",
    "Training",
    "agent",
    "arena",
    "bench",
    "bot",
    "games",
    "load",
    "open_run",
    "play",
    "policy",
    "rate",
    "replay",
    "serve",
    "train",
]
