"""What the parts of a pack are called, and the whole text of each."""

from __future__ import annotations

from meeplesim._base.text import listed
from meeplesim._render.games.carpe_diem import sentences
from meeplesim._render.games.carpe_diem.facts import pack_facts
from meeplesim._render.scene import PackScene

NOUNS = {
    "cards": "scoring card",
    "light_tiles": "light tile",
    "dark_tiles": "dark tile",
    "fountain_cards": "fountain card",
    "frames": "frame part",
    "boards": "board",
    "features": "feature",
}
RULE_NAMES = {
    "start_points": "the seats' starting VP",
    "extra_goods": "the seats' extra starting goods",
    "tie_break": "who wins a tie",
    "movement": "the printing whose rule of movement holds",
    "phases": "the tiles of each phase",
    "rounds": "each player's turns in a phase",
    "spaces": "the spaces of the ring",
    "tiles_per_space": "the tiles on each space",
    "takes_per_space": "the tiles that are taken before a space is cleared",
    "side_row": "the tiles in the side row",
    "track": "the last space of the track",
    "bread_per_move": "the bread that buys a move to any space",
    "bread_per_set": "the bread that counts as one set",
    "penalty": "the VP that a card with no set costs",
    "leftovers_per_point": "the leftovers that give 1 VP",
    "fountain_draw": "the cards that a fountain draws",
    "limits_are_rules": "whether a run plays on at the engine's limits",
}
EXAMPLES = {
    "cards": [
        'deck = "a", pay = { coins = 2 }, reward = { points = 5 }',
        'deck = "b", pay_different = 3, reward = { points = 6 }',
        'deck = "c", own = { pond = 1, baker = 1 }, reward = { points = 3, bread = 1 }',
        'deck = "c", requires = { chimneys = "most" }, reward = { points = 8 }',
        'deck = "d", own = { baker = 1 }, reward = { points = 5 }, penalty = 8',
        'deck = "d", own = { market = 1 }, reward = { points = { per = "dwellings" } }',
    ],
    "light_tiles": [
        'sides = "pond . . .", reward = { fish = 1 }',
        'sides = "villa . villa .", chimneys = 2, cost = { coins = 1 }',
    ],
    "fountain_cards": [
        'per = "chimneys", every = 2, points = 1',
        "requires = { different_landscapes = 4 }, points = 9",
    ],
}


def full_text(pack: PackScene, key: str) -> str:
    facts = pack_facts(pack)
    section, _, id = key.partition(".")
    if section == "features":
        kind = facts["features"][id]
        return f"It {kind['words']}, and gives {kind['goal_points']} VP as a goal."
    if section in NOUNS:
        return " ".join([sentences.rules_text(pack, section, id), *_set_up(pack, section, id)])
    if key == "rules.penalty":
        return facts["penalty"] or ""
    abilities = {f"rules.abilities.{it['name']}": it["words"] for it in facts["abilities"]}
    return abilities.get(key, "")


def _set_up(pack: PackScene, section: str, id: str) -> list[str]:
    values = pack.values[section][id]
    said = []
    if section == "cards":
        said.append(f"Deck {values['deck'].upper()}.")
    if section == "frames" and (goals := pack_facts(pack)["frame_parts"][id]):
        lines = (f"{'through' if it['is_through'] else 'after'} {it['number']}" for it in goals)
        said.append(f"Lines: {listed(lines)}.")
    if values.get("count", 1) > 1:
        said.append(f"There are {values['count']} copies.")
    return said
