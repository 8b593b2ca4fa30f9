"""The catalogue of Cave vs Cave."""

from __future__ import annotations

import re
from functools import partial
from random import Random

from meeplesim._base.text import listed
from meeplesim._render.games.cave_vs_cave.facts import Tile
from meeplesim._sim.components import id_of
from meeplesim._sim.game import Game
from meeplesim.studies._catalogue import Catalogue, CatalogueEntry, ComponentKind, Dial, Lever, Pace
from meeplesim.studies._games.reading import (
    MAX_AMOUNT,
    MAX_POINTS,
    PackReader,
    effects_dial,
    points_dial,
)

ROOMS = ComponentKind(
    noun="room", verb="build", participle="built", shares_games=True, is_rebalanced=True
)
# A player takes about half of the tiles in every round, so their losses are far from additive.
TILES = ComponentKind(noun="action tile", are_meant_to_differ=True)
PACE = Pace(
    quick_games=10_000,
    strength_share=0.05,
    side_share=1,
    lottery_chance=0.27,
    lottery_games=24,
    lottery_worth=4,
)

FIRST_STAGE = 1
# No game gets anywhere without these tasks.
NEEDED_TASKS = ("dig", "furnish")
# A pack lets an effect with one of these tasks have a price, and nothing else.
TASKS_WITHOUT_GAINS = ("furnish", "use")
TASKS_IN_WORDS = {"use": "use a room", "build": "build a wall", "raze": "raze a wall"}
# The numbers that say how much an effect gives, takes from the opponent, or scores at the end.
GAINS = r"\.((gain|steal|accumulate|discount)\.[^.]+|end_points(\[\d\])?)(\.times)?$"
EFFECTS = rf"{GAINS}|\.repeat$"
POINTS_TO_TRY = 6
GOODS_TO_TRY = 3
AMOUNTS_TO_LOWER = 3
USUAL_COST = 4


def catalogue(game: Game) -> Catalogue:
    pack = PackReader(game)
    tiles = {key: pack.facts["tiles"][id_of(key)] for key in pack.keys_of("tiles")}
    entries = [_room(pack, key) for key in pack.keys_of("rooms")]
    entries += [_tile(pack, key, tiles) for key in tiles]
    start_goods = game.pack["rules.start_goods"]
    goods = [good for good, cap in _caps(pack).items() if start_goods.get(good, 0) < cap]
    by_key = {entry.key: entry for entry in entries}
    return Catalogue(entries=by_key, pace=PACE, goods=goods, redraw=partial(_redraw, pack))


def _caps(pack: PackReader) -> dict[str, int]:
    return {good: facts["cap"] for good, facts in pack.facts["goods"].items()}


def _redraw(pack: PackReader, rng: Random) -> dict[str, object]:
    """The built-in pack is all known. In another, each guessed amount may be off by one."""
    changes: dict[str, object] = {}
    for key in pack.game.components:
        for name, amount in pack.amounts(key, r"\.points$|\.(cost|pay|gain)\.[^.]+$").items():
            if pack.is_reconstructed(name):
                drawn = max(amount + rng.choice((-1, 0, 1)), min(amount, 1))
                changes[name] = min(drawn, MAX_POINTS if name.endswith(".points") else MAX_AMOUNT)
    return changes


def _room(pack: PackReader, key: str) -> CatalogueEntry:
    points = f"{key}.points"
    weaker = pack.lower("let it be worth fewer VP", points, POINTS_TO_TRY)
    # A printed effect is not the likely cause of a fault.
    edited = [it for it in pack.amounts(key, EFFECTS) if pack.is_edited(it)]
    weaker = weaker._replace(limit=-MAX_POINTS, coarser=_smaller_effects(pack, key, edited))
    stronger = pack.higher("let it be worth more VP", points, POINTS_TO_TRY)
    stronger = stronger._replace(limit=MAX_POINTS)
    # A cost that an edit has raised, or that is far above the usual ones, is the likely cause.
    for cost, amount in pack.amounts(key, r"\.cost\.").items():
        is_new = key not in pack.game._unedited.pack
        if pack.is_edited(cost) and amount > (USUAL_COST if is_new else 1):
            stronger = pack.lower(
                f"lower the {_good_of(cost)} that it costs", cost, GOODS_TO_TRY, least=0
            )
            break
    costs = pack.amounts(key, r"\.cost\.") or {f"{key}.cost.gold": 0}
    caps = _caps(pack)
    return CatalogueEntry(
        **pack.words(key),
        kind=ROOMS,
        peer_group="room",
        is_picked_once=True,
        weaker=weaker,
        stronger=stronger,
        points=points_dial({points: pack.game.pack.get(points, 0)}),
        costs=Dial(costs, least=0, most=min(caps[_good_of(cost)] for cost in costs)),
        effects=effects_dial(pack.amounts(key, EFFECTS)),
    )


