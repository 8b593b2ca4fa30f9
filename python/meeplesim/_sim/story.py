"""Goes through a game turn by turn, and notes what each did and brought, as one viewer saw it."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from meeplesim import _core
from meeplesim._base.text import ordinal
from meeplesim._render.pictures import picture_of
from meeplesim._render.turns import SECRET_STEP, StepInWords, Turn, signed_amounts
from meeplesim._sim.components import id_of, name_of
from meeplesim._sim.state import State, Viewer

if TYPE_CHECKING:
    from meeplesim._sim.game import Game


class ToldTurn(NamedTuple):
    turn: Turn
    after: State
    """The state at the end of the turn. It moves on with the next one."""
    picked: set[str]
    """The keys of the components that the turn picked."""
    brought: Counter[str]
    """For each component, how many points and goods it gave in all."""


def step_words(game: Game, step: dict[str, Any]) -> str:
    """One of a state's legal steps, for a person."""
    # A followed table has one step without an action, which stands for any that is not seen.
    if step["action"] is None:
        return SECRET_STEP
    pack = game.pack._scene
    return picture_of(pack).step_words(pack, step)


def turns_of(last: State, viewer: Viewer | None) -> list[Turn]:
    return [told_turn.turn for told_turn in told_turns(last, viewer)]


def told_turns(
    last: State,
    viewer: Viewer | None,
    before_step: Callable[[State, int], object] = lambda _state, _action: None,
) -> Iterator[ToldTurn]:
    """The turns that led to a state. The last may be unfinished. A viewer of None sees all."""
    state = last._rewound()
    actions = list(reversed(last.history))
    while actions:
        seat = state._mover_or_first
        number = _core.turns_played(state)
        points_before = _points(state, seat, viewer)
        told_turn = ToldTurn(Turn(seat=seat, round=0, steps=[], points={}), state, set(), Counter())
        while actions and (state.current_player, _core.turns_played(state)) == (seat, number):
            before_step(state, actions[-1])
            _play(told_turn, actions.pop(), viewer)
        by_source = zip(
            last.game.point_sources, points_before, _points(state, seat, viewer), strict=True
        )
        told_turn.turn["points"] = {name: new - old for name, old, new in by_source if new != old}
        yield told_turn


def _points(state: State, seat: int, viewer: Viewer | None) -> list[int]:
    return _core.points_in_sight(state, seat if viewer is None else viewer)[seat]


def _holdings(state: State) -> list[Counter[str]]:
    """Each seat's goods, its steps on a track, and the points that it has earned. All lie open."""
    holdings = []
    for player in state.view(0)["players"]:
        others = {"steps": player.get("track", 0), "points": player.get("earned", 0)}
        holdings.append(Counter(player["goods"] | others))
    return holdings


def _play(told_turn: ToldTurn, action: int, viewer: Viewer | None) -> None:
    """Play one step, and add it to its turn."""
    turn = told_turn.turn
    state = told_turn.after
    game = state.game
    seat = turn["seat"]
    effects = json.loads(_core.effects(state, action))
    turn["round"] = turn["round"] or effects["round"] + 1
    step = next(it for it in state.legal_steps() if it["action"] == action)
    if viewer not in (None, seat) and _core.unseen_step(state) is not None:
        words = SECRET_STEP
    else:
        words = step_words(game, step)
        told_turn.picked.update(game._component_keys[number] for number in effects["picks"])

    before = _holdings(state)
    state.apply(action)
    changes = _holdings(state)
    for change, held in zip(changes, before, strict=True):
        change.subtract(held)
    # What no component has brought is the step's own doing, such as the price of a room.
    # The turn's points tell of the mover's other changes.
    own = changes[seat]
    del own["steps"], own["points"]
    gains = []
    for key, amounts in _by_component(game, effects["earnings"], seat).items():
        own.subtract({good: amount for good, amount in amounts.items() if good in own})
        told_turn.brought[key] += sum(amount for amount in amounts.values() if amount > 0)
        if told := signed_amounts(amounts):
            is_the_steps_own = id_of(key) in (step.get("tile"), step.get("room"), step.get("card"))
            gains.append(told if is_the_steps_own else f"{name_of(game, key)}: {told}")
    if told := signed_amounts(own):
        gains.insert(0, told)
    for other, change in enumerate(changes):
        if other != seat and (told := signed_amounts(change)):
            gains.append(f"{ordinal(other)} seat: {told}")
    turn["steps"].append(StepInWords(words=words, gains=gains))
    if not gains and picture_of(game.pack._scene).only_announces(game.pack._scene, step):
        turn["steps"][-1]["only_announces"] = True


def _by_component(game: Game, earnings: list[dict[str, Any]], seat: int) -> dict[str, Counter[str]]:
    picture = picture_of(game.pack._scene)
    amounts: dict[str, Counter[str]] = defaultdict(Counter)
    for earning in earnings:
        key, what = game._component_keys[earning["component"]], earning["what"]
        if earning["seat"] == seat and what != "use" and picture.is_told(key, what):
            amounts[key][what] += earning["amount"]
    return amounts
