"""A very fast, exact simulator of Euro board games.

Start with :func:`load`. The names in ``__all__`` are the public interface; modules whose names
begin with an underscore are private.
"""

from meeplesim._agents import Agent, Decision, agent
from meeplesim._arena import arena
from meeplesim._bench import bench
from meeplesim._core import VERSION, Error, IllegalActionError, InputError, PackError
from meeplesim._game import Game, games, load
from meeplesim._pack import Pack
from meeplesim._record import Record
from meeplesim._replay import replay
from meeplesim._results import Results
from meeplesim._state import State
from meeplesim._train import Training, train

__version__ = VERSION
del VERSION

__all__ = [
    "Agent",
    "Decision",
    "Error",
    "Game",
    "IllegalActionError",
    "InputError",
    "Pack",
    "PackError",
    "Record",
    "Results",
    "State",
    "Training",
    "agent",
    "arena",
    "bench",
    "games",
    "load",
    "replay",
    "train",
]
