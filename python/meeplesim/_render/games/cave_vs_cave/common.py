"""What the text and the SVG share: the wording of components and positions, and where cells go."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from meeplesim._base.text import counted, listed
from meeplesim._render.games.cave_vs_cave import effects, sentences
from meeplesim._render.games.cave_vs_cave.facts import (
    Board,
    CaveCell,
    Effect,
    PackFacts,
    Place,
    PositionFacts,
    Room,
    Tile,
)
from meeplesim._render.games.cave_vs_cave.sentences import room_values, spaced
from meeplesim._render.scene import PackScene, Scene
from meeplesim._render.words import amounts, title

PRINTED_GOODS = ("wood", "stone", "emmer", "flax", "food", "gold")


def place_of(cell: CaveCell, board: Board) -> Place:
    """Where a cell is shown. The additional cavern stands to the right, one column apart."""
    return cell["place"] or Place(row=0, column=board["columns"] + 1)


def tile_title(pack: PackScene, id: str) -> str:
    return title(id, pack.values["tiles"][id])


def room_title(pack: PackScene, id: str) -> str:
    return title(id, room_values(pack, id))


def tile_parts(tile: Tile) -> list[str]:
    """A phrase for each of the tile's conditions, for what piles up on it, and for each part."""
    conditions = filter(None, [spaced(tile["condition"] or ""), tile["requires"]])
    phrases = [f"only with {condition}" for condition in conditions]
    if tile["accumulate"]:
        phrases.append(f"all that has piled up, {amounts(tile['accumulate'])} a round")
    return phrases + [" or ".join(map(_effect, alternatives)) for alternatives in tile["parts"]]


def room_effect(pack: PackScene, room: Room) -> str:
    """What a room does, and for an ability also when."""
    phrases = [*sentences.room_terms(room), " or ".join(map(_effect, room["choices"]))]
    phrases += [sentences.ability_words(pack, each, "its owner") for each in room["abilities"]]
    phrases += sentences.lasting_effects(room)
    return "; ".join(phrase.removesuffix(".") for phrase in phrases if phrase)


def _effect(effect: Effect) -> str:
    """An effect in words, such as "2 food -> dig 2"."""
    costs = ", ".join(_costs(effect))
    results = ", ".join(_results(effect)) or "nothing"
    words = f"{costs} -> {results}" if costs else results
    return words + effects.terms_of(effect)


def _costs(effect: Effect) -> list[str]:
    costs = []
    if effect["pay"]:
        costs.append(amounts(effect["pay"]))
    if effect["pay_different"]:
        costs.append(effects.different_goods(effect))
    return costs


def _results(effect: Effect) -> list[str]:
    results = effects.losses_of(effect) + effects.gains_of(effect)
    if effect["limit"]:
        results.append(f"but never past {amounts(effect['limit'])}")
    if effect["top_up"]:
        results.append(f"top up to {amounts(effect['top_up'])}")
    results += effects.on_the_opponent(effect)
    if effect["repeat"] > 1:
        results.append(f"up to {effect['repeat']} times")
    if task := effect["task"]:
        results.append("use 1+1" if task["one_plus_one"] else f"{task['kind']} {task['times']}")
        if task["through_walls"]:
            results.append("through walls")
        if effect["borrows"]:
            results.append("of the opponent's")
    return results


def icons_of(pack: PackScene) -> dict[str, str]:
    """The name of each good's icon."""
    new_goods = [good for good in pack.facts["goods"] if good not in PRINTED_GOODS]
    icons = {good: good for good in PRINTED_GOODS}
    return icons | {good: f"new good {place}" for place, good in enumerate(new_goods)}


def by_icon(pack: PackScene, goods: Mapping[str, object]) -> dict[str, object]:
    icons = icons_of(pack)
    return {icons[good]: amount for good, amount in goods.items()}


def bonus_and_cavern(pack: PackFacts) -> str:
    """Two sentences on what a picture of the board does not show."""
    if pack["cavern_faces"] is None:
        cavern = "no cavern"
    else:
        faces = " or ".join(map(str, pack["cavern_faces"]))
        cavern = f"a cavern with {faces} natural walls"
    cells = [cell for cell in pack["board"]["cells"] if cell["bonus"] is not None]
    bonuses = {cell["name"]: amounts(cell["bonus"] or {}) for cell in cells}
    if len(set(bonuses.values())) > 1:
        bonus = listed(f"{words} on {cell}" for cell, words in bonuses.items())
    else:
        bonus = next(iter(bonuses.values()), "on no cell")
    return f"The bonus is {bonus}. A full cave earns {cavern}."


def header(scene: Scene) -> list[str]:
    """A line each for the round, the turn under way if there is one, and the supply of walls."""
    facts: PositionFacts = scene.facts
    view = scene.view
    progress = f"Round {view['round']} of {facts['rounds']}"
    turns = f"{view['turns_taken']} of {facts['turns_in_round']} turns done"
    lines = [f"{progress}, {turns}: {scene.mover}"]
    if view["turn"]:
        lines.append(_turn(scene.pack, view["turn"]))
    lines.append(f"{counted(view['wall_supply'], 'wall')} in the supply")
    if view.get("next_start_player") is not None:
        lines.append(f"The {scene.seat(view['next_start_player'])} starts the next round")
    return lines


def _turn(pack: PackScene, turn: dict[str, Any]) -> str:
    using = f"Using {sentences.tile_name(pack, turn['tile'])}"
    task = turn["task"]
    if task and "room" in task:
        return f"{using}; now: {task['kind']} {task['room']}"
    if task:
        return f"{using}; now: {task['kind']}"
    if turn["uses_left"]:
        return f"{using}; now: use up to {turn['uses_left']} rooms"
    return using


def seat_and_score(scene: Scene, seat: int) -> str:
    facts: PositionFacts = scene.facts
    return f"{scene.seat(seat)}: {counted(facts['players'][seat]['score'], 'point')}"


def goods_of(scene: Scene, seat: int) -> str:
    return amounts(scene.view["players"][seat]["goods"], zeros=True)
