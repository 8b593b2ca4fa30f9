"""A game in progress."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, SupportsIndex

from meeplesim import _core
from meeplesim._checks import seed_or_new, whole
from meeplesim._record import Record

if TYPE_CHECKING:
    from meeplesim._agents import AgentLike, Agents
    from meeplesim._game import Game
    from meeplesim._results import Results
    from meeplesim._runner import Progress

HINTER = "search:2000"


class State(_core.State):
    """A position and the steps that led to it. Get one from ``game.new_state()``.

    Views, observations, pictures, sampled worlds and analysis use only what one player knows.
    ``scores``, ``points``, ``to_dict``, ``key``, ``record`` and copies see everything.
    """

    __slots__ = ("_game",)

    def __init__(self, source: _core.State, game: Game) -> None:
        self._game = game

    @property
    def game(self) -> Game:
        """The game that this is a state of."""
        return self._game

    @property
    def seed(self) -> int | None:
        """The seed that dealt this game; None if it began from a position."""
        seed: int | None = json.loads(self._start()).get("seed")
        return seed

    def clone(self) -> State:
        """An independent copy, with the same history and the same hidden things."""
        return State(self, self._game)

    def view(self, player: SupportsIndex) -> dict[str, Any]:
        """What a player knows, ready for JSON: the position with None for what they cannot see."""
        view: dict[str, Any] = json.loads(self._view(player))
        return view

    def to_dict(self) -> dict[str, Any]:
        """The whole position, ready for JSON. ``game.state_from_dict()`` takes it back."""
        position: dict[str, Any] = json.loads(self._position())
        return position

    def points(self) -> dict[str, list[int]]:
        """The points held now, by source and seat. They sum to ``scores()``."""
        by_source = zip(*self._points(), strict=True)
        return dict(zip(self._game.point_sources, map(list, by_source), strict=False))

    def sample_world(self, player: SupportsIndex, seed: int | None = None) -> State:
        """A random state that the player cannot tell from this one. It has no history."""
        return State(self._sample_world(player, seed_or_new(seed)), self._game)

    def simulate(
        self,
        games: int = 10_000,
        agents: Agents = "random",
        seed: int | None = None,
        *,
        player: int | None = None,
        threads: int | None = None,
        first_deal: int = 0,
        progress: Progress | None = None,
    ) -> Results:
        """Play on from here, each game in a world sampled for ``player``.

        ``player`` defaults to the one who decides now. The rest is as in ``game.simulate()``.
        """
        view = self.view((self.current_player or 0) if player is None else player)
        return self._game._simulate_from(view, games, agents, seed, threads, first_deal, progress)

    def legal_steps(self) -> list[dict[str, Any]]:
        """Each legal step with its ``action`` id, ``name``, ``verb`` and further fields."""
        names, fields = self._game._action_names, json.loads(self._describe())
        rows = zip(self.legal_actions(), fields, strict=True)
        return [{"action": action, "name": names[action], **more} for action, more in rows]

    def analyse(
        self,
        games: int = 0,
        agent: AgentLike = "greedy",
        seed: int | None = None,
        *,
        threads: int | None = None,
    ) -> list[dict[str, Any]]:
        """The legal steps, the best first, each with the mover's expected final ``score`` and its
        ``lead`` over the opponents' mean, as the evaluators see them.

        With ``games``, each is also played out that often by ``agent`` in the same sampled worlds,
        and ranked by its ``win_chance``: a mean, with a low and a high end.
        """
        from meeplesim._analysis import analyse

        return analyse(self, games, agent, seed, threads)

    def hint(self, agent: AgentLike = HINTER, seed: int | None = None) -> list[str]:
        """The names of the agent's steps, to the end of the turn or until something turns up."""
        from meeplesim._analysis import hint

        return hint(self, agent, seed)

    def text(self, player: SupportsIndex | None = None) -> str:
        """What a player knows, for a terminal: by default the one to move, as in ``str(state)``."""
        from meeplesim._render import state_text

        return state_text(self, player)

    def svg(self, player: SupportsIndex | None = None) -> str:
        """What a player knows, drawn. A notebook shows this for the one to move."""
        from meeplesim._render import state_canvas

        return state_canvas(self, player).svg()

    def replay_text(self, player: int | None = None) -> str:
        """The steps so far and the last position, as one player saw them or else with all steps."""
        from meeplesim._render import replay

        return replay.text(self, player)

    def replay_page(self, player: int | None = None) -> str:
        """One HTML page to step through the game, as one player saw it or else the movers."""
        from meeplesim._render import replay

        return replay.page(self, player)

    def _at_its_start(self) -> State:
        return begin(self._game, json.loads(self._start()))

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        return self.svg()

    def perft(self, depth: int) -> int:
        """The number of sequences of exactly ``depth`` steps from here. It sees everything."""
        return self._perft(whole(depth, "depth", 0, 64))

    def record(self) -> Record:
        """The game so far, in a form that stands alone."""
        game = self._game
        return Record(
            game=game.id,
            rules_revision=game._engine.rules_revision,
            players=game.players,
            start=json.loads(self._start()),
            steps=[game.action_name(action) for action in self.history],
            scores=self.scores(),
            pack=game.pack._text,
            notice=game.pack.notice,
        )

    def __copy__(self) -> State:
        return self.clone()

    def __deepcopy__(self, memo: object) -> State:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._game, json.loads(self._start()), self.history)

    def __repr__(self) -> str:
        status = "over" if self.is_terminal else f"seat {self.current_player} to move"
        return f"<State of {self._game.id} after {len(self.history)} steps, {status}>"


def begin(game: Game, start: dict[str, Any]) -> State:
    """The state at a record's ``start``."""
    if "position" in start:
        return game.state_from_dict(start["position"])
    return game.new_state(start["seed"], start["deal"])


def _restore(game: Game, start: dict[str, Any], history: list[int]) -> State:
    state = begin(game, start)
    for action in history:
        state.apply(action)
    return state
