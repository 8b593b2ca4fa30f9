"""Pairs of components that are worth far more together than apart."""

CHEAP_ROOM = {"cost": {"wood": 1}, "points": 3, "walls": "ROOO"}

# Each pair is two keys, with the changes that plant it.
WRECKING = (
    ("rooms.wrecker", "rooms.salvage_yard"),
    {
        "tiles.breach.parts": [{"loot": {"gain": {"stone": 2, "food": 3}}}],
        "rooms.wrecker": {**CHEAP_ROOM, "effect": {"raze": 1}},
        "rooms.salvage_yard": {
            **CHEAP_ROOM,
            "color": "blue",
            "when": {"after": "raze"},
            "effect": {"gain": {"gold": 8, "food": 4}},
        },
    },
)
TIMBER = (
    ("rooms.timber_yard", "rooms.shipwright"),
    {
        "rooms.timber_yard": {**CHEAP_ROOM, "effect": {"gain": {"wood": 9}}},
        "rooms.shipwright": {**CHEAP_ROOM, "effect": {"pay": {"wood": 9}, "gain": {"gold": 9}}},
    },
)
HERB_TRADE = (
    ("cards.herbs_1", "cards.chimneys_2_coins"),
    {"cards.chimneys_2_coins.reward": {"herbs": 4}, "cards.herbs_1.reward.points": 4},
)
