"""The catalogue of Carpe Diem."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from meeplesim._render.games.carpe_diem.facts import Face, Goal
from meeplesim._sim.components import id_of
from meeplesim._sim.game import Game
from meeplesim.studies._catalogue import Catalogue, CatalogueEntry, ComponentKind, Dial, Lever, Pace
from meeplesim.studies._games.carpe_diem_draws import WARES, redraw
from meeplesim.studies._games.reading import (
    MAX_AMOUNT,
    MAX_POINTS,
    PackReader,
    effects_dial,
    points_dial,
)

# A lottery would take fewer games, but would find their losses a fifth too small.
CARDS = ComponentKind(
    noun="scoring card",
    verb="score",
    participle="scored",
    most_in_full=12,
    felt_after="dealt",
    only_scores=True,
    is_rebalanced=True,
)
TILES = {
    "light_tiles": ComponentKind(noun="light tile", shares_games=True),
    "dark_tiles": ComponentKind(noun="dark tile", shares_games=True),
}
FOUNTAIN_CARDS = ComponentKind(
    noun="fountain card",
    verb="keep",
    participle="kept",
    shares_games=True,
    felt_after="offer",
    only_scores=True,
)
FRAMES = ComponentKind(noun="frame part", only_scores=True, is_rebalanced=True)
BOARDS = ComponentKind(noun="board")

# In the lottery, a seat is denied this share of the components.
DENIED_A_SEAT = 1 / 12
# A game takes about as long as so many of Cave vs Cave, for each player.
SLOWER_A_PLAYER = 1.7
POINTS_TO_TRY = 3
GOODS_TO_TRY = 3
CHIMNEYS_TO_TRY = 2
MAX_CHIMNEYS = 6
WARE_CHOICES = {"pay_different": "different wares", "pay_same": "wares of one kind"}
FOUNTAIN_DRAW = "rules.fountain_draw"


class _Gain(NamedTuple):
    """The number that sets the size of one amount of a reward."""

    what: str
    """Such as "points" or "coins"."""
    key: str
    value: int


def catalogue(game: Game) -> Catalogue:
    pack = PackReader(game)
    entries = [_card(pack, key) for key in pack.keys_of("cards")]
    for section, kind in TILES.items():
        entries += [_tile(pack, key, kind) for key in pack.keys_of(section)]
    entries += [_fountain_card(pack, key) for key in pack.keys_of("fountain_cards")]
    entries += [_frame_part(pack, key) for key in pack.keys_of("frames")]
    entries += [_entry(pack, key, BOARDS) for key in pack.keys_of("boards")]
    pace = Pace(
        quick_games=2400,
        strength_share=0.08,
        side_share=2 / (SLOWER_A_PLAYER * game.players),
        lottery_chance=DENIED_A_SEAT * game.players,
        lottery_games=42 // game.players,
        lottery_worth=1.3,
        tuning_games=2400,
    )
    by_key = {entry.key: entry for entry in entries}
    return Catalogue(
        entries=by_key, pace=pace, goods=("bread", "coins"), redraw=partial(redraw, pack)
    )


def _entry(
    pack: PackReader,
    key: str,
    kind: ComponentKind,
    levers: tuple[Lever | None, Lever | None] = (None, None),
    shows: tuple[str, ...] = (),
) -> CatalogueEntry:
    copies = pack.game.pack.get(f"{key}.count", 1)
    # A seat is denied all copies of a tile. But a game with a scoring card seldom has a second
    # copy of it, and what is dealt is measured by the seats that get one.
    meets_all_copies = kind.shares_games
    weaker, stronger = levers
    # A card's VP are its points, and so no effect.
    gains = [it for it in _gains(pack, key) if kind is not CARDS or it.what != "points"]
    return CatalogueEntry(
        **pack.words(key),
        kind=kind,
        peer_group=kind.noun,
        copies=copies if meets_all_copies else 1,
        is_picked_once=copies == 1 and kind is not CARDS,
        shows=shows,
        weaker=weaker,
        stronger=stronger,
        effects=effects_dial({gain.key: gain.value for gain in gains}),
    )


def _gain(pack: PackReader, key: str) -> _Gain:
    """Of a sum it takes the first amount, and of an amount with ``per`` its ``times``."""
    what = key.rpartition(".")[2]
    if isinstance(pack.game.pack.get(key), list):
        key += "[0]"
    amount = pack.game.pack.get(key, 0)
    if isinstance(amount, int):
        return _Gain(what, key, amount)
    return _Gain(what, f"{key}.times", amount.get("times", 1))


def _gains(pack: PackReader, owner: str) -> list[_Gain]:
    """Those of a component's reward and of its points at the end. The greatest come first."""
    values = pack.game.pack[owner]
    gains = [_gain(pack, f"{owner}.reward.{what}") for what in values.get("reward", {})]
    if "end_points" in values:
        gains.append(_gain(pack, f"{owner}.end_points")._replace(what="points"))
    return sorted(gains, key=lambda gain: -gain.value)


