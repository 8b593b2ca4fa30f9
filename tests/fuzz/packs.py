"""Random packs, from mild edits to the stated limits."""

GOODS = ["wood", "stone", "emmer", "flax", "food", "gold"]
WARES = ["grapes", "fish", "chickens", "herbs"]
SIDES = [
    "villa",
    "vineyard",
    "pond",
    "farm",
    "garden",
    "merchant",
    "baker",
    "administrator",
    "craftsman",
]
BUILDINGS = ["market", "bakery", "fountain"]


def number(rng, low, high):
    return rng.choice(
        [low, high, rng.randint(low, high), *[min(high, max(low, rng.randint(0, 4)))] * 3]
    )


def amounts(rng, names, least=0):
    return {name: number(rng, 1, 99) for name in rng.sample(names, rng.randint(least, 3))}


def points(rng):
    return number(rng, -999, 999)


def effect(rng, on_a_tile=False):
    tasks = [
        {},
        {},
        {"dig": number(rng, 1, 9), "through_walls": rng.random() < 0.5},
        {"build": 1},
        {"raze": 1},
    ]
    pay = {
        good: rng.choice([1, 1, 2, "turns"]) for good in rng.sample(GOODS, rng.choice([0, 0, 1, 2]))
    }
    if rng.random() < 0.3:
        return {
            "pay": pay,
            **({"use": number(rng, 1, 9)} if on_a_tile and rng.random() < 0.5 else {"furnish": 1}),
        }
    more = rng.choice([{}, {}, {"pay_different": rng.randint(1, 6)}])
    return {
        "pay": pay,
        rng.choice(["gain", "top_up"]): amounts(rng, GOODS, 1),
        **more,
        **rng.choice(tasks),
    }


def room(rng):
    facts = {
        "cost": rng.choice([{}, amounts(rng, GOODS)]),
        "points": points(rng),
        "start": rng.random() < 0.5,
    }
    facts["walls"] = "".join(rng.choices("ROOO-", k=4))
    gain = {"gain": amounts(rng, GOODS, 1)}
    blue = [
        ({"take": "housework"}, effect(rng)),
        ({"use": [1, 2, 9]}, {"extra_rooms": number(rng, 1, 9)}),
        ({"gain": rng.choice(GOODS), "at_most": 99}, gain),
        ({"after": rng.choice(["dig", "build", "raze", "furnish"])}, gain),
    ]
    if rng.random() < 0.3:
        return facts | dict(zip(("when", "effect"), rng.choice(blue), strict=True), color="blue")
    return facts | rng.choice(
        [{"effect": effect(rng)}, {"choices": {"a": effect(rng), "b": effect(rng)}}]
    )


def cave_vs_cave(rng, pack):
    rows, columns = rng.randint(1, 6), rng.randint(1, 5)
    cells = rng.choices("??+.", k=rows * columns)
    cells[rng.randrange(len(cells))] = "E"
    caps = {good: number(rng, 0, 99) for good in GOODS}
    turns = [number(rng, 1, 9) for _ in range(number(rng, 1, 16))]
    yield {"rules.turns": {"1p": turns, "2p": turns}}
    yield {
        "rules.caps": caps,
        "rules.start_goods": {good: rng.randint(0, cap) for good, cap in caps.items()},
    }
    yield {"rules.walls": number(rng, 0, 99), "rules.solo.start_rooms": number(rng, 0, 63)}
    yield {
        "rules.convert_to_food": rng.sample(
            [good for good in GOODS if good != "food"], rng.randint(0, 5)
        )
    }
    yield {"cave.rows": ["".join(cells[row * columns :][:columns]) for row in range(rows)]}
    yield {"cavern.faces": rng.sample(range(5), rng.randint(1, 3))}
    yield {f"rooms.new{n}": room(rng) for n in range(number(rng, 1, 36))}
    for n in range(number(rng, 0, 6)):
        parts = [{f"p{part}": effect(rng, True)} for part in range(rng.randint(1, 3))]
        yield {f"tiles.new{n}": {"stage": number(rng, 1, 9), "parts": parts}}
    for section in ("rooms", "tiles"):
        ids = [id for id in pack[section] if id not in ("housework", "undergrowth")]
        yield {f"{section}.{id}.enabled": False for id in rng.sample(ids, rng.randint(0, len(ids)))}


