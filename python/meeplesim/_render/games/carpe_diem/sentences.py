"""Tiles, cards, frame parts and boards as rules text."""

from __future__ import annotations

from meeplesim._base.text import counted, listed
from meeplesim._render.games.carpe_diem.facts import Face, Goal, pack_facts
from meeplesim._render.scene import PackScene
from meeplesim._render.words import in_a_sentence


def rules_text(pack: PackScene, section: str, id: str) -> str:
    facts = pack_facts(pack)
    values = pack.values[section][id]
    match section:
        case "cards":
            verb = "pay" if facts["cards"][id]["is_red"] else "own"
            reward = in_a_sentence(_in_plain_words(values["reward"]))
            return f"For each set of {in_a_sentence(values[verb])} that you {verb}, gain {reward}."
        case "fountain_cards":
            return f"At the end, gain {values['points']} VP for each completed {values['feature']}."
        case "frames":
            goals = [_goal(goal) for goal in facts["frame_parts"][id]]
            return f"At the end, gain {listed(goals)}." if goals else "It has no goal."
        case "boards":
            banderoles = sum(cell["is_banderole"] for row in facts["boards"][id] for cell in row)
            return f"Has {counted(banderoles, 'banderole')}."
    return tile_text(facts["tiles"][id])


def card_in_short(pack: PackScene, id: str) -> str:
    """Such as "pay 2 herbs for 4 VP"."""
    card = pack.values["cards"][id]
    verb = "pay" if pack_facts(pack)["cards"][id]["is_red"] else "own"
    return (
        f"{verb} {in_a_sentence(card[verb])} for {in_a_sentence(_in_plain_words(card['reward']))}"
    )


def tile_in_short(face: Face) -> str:
    """Such as "the villa and pond tile"."""
    kinds = [face["building"]] if face["building"] else [it["kind"] for it in face["features"]]
    return f"the {listed(kinds or ['grass'])} tile"


def _in_plain_words(reward: dict[str, int]) -> dict[str, int]:
    names = {"points": "VP", "steps": "track steps"}
    return {names.get(name, name): amount for name, amount in reward.items()}


def _goal(goal: Goal) -> str:
    return f"{goal['points']} VP for a completed {goal['feature']} on its line"


def tile_text(face: Face) -> str:
    if face["building"] is not None:
        return f"Shows a {face['building']}."
    parts = [
        f"{each['kind']} on {counted(len(each['sides']), 'side')}" for each in face["features"]
    ]
    chimneys = f", with {counted(face['chimneys'], 'chimney')}" if face["chimneys"] else ""
    return f"Shows {listed(parts) if parts else 'only grass'}{chimneys}."