def _card(pack: PackReader, key: str) -> CatalogueEntry:
    points = _gain(pack, f"{key}.reward.points")
    reward = next(iter(_gains(pack, key)), points)
    asked = pack.amounts(key, r"\.(pay\.|own\.|pay_different$|pay_same$)")
    most = len(WARES) if f"{key}.pay_different" in asked else MAX_AMOUNT
    words = {each: each.rpartition(".")[2] for each in asked}
    names = {each: f"{WARE_CHOICES.get(word, word)} in a set" for each, word in words.items()}
    weaker, stronger = _reward_levers(pack, reward, "each set")
    if asked and not weaker.values():
        weaker = pack.higher("let each set ask for more", next(iter(asked)), GOODS_TO_TRY, most)
    return replace(
        _entry(pack, key, CARDS, (weaker, stronger)),
        points=points_dial({points.key: points.value}),
        costs=Dial(asked, least=1, most=most) if asked else None,
        value_names={points.key: "VP for a set"} | names,
    )


def _fountain_card(pack: PackReader, key: str) -> CatalogueEntry:
    points = _gain(pack, f"{key}.points")
    has_own_rule = "words" in pack.facts["fountain_cards"][id_of(key)]
    return replace(
        _entry(pack, key, FOUNTAIN_CARDS, _reward_levers(pack, points, "it")),
        points=points_dial({points.key: points.value}),
        value_names={points.key: "VP" if has_own_rule else "VP for each feature"},
    )


def _tile(pack: PackReader, key: str, kind: ComponentKind) -> CatalogueEntry:
    """A tile's levers are its own reward or its chimneys. Without those, its features have them."""
    face: Face = pack.facts["tiles"][id_of(key)]
    features = [feature["kind"] for feature in face["features"]]
    shows = tuple(dict.fromkeys([face["building"]["id"]] if face["building"] else features))
    if gains := _gains(pack, key):
        return _entry(pack, key, kind, _reward_levers(pack, gains[0], "it"), shows)
    chimneys = f"{key}.chimneys"
    if chimneys not in pack.amounts(key, r"\.chimneys$"):
        return _entry(pack, key, kind, _feature_levers(pack, shows), shows)
    weaker = pack.lower("give it fewer chimneys", chimneys, CHIMNEYS_TO_TRY, least=0)
    stronger = pack.higher("give it more chimneys", chimneys, CHIMNEYS_TO_TRY, MAX_CHIMNEYS)
    return _entry(pack, key, kind, (weaker if pack.game.pack[chimneys] else None, stronger), shows)


def _feature_levers(pack: PackReader, shows: tuple[str, ...]) -> tuple[Lever | None, Lever | None]:
    rewards = [each for name in shows for each in _gains(pack, f"features.{name}")]
    if rewards:
        reward = next((each for each in rewards if pack.is_edited(each.key)), rewards[0])
        return _reward_levers(pack, reward, f"each completed {reward.key.split('.')[1]}")
    if "fountain" in shows:
        return pack.lower("let a fountain draw fewer cards", FOUNTAIN_DRAW, 1, least=1), None
    return None, None


def _reward_levers(pack: PackReader, gain: _Gain, giver: str) -> tuple[Lever, Lever]:
    what, key, value = gain
    if what == "points":
        less, more, most = "fewer VP", "more VP", MAX_POINTS
    else:
        less, more, most = f"a smaller amount of {what}", f"more {what}", MAX_AMOUNT
    # Advice takes no reward away, and turns none into a fine.
    least = 1 if value > 0 else 2 * value
    weaker = pack.lower(f"let {giver} give {less}", key, POINTS_TO_TRY, least)
    stronger = pack.higher(f"let {giver} give {more}", key, POINTS_TO_TRY, most)
    return weaker, stronger


def _frame_part(pack: PackReader, key: str) -> CatalogueEntry:
    goals: list[Goal] = pack.facts["frame_parts"][id_of(key)]
    if not goals:
        return _entry(pack, key, FRAMES)
    by_key = {f"{key}.goals[{index}].points": goal for index, goal in enumerate(goals)}
    return replace(
        _entry(pack, key, FRAMES),
        points=points_dial({each: goal["points"] for each, goal in by_key.items()}),
        value_names={each: f"VP for its {goal['feature']} goal" for each, goal in by_key.items()},
    )
