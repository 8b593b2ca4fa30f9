"""``State``: a game in progress."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, Final, Literal, SupportsIndex, TypeAlias

from meeplesim import _core
from meeplesim._base.checks import check_int, seed_or_new
from meeplesim._base.libraries import naming_missing_libraries
from meeplesim._model.record import Record
from meeplesim._sim.agents import AgentLike, Agents, by_seat
from meeplesim._sim.agents import agent as as_agent
from meeplesim._sim.job import Job, Progress, check_deals
from meeplesim._sim.results import Results

if TYPE_CHECKING:
    from meeplesim._sim.game import Game
    from meeplesim._sim.tensors import Tensors

# It stands for a seat wherever one is only shown something, and sees what lies open to all.
SPECTATOR: Final = "spectator"
Viewer: TypeAlias = SupportsIndex | Literal["spectator"]
# This is the name of a step that only its mover sees.
UNSEEN = "unseen"

DEFAULT_HINTER = "search:2000"
MAX_PERFT_DEPTH = 64


# The methods of a hot loop, such as `apply`, are inherited from the engine and so cost no Python.
# Pictures and analysis are imported on first use, so that such a loop also starts quickly.
class State(_core.State):
    """A position, and the steps that led to it. Get one from ``game.new_state()``.

    A turn is a few small steps. Each step has a name, and an integer id that is called its action.

    A state knows where every hidden thing lies. Views, observations, pictures, sampled worlds and
    analysis use only what one player knows. ``scores``, ``points``, ``to_dict``, ``key``,
    ``record`` and copies include hidden things, so do not show them to a player.

    ``view``, ``points``, ``seen_steps``, ``turns``, ``text`` and ``svg`` also take ``"spectator"``
    as their player, who sees only what lies open to all.

    >>> game = ms.load("cave-vs-cave")
    >>> state = game.new_state(seed=1)
    >>> state.apply("take excavation")
    >>> [game.action_name(action) for action in state.history]
    ['take excavation']
    >>> while not state.is_terminal:
    ...     state.apply(state.legal_actions()[-1])
    >>> sum(state.win_shares())
    1.0
    """

    __slots__ = ("_game",)

    def __init__(self, source: _core.State, game: Game) -> None:
        # The engine's own constructor has copied the source.
        self._game = game

    @property
    def game(self) -> Game:
        """The game that this is a state of."""
        return self._game

    @property
    def seed(self) -> int | None:
        """The seed that dealt this game, or None if it began from a position."""
        seed: int | None = self._start.get("seed")
        return seed

    def clone(self) -> State:
        """An independent copy, with the same history and the same hidden things."""
        return State(self, self._game)

    def legal_steps(self) -> list[dict[str, Any]]:
        """Each legal step, with its ``action`` id, ``name`` and ``verb``, and what it acts on."""
        described = json.loads(_core.describe_steps(self))
        return [
            {"action": action, "name": self._game._action_names[action], **fields}
            for action, fields in zip(self.legal_actions(), described, strict=True)
        ]

    def view(self, player: Viewer) -> dict[str, Any]:
        """What a player knows, ready for JSON: the position, with None for what they cannot see."""
        view: dict[str, Any] = json.loads(_core.view(self, player))
        return view

    def tensors(self, player: SupportsIndex) -> Tensors:
        """What a player knows, as one row of ``batch.tensors()``."""
        return self._game._tensor_layout.shaped(_core.state_tensors(self, player))

    def to_dict(self) -> dict[str, Any]:
        """The whole position, ready for JSON. ``game.state_from_dict()`` takes it back."""
        position: dict[str, Any] = json.loads(_core.position(self))
        return position

    def points(self, player: Viewer | None = None) -> dict[str, list[int]]:
        """For each of ``game.point_sources``, the victory points that each seat holds now.

        They sum to ``scores()``. Given a player, they leave out what that player cannot see, until
        the game is over.
        """
        by_source = _core.points(self)
        if player is not None:
            # This also checks the player, so it comes before the test for the end.
            in_sight = _core.points_in_sight(self, player)
            if not self.is_terminal:
                by_source = [list(points) for points in zip(*in_sight, strict=True)]
        return dict(zip(self._game.point_sources, by_source, strict=True))

    def seen_steps(self, player: Viewer) -> list[dict[str, Any]]:
        """The log of the game so far as a player saw it, ready for JSON.

        Each step has its ``seat``, ``action`` and ``name``, and the ids of the components that it
        ``turned_up`` for the player. A secret step has the action None and the name ``unseen``.

        >>> state = ms.load("cave-vs-cave").new_state(seed=1)
        >>> for step in ("take excavation", "do excavation dig", "dig a2"):
        ...     state.apply(step)
        >>> last = state.seen_steps("spectator")[-1]
        >>> last["seat"], last["name"], len(last["turned_up"])
        (0, 'dig a2', 1)
        """
        steps: list[dict[str, Any]] = json.loads(_core.seen_steps(self, player))
        for step in steps:
            action = step["action"]
            step["name"] = UNSEEN if action is None else self._game._action_names[action]
        return steps

    def record(self) -> Record:
        """The game so far with its whole pack, to save and to ``replay()`` later."""
        return Record(
            **self._game._settings(),
            start=self._start,
            steps=[self._game._action_names[action] for action in self.history],
            scores=self.scores(),
            notice=self._game.pack.notice,
        )

    def sample_world(self, player: SupportsIndex, seed: int | None = None) -> State:
        """A random state that the player cannot tell from this one, for a fair look ahead.

        All that the player cannot see is shuffled. The new state has no history.

        >>> state = ms.load("carpe-diem").new_state(seed=1)
        >>> world = state.sample_world(0, seed=2)
        >>> world.view(0) == state.view(0), world.to_dict() == state.to_dict()
        (True, False)
        """
        return State(_core.sample_world(self, player, seed_or_new(seed)), self._game)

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
        """Play on from here to the end, many times. This state does not change.

        Each game starts in its own world, sampled for ``player``, who is by default the one to
        move. The other arguments are those of ``game.simulate()``.
        """
        job = Job(
            game=self._game,
            agents=by_seat(agents, self._game.players),
            seed=seed_or_new(seed),
            view=self.view(self._mover_or_first if player is None else player),
        )
        return Results(job, job.run(check_deals(games, first_deal), threads, progress))

    def analyse(
        self,
        games: int = 0,
        agent: AgentLike = "greedy",
        seed: int | None = None,
        *,
        threads: int | None = None,
    ) -> list[dict[str, Any]]:
        """Rate each legal step by what the player to move knows, and list the best first.

        Each row is one of ``legal_steps()`` with four more keys:

        - ``score`` is the final score that the trained networks expect for the mover.
        - ``lead`` is that score less the mean of the opponents' scores. Solo, it is None.
        - ``rated_by`` names the agent whose numbers those are. ``search:N`` searches as it does in
          play. Its choice comes first, and each ``lead`` is as far behind as the search found.
          Any other agent is rated by ``greedy``, with its own networks if it has some.
        - ``win_chance`` is None, unless you give ``games``. Then ``agent`` plays each step out
          that many times, in the same sampled worlds, and this ranks the steps. It has a ``mean``,
          and the ``low`` and ``high`` ends of a 95% interval.

        Once the game is over, it raises InputError.
        """
        from meeplesim._sim import analysis

        rows = analysis.analyse(self, as_agent(agent), seed_or_new(seed), games, threads)
        return analysis.Analysis(rows)

    def hint(self, agent: AgentLike = DEFAULT_HINTER, seed: int | None = None) -> list[str]:
        """The names of the steps that an agent would play from here to the end of the turn.

        The list stops early at a step that turns up something hidden. Once the game is over, it
        raises InputError.
        """
        from meeplesim._sim import analysis

        return analysis.hint(self, as_agent(agent), seed_or_new(seed))

    def perft(self, depth: int) -> int:
        """Count the sequences of exactly ``depth`` steps from here, to test or time the rules."""
        return _core.perft(self, check_int(depth, "depth", 0, MAX_PERFT_DEPTH))

    def text(self, player: Viewer | None = None) -> str:
        """What a player knows, for a terminal. ``print(state)`` shows it for the one to move."""
        from meeplesim._sim import show

        return show.position_text(self, player)

    def svg(self, player: Viewer | None = None) -> str:
        """What a player knows, as an SVG picture. A notebook shows it for the one to move."""
        from meeplesim._sim import show

        return show.position_svg(self, player)

    def replay_text(self, player: int | None = None) -> str:
        """The steps so far and the last position, as one player saw them.

        Without a player, everything is shown.
        """
        from meeplesim._sim import show

        return show.game_text(self, player)

    @naming_missing_libraries()
    def replay_page(self, player: int | None = None) -> str:
        """One HTML page for going through the game so far turn by turn, as one player saw it.

        Without a player it shows everything. It also has what ``greedy`` expects after each turn,
        and the steps that it rates as the worst mistakes. On an edited pack it adapts first, as in
        a study, which can take minutes the first time.
        """
        from meeplesim._sim import review

        return review.game_page(self, player)

    def turns(self, player: Viewer | None = None) -> list[dict[str, Any]]:
        """The turns so far in words, as one player saw them. Without one, nothing is left out.

        Each has its ``seat``, its ``round`` from 1, its ``steps``, and the ``points`` by which each
        source has changed. A step has its ``words``, and a list of its ``gains``. The words are for
        people, and may change in a later release.

        >>> state = ms.load("cave-vs-cave").new_state(seed=1)
        >>> state.apply("take undergrowth")
        >>> state.apply("do undergrowth wood")
        >>> state.turns(1)[0]["steps"][1]
        {'words': 'Gain 2 wood', 'gains': ['+2 wood']}
        """
        from meeplesim._sim import story

        if player not in (None, SPECTATOR):
            player = check_int(player, "player", 0, self._game.players - 1)
        return [dict(turn) for turn in story.turns_of(self, player)]

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        status = "over" if self.is_terminal else f"seat {self.current_player} to move"
        return f"<State of {self._game.id} after {len(self.history)} steps, {status}>"

    def __copy__(self) -> State:
        return self.clone()

    def __deepcopy__(self, memo: object) -> State:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._game, self._start, self.history)

    @property
    def _start(self) -> dict[str, Any]:
        """Where the history begins, as a record's ``start`` has it."""
        start: dict[str, Any] = json.loads(_core.start(self))
        return start

    @property
    def _mover_or_first(self) -> int:
        """The seat to move. Once the game is over, it is the first seat."""
        return 0 if self.current_player is None else self.current_player

    def _rewound(self) -> State:
        """A new state at the beginning of this one's history."""
        return self._game._state_at(self._start)


def _restore(game: Game, start: dict[str, Any], history: list[int]) -> State:
    state = game._state_at(start)
    for action in history:
        state.apply(action)
    return state
