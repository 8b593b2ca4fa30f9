"""Following a game on a real table, from what one seat sees of it."""

from __future__ import annotations

import copy
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, SupportsIndex, TypeAlias, TypedDict

from meeplesim import _core
from meeplesim._base import formats
from meeplesim._base.checks import check_index, check_int, normalize, short_repr
from meeplesim._core import Error, IllegalActionError, InputError
from meeplesim._model.rules import Rules, restore_rules, stored_players, stored_revision
from meeplesim._sim import positions
from meeplesim._sim.positions import UNSEEN

# What is entered for an opponent's step that only the opponent sees.
MAX_LOG = 100_000

# An entry of the log is a step's name, or the ids that answer a question.
Entry: TypeAlias = str | list[str]


@dataclass(frozen=True)
class Question:
    """What a ``Table`` must be told before its game can go on. Answer it with ``table.tell()``."""

    what: str
    """What has turned up, in words."""
    count: int
    """How many ids the answer has."""
    options: list[str]
    """The ids that can still turn up. An answer may name one as often as it has copies."""


@dataclass(frozen=True)
class SavedTable:
    """The contents of a table's file."""

    rules: Rules
    rules_revision: int
    seat: int
    view: Mapping[str, Any] | None
    log: list[Any]


class _DealtFaceUp(TypedDict):
    """Something that set-up lays face up."""

    what: str
    # These are JSON pointers to where the answers stand in a view.
    places: list[str]
    # Each option is listed once for each copy.
    options: list[Any]
    # This points to the list that holds the options which were not dealt.
    rest: str | None


@dataclass(frozen=True)
class _Moment:
    """The table after one entry of the log."""

    state: _core.State | None
    """It is None during set-up."""
    action: int | None = None
    """The step that waits for the answers."""
    questions: Sequence[Question] = ()
    """Their options list each copy, before any answer has taken one."""
    answers: tuple[list[str], ...] = ()

    @property
    def open_question(self) -> Question | None:
        answered = len(self.answers)
        return self.questions[answered] if answered < len(self.questions) else None

    def copies_left(self, question: Question) -> Counter[str]:
        """A question's options, less what earlier answers took from the same pool."""
        left = Counter(question.options)
        for earlier, answer in zip(self.questions, self.answers, strict=False):
            if earlier.options == question.options:
                left -= Counter(answer)
        return left


