"""Goes through a game turn by turn, and notes what each did and brought, as one viewer saw it."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from meeplesim import _core
from meeplesim._model.components import id_of, name_of
from meeplesim._model.pack import scene_of_pack
from meeplesim._model.rules import Rules
from meeplesim._render.pictures import picture_of
from meeplesim._render.turns import SECRET_STEP, Step, Turn, signed_amounts
from meeplesim._sim import positions
from meeplesim._sim.positions import Viewer


class Chapter(NamedTuple):
    turn: Turn
    after: _core.State
    """The state at the end of the turn. It moves on with the next one."""
    picked: set[str]
    """The keys of the components that the turn picked."""
    brought: Counter[str]
    """For each component, how many points and goods it gave in all."""


def step_words(rules: Rules, step: dict[str, Any]) -> str:
    """One of a state's legal steps, for a person."""
    # A followed table has one step without an action, which stands for any that is not seen.
    if step["action"] is None:
        return SECRET_STEP
    pack = scene_of_pack(rules.pack)
    return picture_of(pack).step_words(pack, step)


def turns_of(rules: Rules, last: _core.State, viewer: Viewer | None) -> list[Turn]:
    return [chapter.turn for chapter in chapters(rules, last, viewer)]


def chapters(
    rules: Rules,
    last: _core.State,
    viewer: Viewer | None,
    before_step: Callable[[_core.State, int], object] = lambda _state, _action: None,
) -> Iterator[Chapter]:
    """The turns that led to a state. The last may be unfinished. A viewer of None sees all."""
    handle = positions.from_start(rules, positions.start_of(last))
    actions = list(reversed(last.history))
    while actions:
        seat = positions.mover_or_first(handle)
        number = _core.turns_played(handle)
        points_before = _points(handle, seat, viewer)
        chapter = Chapter(Turn(seat=seat, round=0, steps=[], points={}), handle, set(), Counter())
        while actions and (handle.current_player, _core.turns_played(handle)) == (seat, number):
            before_step(handle, actions[-1])
            _play(rules, chapter, actions.pop(), viewer)
        by_source = zip(
            rules.point_sources, points_before, _points(handle, seat, viewer), strict=True
        )
        chapter.turn["points"] = {name: new - old for name, old, new in by_source if new != old}
        yield chapter


def _points(handle: _core.State, seat: int, viewer: Viewer | None) -> list[int]:
    return _core.points_in_sight(handle, seat if viewer is None else viewer)[seat]


def _goods(handle: _core.State, seat: int) -> Counter[str]:
    """Every seat's goods lie open."""
    return Counter(positions.view_of(handle, seat)["players"][seat]["goods"])


def _play(rules: Rules, chapter: Chapter, action: int, viewer: Viewer | None) -> None:
    """Play one step, and add it to the chapter."""
    turn, handle = chapter.turn, chapter.after
    seat = turn["seat"]
    effects = json.loads(_core.effects(handle, action))
    turn["round"] = turn["round"] or effects["round"] + 1
    step = next(it for it in positions.legal_steps(rules, handle) if it["action"] == action)
    if viewer not in (None, seat) and _core.unseen_step(handle) is not None:
        words = SECRET_STEP
    else:
        words = step_words(rules, step)
        chapter.picked.update(rules.component_keys[number] for number in effects["picks"])

    goods_before = _goods(handle, seat)
    handle.apply(action)
    # What no component has brought is the step's own doing, such as the price of a room.
    own = _goods(handle, seat)
    own.subtract(goods_before)
    gains = []
    for key, amounts in _by_component(rules, effects["earnings"], seat).items():
        own.subtract({good: amount for good, amount in amounts.items() if good in own})
        chapter.brought[key] += sum(amount for amount in amounts.values() if amount > 0)
        if told := signed_amounts(amounts):
            is_the_steps_own = id_of(key) in (step.get("tile"), step.get("room"), step.get("card"))
            gains.append(told if is_the_steps_own else f"{name_of(rules, key)}: {told}")
    if told := signed_amounts(own):
        gains.insert(0, told)
    turn["steps"].append(Step(words=words, gains=gains))


def _by_component(
    rules: Rules, earnings: list[dict[str, Any]], seat: int
) -> dict[str, Counter[str]]:
    picture = picture_of(scene_of_pack(rules.pack))
    amounts: dict[str, Counter[str]] = defaultdict(Counter)
    for earning in earnings:
        key, what = rules.component_keys[earning["component"]], earning["what"]
        if earning["seat"] == seat and what != "use" and picture.is_told(key, what):
            amounts[key][what] += earning["amount"]
    return amounts