def tile(rng):
    if rng.random() < 0.2:
        return {"building": rng.choice(BUILDINGS), "count": number(rng, 1, 15)}
    kinds = [rng.choice(SIDES), rng.choice(["craftsman", "craftsman2", "merchant", "villa", "."])]
    sides = [kinds[0], *rng.choices([*kinds, "."], k=3)]
    chimneys = {"chimneys": number(rng, 0, 6)} if "villa" in sides else {}
    return {"sides": " ".join(sides), "count": number(rng, 1, 15), **chimneys}


def card(rng):
    needs = rng.choice(
        [{"pay": amounts(rng, WARES, 1)}, {"own": amounts(rng, [*SIDES, "chimneys"], 1)}]
    )
    reward = amounts(rng, [*WARES, "coins", "bread", "steps"]) | {"points": points(rng)}
    return {"deck": rng.choice("abcd"), "reward": reward, "count": number(rng, 1, 20), **needs}


def carpe_diem(rng, pack):
    rows, columns, spaces, each = (
        rng.randint(2, 6),
        rng.randint(2, 6),
        rng.randint(4, 8),
        rng.randint(1, 4),
    )
    cells = rng.choices("..*", k=rows * columns)
    cells[rng.randrange(len(cells))] = "S"
    board = ["".join(cells[row * columns :][:columns]) for row in range(rows)]
    takes = dict.fromkeys(("2p", "3p", "4p"), rng.randint(1, each))
    yield {f"boards.{id}.rows": board for id in pack["boards"]}
    shape = {"spaces": spaces, "tiles_per_space": each, "takes_per_space": takes}
    shape["rounds"] = rng.randint(1, max(1, spaces * takes["2p"] // 4))
    yield {f"rules.{key}": value for key, value in shape.items()}
    yield {"rules.phases": rng.sample(["light", "light", "light", "dark"], rng.randint(1, 4))}
    limits = {
        "side_row": (0, 11),
        "track": (1, 99),
        "bread_per_move": (0, 99),
        "bread_per_set": (1, 99),
    }
    limits |= {"penalty": (0, 999), "leftovers_per_point": (1, 99), "fountain_draw": (1, 9)}
    for key, (low, high) in limits.items():
        yield {f"rules.{key}": number(rng, low, high)}
    yield {"villas.points": [points(rng) for _ in range(number(rng, 1, 100))]}
    for kind in SIDES + BUILDINGS:
        yield {f"features.{kind}.reward": amounts(rng, [*WARES, "coins", "bread", "steps"])}
    for back in ("light", "dark"):
        yield {f"{back}_tiles.new_{back}{n}": tile(rng) for n in range(rng.randint(1, 5))}
    yield {f"cards.new{n}": card(rng) for n in range(rng.randint(1, 9))}
    yield {f"fountain_cards.{id}.count": rng.choice([0, 0, 1]) for id in pack["fountain_cards"]}
    yield {
        "fountain_cards.new": {
            "feature": "fountain",
            "points": points(rng),
            "count": number(rng, 1, 30),
        }
    }
    goals = [
        {
            "feature": rng.choice(SIDES + BUILDINGS),
            rng.choice(["after", "through"]): rng.randint(1, 5),
            "points": points(rng),
        }
        for _ in range(rng.randint(0, 4))
    ]
    yield {"frames.new": {"goals": goals, "count": number(rng, 1, 40)}}


def changes(rng, game):
    share, edits = rng.random(), globals()[game.id.replace("-", "_")](rng, game.pack)
    return {key: value for edit in edits if rng.random() < share for key, value in edit.items()}