class Follower:
    """The private half of ``Table``, which documents these methods.

    It keeps a moment for the start, and one more for each entry of the log.
    """

    def __init__(self, rules: Rules, seat: int, view: Mapping[str, Any] | None = None) -> None:
        self.rules = rules
        self.seat = check_int(seat, "seat", 0, rules.players - 1)
        # Set-up starts from the view of any deal, and writes the answers into it.
        self._any_deal = positions.deal(rules, seed=0, index=0)
        self._dealt: list[_DealtFaceUp] = json.loads(_core.dealt_face_up(self._any_deal))
        self._log: list[Entry] = []
        self._start_view: dict[str, Any] | None = None
        self._moments = [self._before_set_up() if view is None else self._start_from(view)]

    def _before_set_up(self) -> _Moment:
        questions = [
            Question(each["what"], len(each["places"]), list(map(str, each["options"])))
            for each in self._dealt
        ]
        return self._advanced(_Moment(state=None, questions=questions))

    def _start_from(self, view: Mapping[str, Any]) -> _Moment:
        start = positions.from_view(self.rules, view, seed=0)
        if view["viewer"] != self.seat:
            raise InputError(f"this is the view of seat {view['viewer']}, not of {self.seat}")
        self._start_view = positions.view_of(start, self.seat)
        return _Moment(start)

    @property
    def question(self) -> Question | None:
        now = self._moments[-1]
        question = now.open_question
        if question is None:
            return None
        return replace(question, options=sorted(now.copies_left(question)))

    @property
    def log(self) -> list[Entry]:
        return copy.deepcopy(self._log)

    def state(self) -> _core.State:
        """A copy of the game so far. During set-up there is none, which is an error."""
        state = self._moments[-1].state
        return self.answered_state() if state is None else positions.copy_of(state)

    def answered_state(self) -> _core.State:
        """A copy of the game so far. It is an error while any question is open."""
        now = self._moments[-1]
        if now.open_question is not None:
            raise InputError(f"first tell {now.open_question.what}")
        assert now.state is not None, "set-up ends with its last answer"
        return positions.copy_of(now.state)

    def own_move(self) -> _core.State:
        """A copy of the game so far. It is an error while another seat is to move."""
        state = self.answered_state()
        if state.current_player not in (self.seat, None):
            raise InputError("it is another seat's move, and you cannot know what it knows")
        return state

    def legal_steps(self) -> list[dict[str, Any]]:
        state = self.answered_state()
        if self._stand_in_step(state) is None:
            return positions.legal_steps(self.rules, state)
        return [{"action": None, "name": UNSEEN, "verb": UNSEEN}]

    def _stand_in_step(self, state: _core.State) -> int | None:
        """If an opponent now makes a step that this seat cannot see, one that stands in for it."""
        return None if state.current_player == self.seat else _core.unseen_step(state)

    def apply(self, step: SupportsIndex | str) -> None:
        state = self.answered_state()
        action = self._stand_in_step(state)
        if action is None:
            action = _core.check_legal(state, step)
            name = self.rules.action_names[action]
        elif isinstance(step, str) and normalize(step) == UNSEEN:
            name = UNSEEN
        else:
            raise IllegalActionError(f"only its player sees this step; enter `{UNSEEN}`")
        questions = [
            Question(each.what, each.count, each.options)
            for each in _core.questions(state, action, self.seat)
        ]
        self._append(name, _Moment(state, action, questions))

    def tell(self, names: str | Sequence[str | int]) -> None:
        now = self._moments[-1]
        question = now.open_question
        if question is None:
            raise InputError("nothing has turned up; enter a step")
        left = now.copies_left(question)
        answer: list[str] = []
        for name in _split_ids(names, question.count):
            if not left[name]:
                raise _not_left(name, answer.count(name), question.what, list(+left))
            answer.append(name)
            left[name] -= 1
        self._append(answer, replace(now, answers=(*now.answers, answer)))

    def _append(self, entry: Entry, moment: _Moment) -> None:
        self._moments.append(self._advanced(moment))
        self._log.append(entry)

    def _advanced(self, moment: _Moment) -> _Moment:
        """Once no question is open, carry out what was waiting: the set-up, or a step."""
        if moment.open_question is not None:
            return moment
        if moment.state is None or moment.action is None:
            return _Moment(self._set_up(moment.answers))
        if not moment.answers:
            moment.state.apply(moment.action)
            return _Moment(moment.state)
        names = [name for answer in moment.answers for name in answer]
        return _Moment(_core.followed(moment.state, moment.action, self.seat, names))

    def _set_up(self, answers: Sequence[list[str]]) -> _core.State:
        view = positions.view_of(self._any_deal, self.seat)
        for dealt, answer in zip(self._dealt, answers, strict=True):
            # An answer is text, but the view holds some options as numbers.
            values = {str(option): option for option in dealt["options"]}
            for place, name in zip(dealt["places"], answer, strict=True):
                _put(view, place, values[name])
            if dealt["rest"]:
                undealt = [value for name, value in values.items() if name not in answer]
                _put(view, dealt["rest"], undealt)
        return positions.from_view(self.rules, view, seed=0)

    def undo(self) -> None:
        if not self._log:
            raise InputError("there is nothing to undo")
        steps = [place for place, entry in enumerate(self._log) if isinstance(entry, str)]
        if steps and self.question is None:
            self._keep_first(steps[-1])
        else:
            self._keep_first(len(self._log) - 1)

    def _keep_first(self, entries: int) -> None:
        """Forget the later entries. The lists are new ones, so earlier references stay whole."""
        self._log = self._log[:entries]
        self._moments = self._moments[: entries + 1]

    def correct(self, index: int, entry: str | Sequence[str | int]) -> None:
        index = check_index(index, len(self._log))
        log = self._log
        moments = self._moments
        try:
            self._keep_first(index)
            self._enter_all([entry, *log[index + 1 :]])
        except BaseException:
            # A correction that does not fit changes nothing.
            self._log = log
            self._moments = moments
            raise

    def _enter_all(self, entries: Sequence[Any]) -> None:
        """Enter steps and answers in turn. An error names the place in the log."""
        for entry in entries:
            try:
                if self.question is not None or isinstance(entry, list):
                    self.tell(entry)
                else:
                    self.apply(entry)
            except Error as cause:
                raise InputError(f"log[{len(self._log)}], {short_repr(entry)}: {cause}") from None

    def enter_saved(self, saved: SavedTable) -> None:
        """Enter a saved log. If that fails, the error says whether the rules have changed since."""
        then = saved.rules_revision
        now = self.rules.revision
        try:
            self._enter_all(saved.log)
        except Error as cause:
            if then == now:
                raise
            raise InputError(
                f"{cause}; it was followed under rules revision {then}, and this is {now}"
            ) from None

    def __reduce__(self) -> tuple[Any, ...]:
        # A handle cannot be pickled, so a copy enters the log again.
        return _restore, (self.to_json(),)

    def to_json(self) -> dict[str, Any]:
        entered = {"seat": self.seat, "view": self._start_view, "log": self.log}
        return formats.TABLE.header() | self.rules.settings() | entered


