"""Tiles, cards, frame parts and boards as rules text."""

from __future__ import annotations

from meeplesim._base.text import counted, listed, ordinal, with_article
from meeplesim._render.games.carpe_diem.facts import Face, Goal, Kind, pack_facts
from meeplesim._render.scene import PackScene
from meeplesim._render.words import in_a_sentence


def rules_text(pack: PackScene, section: str, id: str) -> str:
    facts = pack_facts(pack)
    match section:
        case "cards":
            return facts["cards"][id]["rule"]
        case "fountain_cards":
            usual = f"At the end, gain {fountain_card_in_short(pack, id, 'each completed')}."
            return facts["fountain_cards"][id].get("rule", usual)
        case "frames":
            goals = [_goal(pack, goal) for goal in facts["frame_parts"][id]]
            return f"At the end, gain {listed(goals)}." if goals else "It has no goal."
        case "boards":
            return _board_text(pack, id)
    return tile_text(facts["tiles"][id])


def _board_text(pack: PackScene, id: str) -> str:
    cells = [cell for row in pack_facts(pack)["boards"][id] for cell in row]
    has = [counted(sum(cell["is_banderole"] for cell in cells), "banderole")]
    if blocked := sum(cell["is_blocked"] for cell in cells):
        has.append(counted(blocked, "blocked cell"))
    return " ".join([f"Has {listed(has)}.", *pack_facts(pack)["board_words"][id]])


def fountain_card_in_short(pack: PackScene, id: str, each: str = "each") -> str:
    """Such as "2 VP for each villa"."""
    card = pack_facts(pack)["fountain_cards"][id]
    return card.get("words") or f"{card['points']} VP for {each} {card['feature']['name']}"


def card_in_short(pack: PackScene, id: str) -> str:
    """Such as "pay 2 herbs for 4 VP"."""
    return pack_facts(pack)["cards"][id]["short"]


def extra_goods(pack: PackScene) -> list[str]:
    """A sentence for each seat that the rules give more to start with."""
    by_players = pack.values["rules"].get("extra_goods", {})
    return [
        f"With {players} players, the {ordinal(seat)} seat starts with {_in_plain_words(goods)}."
        for players in (2, 3, 4)
        for seat, goods in enumerate(by_players.get(f"{players}p", []))
        if any(goods.values())
    ]


def tile_in_short(face: Face) -> str:
    """Such as "the villa and pond tile"."""
    building = face["building"]
    kinds = [building["name"]] if building else [it["kind"] for it in face["features"]]
    return f"the {listed(kinds or ['grass'])} tile"


def _in_plain_words(goods: dict[str, int]) -> str:
    return in_a_sentence({name.replace("steps", "track steps"): n for name, n in goods.items()})


def _goal(pack: PackScene, goal: Goal) -> str:
    name = pack_facts(pack)["features"][goal["feature"]]["name"]
    return f"{goal['points']} VP for a completed {name} on its line"


def tile_text(face: Face) -> str:
    shows = _building_text(face["building"]) if face["building"] else _sides_text(face)
    return f"{shows} {face['terms']}".strip()


def _building_text(building: Kind) -> str:
    deed = "" if building["is_as_printed"] else f", which {building['words']}"
    return f"Shows {with_article(building['name'])}{deed}."


def _sides_text(face: Face) -> str:
    parts = [
        f"{each['kind']} on {counted(len(each['sides']), 'side')}" for each in face["features"]
    ]
    chimneys = f", with {counted(face['chimneys'], 'chimney')}" if face["chimneys"] else ""
    return f"Shows {listed(parts) if parts else 'only grass'}{chimneys}."
