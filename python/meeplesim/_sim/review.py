"""The page of a whole game, with an agent's opinion of each turn."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from meeplesim import _core
from meeplesim._render import replay
from meeplesim._render.replay import Frame, Mistake
from meeplesim._sim import show, story
from meeplesim._sim.agents import Agent, BuiltIn
from meeplesim._sim.state import State

MISTAKES_MARKED = 3
# The judge is unsure by about this share of a score, so a smaller loss is no mistake.
LEAST_MISTAKE = 0.03
LEAST_MISTAKE_IN_POINTS = 1.5


def game_page(
    last: State,
    viewer: int | None,
    *,
    judge: BuiltIn | None = None,
    starred: Collection[str] = (),
    note: str = "",
) -> str:
    """A viewer of None sees everything. The turns of the ``starred`` components are marked."""
    judge = judge or Agent("greedy:adapt")._ready_for(last.game)._built_in
    assert judge is not None, "greedy is built in"
    in_this_turn: list[_Judged] = []

    def frame_of(state: State) -> Frame:
        forecast = _core.forecast(state, judge, None if state.is_terminal else viewer)
        return Frame(scene=show.scene_of(state, viewer), forecast=forecast)

    def judge_step(state: State, action: int) -> None:
        # Another seat's step is judged by what that seat knew, which the viewer must not learn.
        if viewer in (None, state.current_player) and len(state.legal_actions()) > 1:
            in_this_turn.append(_against_the_best(state, action, judge))

    frames = [frame_of(last._rewound())]
    paid = [0]
    for told_turn in story.told_turns(last, viewer, judge_step):
        frame = frame_of(told_turn.after)
        frame.turn = told_turn.turn
        frame.mistake = _lasting_mistake(in_this_turn)
        in_this_turn.clear()
        paid.append(sum(told_turn.brought[key] for key in starred))
        frame.is_starred = bool(paid[-1]) or not told_turn.picked.isdisjoint(starred)
        frames.append(frame)
    _keep_the_worst_mistakes(frames)

    # The page opens where the starred components bring most, or else where one is first picked.
    opens_at = max(range(len(frames)), key=lambda turn: (paid[turn], frames[turn].is_starred))
    outcome = show.outcome_text(last) if last.is_terminal else ""
    return replay.page(frames, outcome=outcome, note=note, opens_at=opens_at)


class _Judged(NamedTuple):
    mistake: Mistake
    best: float
    """What the best step promised."""


def _lasting_mistake(turn: list[_Judged]) -> Mistake | None:
    """A step is no mistake if its turn ends as well as the best step promised."""
    if not turn:
        return None
    reached = turn[-1].best - turn[-1].mistake.points
    return max(it._replace(points=min(it.points, best - reached)) for it, best in turn)


def _against_the_best(state: State, action: int, judge: BuiltIn) -> _Judged:
    steps = state.legal_steps()
    values = [
        it.score if state.game.players == 1 else it.lead for it in _core.outlooks(state, judge)
    ]
    chosen = state.legal_actions().index(action)
    best = values.index(max(values))
    words = [story.step_words(state.game, steps[place]) for place in (chosen, best)]
    if words[0] == words[1]:
        words = [steps[place]["name"] for place in (chosen, best)]
    return _Judged(Mistake(values[best] - values[chosen], *words), values[best])


def _keep_the_worst_mistakes(frames: list[Frame]) -> None:
    usual_score = max(map(abs, frames[0].forecast))
    least = max(LEAST_MISTAKE * usual_score, LEAST_MISTAKE_IN_POINTS)
    ranking = sorted(frames, key=lambda frame: -frame.mistake.points if frame.mistake else 0)
    for place, frame in enumerate(ranking):
        if place >= MISTAKES_MARKED or (frame.mistake and frame.mistake.points < least):
            frame.mistake = None
