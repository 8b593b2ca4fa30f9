"""Random changes to the pack, from mild edits to the stated limits."""

from tests.fuzz.values import amounts, grid, number, points

WARES = ["grapes", "fish", "chickens", "herbs"]
REWARDS = [*WARES, "coins", "bread", "steps"]
LANDSCAPES = ["vineyard", "pond", "farm", "garden"]
DWELLINGS = ["merchant", "baker", "administrator", "craftsman"]
SIDES = ["villa", *LANDSCAPES, *DWELLINGS]
BUILDINGS = ["market", "bakery", "fountain"]
FEATURES = SIDES + BUILDINGS
# The lowest and the highest value of each constant.
RULE_LIMITS = {
    "side_row": (0, 11),
    "track": (1, 99),
    "bread_per_move": (0, 99),
    "bread_per_set": (1, 99),
    "penalty": (0, 999),
    "leftovers_per_point": (1, 99),
    "fountain_draw": (1, 9),
}


def random_edits(rng, pack):
    """Yield groups of changes. Each group can be made without the others."""
    board = grid(rng, rows=rng.randint(2, 6), columns=rng.randint(2, 6), marks="..*", once="S")
    yield {f"boards.{name}.rows": board for name in pack["boards"]}

    yield shape_of_a_phase(rng)
    yield {"rules.phases": rng.sample(["light", "light", "light", "dark"], rng.randint(1, 4))}
    for key, (low, high) in RULE_LIMITS.items():
        yield {f"rules.{key}": number(rng, low, high)}

    yield {"villas.points": [points(rng) for _ in range(number(rng, 1, 100))]}
    for kind in FEATURES:
        yield {f"features.{kind}.reward": amounts(rng, REWARDS)}

    for shade in ("light", "dark"):
        yield {f"{shade}_tiles.new_{shade}{n}": tile(rng) for n in range(rng.randint(1, 5))}
    yield {f"cards.new{n}": card(rng) for n in range(rng.randint(1, 9))}
    yield {f"fountain_cards.{name}.count": rng.choice([0, 0, 1]) for name in pack["fountain_cards"]}
    yield {"fountain_cards.new": fountain_card(rng)}
    yield {"frames.new": frame_part(rng)}


def shape_of_a_phase(rng):
    """Spaces and rounds, such that four players do not run out of tiles."""
    spaces = rng.randint(4, 8)
    tiles_per_space = rng.randint(1, 4)
    takes = rng.randint(1, tiles_per_space)
    return {
        "rules.spaces": spaces,
        "rules.tiles_per_space": tiles_per_space,
        "rules.takes_per_space": dict.fromkeys(("2p", "3p", "4p"), takes),
        "rules.rounds": rng.randint(1, spaces * takes // 4),
    }


def tile(rng):
    count = number(rng, 1, 15)
    if rng.random() < 0.2:
        return {"building": rng.choice(BUILDINGS), "count": count}
    first = rng.choice(SIDES)
    second = rng.choice(["craftsman", "craftsman2", "merchant", "villa", "."])
    sides = [first, *rng.choices([first, second, "."], k=3)]
    entry = {"sides": " ".join(sides), "count": count}
    if "villa" in sides:
        entry["chimneys"] = number(rng, 0, 6)
    return entry


def card(rng):
    entry = {
        "deck": rng.choice("abcd"),
        "reward": amounts(rng, REWARDS) | {"points": points(rng)},
        "count": number(rng, 1, 20),
    }
    if rng.random() < 0.5:
        return entry | {"pay": amounts(rng, WARES, least=1)}
    return entry | {"own": amounts(rng, [*SIDES, "chimneys"], least=1)}


def fountain_card(rng):
    return {"feature": "fountain", "points": points(rng), "count": number(rng, 1, 30)}


def frame_part(rng):
    goals = [goal(rng) for _ in range(rng.randint(0, 4))]
    return {"goals": goals, "count": number(rng, 1, 40)}


def goal(rng):
    line = rng.choice(["after", "through"])
    return {"feature": rng.choice(FEATURES), line: rng.randint(1, 5), "points": points(rng)}
