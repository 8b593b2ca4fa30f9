"""Following a game on a real table, from one seat's sight of it."""

from __future__ import annotations

import copy
import difflib
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, SupportsIndex, TypeAlias

from meeplesim._agents import AgentLike
from meeplesim._checks import folded, shown, whole
from meeplesim._core import Error, IllegalActionError, InputError
from meeplesim._files import PathLike, read_json, write_text
from meeplesim._game import Game, restore
from meeplesim._record import Record
from meeplesim._state import HINTER, State

KIND = "meeplesim table"
FORMAT = 1
UNSEEN = "unseen"
MAX_LOG = 100_000

# A step's name, or the answer to a question.
Entry: TypeAlias = str | list[str]


@dataclass(frozen=True)
class Question:
    """What the table must be told before the game can go on."""

    what: str
    count: int
    options: list[str]
    """The ids that can still turn up. One with several copies may be named several times."""


@dataclass(frozen=True)
class _Moment:
    # None during set-up.
    state: State | None
    # The step that waits for the answers.
    action: int | None = None
    # What, how many, and the options with each copy.
    questions: Sequence[tuple[str, int, list[str]]] = ()
    answers: tuple[list[str], ...] = ()


class Table:
    """A game that is played elsewhere. Get one from ``game.follow()``.

    Whenever ``question`` is set, answer it with ``tell``. Otherwise ``apply`` each seat's steps.
    """

    def __init__(self, game: Game, seat: int, view: Mapping[str, Any] | None = None) -> None:
        self.game: Game = game
        self.seat: int = whole(seat, "seat", 0, game.players - 1)
        self._any_deal = game.new_state(0)
        self._dealt = json.loads(self._any_deal._dealt_face_up())
        self._log: list[Entry] = []
        self._view = None
        if view is None:
            asked = [(what, len(at), list(map(str, ids))) for what, at, ids, _ in self._dealt]
            self._moments = [self._settled(_Moment(None, None, asked))]
        else:
            start = game.sample_world(view, 0)
            if view["viewer"] != self.seat:
                raise InputError(f"this is the view of seat {view['viewer']}, not of {self.seat}")
            self._view, self._moments = start.view(self.seat), [_Moment(start)]

    @property
    def question(self) -> Question | None:
        """What was dealt, or has just turned up, and has not been told yet."""
        now = self._moments[-1]
        if not now.questions:
            return None
        what, count, _ = now.questions[len(now.answers)]
        return Question(what, count, sorted(_left(now)))

    @property
    def state(self) -> State:
        """A copy of the game so far. What this seat has not seen is filled in by guesses."""
        state = self._moments[-1].state
        if state is None:
            raise self._unanswered()
        return state.clone()

    @property
    def log(self) -> list[Entry]:
        """All that was entered: a name for each step, and a list for each answer."""
        return copy.deepcopy(self._log)

    def _unanswered(self) -> InputError:
        return InputError(f"first tell {self.question.what if self.question else 'nothing'}")

    def _ready(self) -> State:
        if self.question:
            raise self._unanswered()
        return self.state

    def legal_steps(self) -> list[dict[str, Any]]:
        """As ``state.legal_steps()``. Where an opponent picks unseen, it is the step ``unseen``."""
        state = self._ready()
        if self._unseen(state) is None:
            return state.legal_steps()
        return [{"action": None, "name": UNSEEN, "verb": UNSEEN}]

    def _unseen(self, state: State) -> int | None:
        return None if state.current_player == self.seat else state._unseen_step()

    def apply(self, step: SupportsIndex | str) -> None:
        """Enter a step of any seat. If it turns something up, ``question`` asks what."""
        state = self._ready()
        action, name = self._unseen(state), UNSEEN
        if action is None:
            action = state._legal(step)
            name = self.game.action_name(action)
        elif not isinstance(step, str) or folded(step) != UNSEEN:
            raise IllegalActionError(f"only its player sees this step; enter `{UNSEEN}`")
        self._go_on(name, _Moment(state, action, state._questions(action, self.seat)))

    def tell(self, names: str | Sequence[str | int]) -> None:
        """Answer the question with ids in order: a list, or one text with commas or spaces."""
        now, question = self._moments[-1], self.question
        if question is None:
            raise InputError("nothing has turned up; enter a step")
        told: list[str] = []
        left = _left(now)
        for name in _words(names, question.count):
            if name in told and not left[name]:
                raise InputError(f"only {told.count(name)} of `{name}` can still turn up")
            told.append(_one_of(name, [id for id, copies in left.items() if copies], question))
            left[told[-1]] -= 1
        self._go_on(told, replace(now, answers=(*now.answers, told)))

    def _go_on(self, entry: Entry, moment: _Moment) -> None:
        self._moments.append(self._settled(moment))
        self._log.append(entry)

    def _settled(self, moment: _Moment) -> _Moment:
        if len(moment.answers) < len(moment.questions):
            return moment
        if moment.state is None or moment.action is None:
            return _Moment(self._set_up(moment.answers))
        if not moment.answers:
            moment.state.apply(moment.action)
            return _Moment(moment.state)
        names = [name for answer in moment.answers for name in answer]
        return _Moment(State(moment.state._followed(moment.action, self.seat, names), self.game))

    def _set_up(self, answers: Sequence[list[str]]) -> State:
        view = self._any_deal.view(self.seat)
        for (_, places, options, rest), told in zip(self._dealt, answers, strict=True):
            values = {str(option): option for option in options}
            for place, name in zip(places, told, strict=True):
                _put(view, place, values[name])
            if rest:
                _put(view, rest, [value for name, value in values.items() if name not in told])
        return self.game.sample_world(view, 0)

    def undo(self) -> None:
        """Take back the last step with what it turned up; or, amid questions, the last entry."""
        if not self._log:
            raise InputError("there is nothing to undo")
        steps = [place for place, entry in enumerate(self._log) if isinstance(entry, str)]
        kept = steps[-1] if steps and not self.question else len(self._log) - 1
        del self._log[kept:], self._moments[kept + 1 :]

    def correct(self, index: int, entry: str | Sequence[str | int]) -> None:
        """Replace one entry of ``log``, and keep the later ones. They must still fit."""
        index = whole(index, "index", -len(self._log), len(self._log) - 1) % len(self._log)
        other = copy.copy(self)
        other._log, other._moments = self._log[:index], self._moments[: index + 1]
        other._enter([entry, *self._log[index + 1 :]])
        self._log, self._moments = other._log, other._moments

    def _enter(self, entries: Sequence[Any]) -> None:
        for entry in entries:
            try:
                (self.tell if self.question or isinstance(entry, list) else self.apply)(entry)
            except Error as cause:
                raise InputError(f"log[{len(self._log)}], {shown(entry)}: {cause}") from None

    def hint(self, agent: AgentLike = HINTER, seed: int | None = None) -> list[str]:
        """As ``state.hint()``, on this seat's move."""
        return self._own_move().hint(agent, seed)

    def _own_move(self) -> State:
        state = self._ready()
        if state.current_player not in (self.seat, None):
            raise InputError("it is another seat's move, and you cannot know what it knows")
        return state

    def record(self) -> Record:
        """The game so far as an ordinary record, with guesses for what was never seen."""
        return self.state.record()

    def to_dict(self) -> dict[str, Any]:
        """All that was entered, with the whole pack, ready for JSON."""
        game = {"game": self.game.id, "players": self.game.players, "pack": self.game.pack._text}
        game["rules_revision"] = self.game._engine.rules_revision
        entered = {"seat": self.seat, "view": self._view, "log": self.log}
        return {"kind": KIND, "format": FORMAT, **game, **entered}

    def save(self, path: PathLike) -> None:
        """Write ``to_dict()``, at any moment."""
        write_text(path, json.dumps(self.to_dict(), indent=1, ensure_ascii=False) + "\n")

    @staticmethod
    def load(path: PathLike) -> Table:
        """Go on from a saved table."""
        return read_json(path, KIND, FORMAT, parse)

    def __repr__(self) -> str:
        return f"<Table of {self.game.id} for seat {self.seat}, after {len(self._log)} entries>"