def _tile(pack: PackReader, key: str, tiles: dict[str, Tile]) -> CatalogueEntry:
    at_the_start = {each: tile for each, tile in tiles.items() if tile["stage"] == FIRST_STAGE}
    only_way_to = [
        task
        for task in NEEDED_TASKS
        if [each for each, tile in at_the_start.items() if _can(tile, task)] == [key]
    ]
    weaker, stronger = _tile_levers(pack, key)
    return CatalogueEntry(
        **pack.words(key),
        kind=TILES,
        peer_group=f"action tile of stage {tiles[key]['stage']}",
        only_way_to=listed(only_way_to) if only_way_to else None,
        weaker=weaker,
        stronger=stronger,
        effects=effects_dial(pack.amounts(key, EFFECTS)),
    )


def _can(tile: Tile, task: str) -> bool:
    effects = (effect for alternatives in tile["parts"] for effect in alternatives)
    return any(effect["task"] and effect["task"]["kind"] == task for effect in effects)


def _tile_levers(pack: PackReader, key: str) -> tuple[Lever | None, Lever | None]:
    """A tile that has a task gets a price for that. Otherwise what it gives most of is changed."""
    task = next(iter(pack.amounts(key, r"\]\.[^.]+\.(dig|furnish|build|raze|use)$")), None)
    gain = next(iter(pack.amounts(key, GAINS)), None)
    weaker = stronger = None
    if task is not None:
        effect, _, verb = task.rpartition(".")
        advice = f"let it cost gold to {TASKS_IN_WORDS.get(verb, verb)}"
        weaker = pack.higher(advice, f"{effect}.pay.gold", GOODS_TO_TRY)
        if verb not in TASKS_WITHOUT_GAINS:
            stronger = pack.higher("let it give food too", f"{effect}.gain.food", GOODS_TO_TRY)
    if gain is not None:
        weaker = weaker or _give_less(pack, gain)
        stronger = pack.higher(f"let it give more {_good_of(gain)}", gain, GOODS_TO_TRY, MAX_AMOUNT)
    return weaker, stronger


def _smaller_effects(pack: PackReader, key: str, amounts: list[str]) -> tuple[Lever, ...]:
    """They lower the greatest of these amounts, or else one puts a cap on an amount that grows."""
    if large := [it for it in amounts if pack.game.pack[it] > 1]:
        return tuple(_give_less(pack, it) for it in large[:AMOUNTS_TO_LOWER])
    growing = [it for it in pack.growing_amounts(key) if re.search(GAINS, it)]
    cap = pack.cap(f"put a cap on its {_good_of(growing[0])}", growing[0]) if growing else None
    return () if cap is None else (cap,)


def _give_less(pack: PackReader, gain: str) -> Lever:
    """Advice takes no effect away."""
    if gain.endswith(".repeat"):
        return pack.lower("let it repeat less often", gain, GOODS_TO_TRY, least=1)
    verb = "takes" if ".steal." in gain else "gives"
    return pack.lower(f"lower the {_good_of(gain)} that it {verb}", gain, GOODS_TO_TRY, least=1)


def _good_of(key: str) -> str:
    """What a number of the pack is an amount of."""
    name = re.sub(r"(\[\d\])?(\.times)?$", "", key).rpartition(".")[2]
    return "VP" if name.endswith("points") else name
