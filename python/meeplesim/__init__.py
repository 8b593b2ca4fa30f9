"""A very fast, exact simulator of Euro board games.

Start with :func:`load`. The names in ``__all__`` are the public interface; modules whose names
begin with an underscore are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from meeplesim._agents import Agent, Decision, agent
from meeplesim._batch import Batch
from meeplesim._core import VERSION as _VERSION
from meeplesim._core import Error, IllegalActionError, InputError, PackError
from meeplesim._game import Game, games, load
from meeplesim._pack import Pack
from meeplesim._record import Record
from meeplesim._replay import replay
from meeplesim._results import Results
from meeplesim._state import State

# These load on first use, so that a program which only steps states starts quickly.
_LAZY = {
    "Question": "_table",
    "Run": "_runs.run",
    "Table": "_table",
    "Training": "_train",
    "arena": "_arena",
    "bench": "_bench",
    "bot": "_protocol.bots",
    "open_run": "_runs.run",
    "play": "_play",
    "serve": "_protocol.server",
    "train": "_train",
}

if TYPE_CHECKING:
    from meeplesim._arena import arena
    from meeplesim._bench import bench
    from meeplesim._play import play
    from meeplesim._protocol.bots import bot
    from meeplesim._protocol.server import serve
    from meeplesim._runs.run import Run, open_run
    from meeplesim._table import Question, Table
    from meeplesim._train import Training, train
else:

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
    "replay",
    "serve",
    "train",
]