def parse(stored: dict[str, Any]) -> Table:
    game, pack, log = (stored.get(key) for key in ("game", "pack", "log"))
    if not (isinstance(game, str) and isinstance(pack, str) and isinstance(log, list)):
        raise InputError("a table has a game's id, a pack as text, and a list as its log")
    if len(log) > MAX_LOG:
        raise InputError(f"a log has at most {MAX_LOG:,} entries")
    loaded = restore(game, whole(stored.get("players"), "players", 1, 99), pack)
    table = Table(loaded, whole(stored.get("seat"), "seat", 0), stored.get("view"))
    then = whole(stored.get("rules_revision"), "rules_revision", 1)
    try:
        table._enter(log)
    except Error as cause:
        if then == (now := loaded._engine.rules_revision):
            raise
        raise InputError(
            f"{cause}; it was followed under rules revision {then}, and this is {now}"
        ) from None
    return table


def _left(moment: _Moment) -> Counter[str]:
    """The options of the open question, less what earlier ones took from the same pool."""
    options = moment.questions[len(moment.answers)][2]
    left = Counter(options)
    for (_, _, earlier), told in zip(moment.questions, moment.answers, strict=False):
        left -= Counter(told if earlier == options else ())
    return left


def _words(names: object, count: int) -> list[str]:
    if isinstance(names, str):
        names = names.split(",") if "," in names or count == 1 else names.split()
    if not isinstance(names, list | tuple) or len(names) != count:
        raise InputError(f"expected {count} {'id' if count == 1 else 'ids'}, not {shown(names)}")
    return [folded(str(name)) for name in names]


def _one_of(name: str, options: list[str], question: Question) -> str:
    if name in options:
        return name
    near = difflib.get_close_matches(name, options, 3)
    hint = f"nearest: {', '.join(near)}" if near else f"left: {', '.join(sorted(options))}"
    raise InputError(f"{shown(name)} is not left for {question.what}; {hint}")


def _put(view: Any, pointer: str, value: object) -> None:
    *path, last = (int(key) if key.isdigit() else key for key in pointer.split("/")[1:])
    for key in path:
        view = view[key]
    view[last] = value
