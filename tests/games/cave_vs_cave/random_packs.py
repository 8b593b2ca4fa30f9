"""Random changes to the pack, from mild edits to the stated limits."""

from tests.fuzz.values import amounts, grid, number, points

GOODS = ["wood", "stone", "emmer", "flax", "food", "gold"]
# Blue rooms name these tiles, so they stay in the game.
NEEDED_TILES = ("housework", "undergrowth")


def random_edits(rng, pack):
    """Yield groups of changes. Each group can be made without the others."""
    turns = [number(rng, 1, 9) for _ in range(number(rng, 1, 16))]
    yield {"rules.turns": {"1p": turns, "2p": turns}}

    caps = {good: number(rng, 0, 99) for good in GOODS}
    start_goods = {good: rng.randint(0, cap) for good, cap in caps.items()}
    yield {"rules.caps": caps, "rules.start_goods": start_goods}

    yield {"rules.walls": number(rng, 0, 99), "rules.solo.start_rooms": number(rng, 0, 63)}

    convertible = [good for good in GOODS if good != "food"]
    yield {"rules.convert_to_food": rng.sample(convertible, rng.randint(0, len(convertible)))}

    cave = grid(rng, rows=rng.randint(1, 6), columns=rng.randint(1, 5), marks="??+.", once="E")
    yield {"cave.rows": cave}
    yield {"cavern.faces": rng.sample(range(5), rng.randint(1, 3))}

    yield {f"rooms.new{n}": room(rng) for n in range(number(rng, 1, 36))}
    for n in range(number(rng, 0, 6)):
        yield {f"tiles.new{n}": tile(rng)}

    for section in ("rooms", "tiles"):
        names = [name for name in pack[section] if name not in NEEDED_TILES]
        removed = rng.sample(names, rng.randint(0, len(names)))
        yield {f"{section}.{name}.enabled": False for name in removed}


def tile(rng):
    parts = [{f"p{part}": effect(rng, on_a_tile=True)} for part in range(rng.randint(1, 3))]
    return {"stage": number(rng, 1, 9), "parts": parts}


def room(rng):
    entry = {
        "cost": rng.choice([{}, amounts(rng, GOODS)]),
        "points": points(rng),
        "start": rng.random() < 0.5,
        "walls": "".join(rng.choices("ROOO-", k=4)),
    }
    if rng.random() < 0.3:
        return entry | {"color": "blue"} | blue_ability(rng)
    if rng.random() < 0.5:
        return entry | {"effect": effect(rng)}
    return entry | {"choices": {"a": effect(rng), "b": effect(rng)}}


def blue_ability(rng):
    gain = {"gain": amounts(rng, GOODS, least=1)}
    task = rng.choice(["dig", "build", "raze", "furnish"])
    return rng.choice(
        [
            {"when": {"take": "housework"}, "effect": effect(rng)},
            {"when": {"use": [1, 2, 9]}, "effect": {"extra_rooms": number(rng, 1, 9)}},
            {"when": {"gain": rng.choice(GOODS), "at_most": 99}, "effect": gain},
            {"when": {"after": task}, "effect": gain},
        ]
    )


def effect(rng, on_a_tile=False):
    paid = rng.sample(GOODS, rng.choice([0, 0, 1, 2]))
    entry = {"pay": {good: rng.choice([1, 1, 2, "turns"]) for good in paid}}
    if rng.random() < 0.3:
        # Only an action tile can use rooms.
        if on_a_tile and rng.random() < 0.5:
            return entry | {"use": number(rng, 1, 9)}
        return entry | {"furnish": 1}

    entry[rng.choice(["gain", "top_up"])] = amounts(rng, GOODS, least=1)
    if rng.random() < 1 / 3:
        entry["pay_different"] = rng.randint(1, len(GOODS))
    dig = {"dig": number(rng, 1, 9), "through_walls": rng.random() < 0.5}
    return entry | rng.choice([{}, {}, dig, {"build": 1}, {"raze": 1}])