def read_saved(stored: dict[str, Any]) -> SavedTable:
    """Check the types of a stored table. Only entering its log can check the rest."""
    game = stored.get("game")
    pack = stored.get("pack")
    log = stored.get("log")
    if not (isinstance(game, str) and isinstance(pack, str) and isinstance(log, list)):
        raise InputError("a table has a game's id, a pack as text, and a list as its log")
    if len(log) > MAX_LOG:
        raise InputError(f"a log has at most {MAX_LOG:,} entries")
    revision = stored_revision(stored)
    return SavedTable(
        rules=restore_rules(game, stored_players(stored), pack, revision),
        rules_revision=revision,
        seat=check_int(stored.get("seat"), "seat", 0),
        view=stored.get("view"),
        log=log,
    )


def _restore(stored: dict[str, Any]) -> Follower:
    saved = read_saved(stored)
    follower = Follower(saved.rules, saved.seat, saved.view)
    follower.enter_saved(saved)
    return follower


def _split_ids(names: object, count: int) -> list[str]:
    """The ids in an answer, which is a list, or one text with commas or spaces."""
    if isinstance(names, str):
        # With commas, or when one id is due, a space is part of a name.
        names = names.split(",") if "," in names or count == 1 else names.split()
    if not isinstance(names, list | tuple) or len(names) != count:
        noun = "id" if count == 1 else "ids"
        raise InputError(f"expected {count} {noun}, not {short_repr(names)}")
    return [normalize(str(name)) for name in names]


def _not_left(name: str, named_before: int, what: str, options: list[str]) -> InputError:
    if named_before:
        return InputError(f"only {named_before} of `{name}` can still turn up")
    near = _core.nearest(name, options, 3)
    hint = f"nearest: {', '.join(near)}" if near else f"left: {', '.join(sorted(options))}"
    return InputError(f"{short_repr(name)} is not left for {what}; {hint}")


def _put(view: Any, pointer: str, value: object) -> None:
    """Set the value at a JSON pointer, such as ``/players/0/board``."""
    *path, last = (int(key) if key.isdigit() else key for key in pointer.split("/")[1:])
    for key in path:
        view = view[key]
    view[last] = value
