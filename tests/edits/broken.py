"""Components that are far too strong, each to be hidden among eight harmless ones."""
# ruff: noqa: E501

from typing import NamedTuple

import meeplesim as ms

HARMLESS = {
    "cave-vs-cave": """
rooms.pantry = { cost = { wood = 1 }, points = 3, walls = "RO-O", effect = { gain = { food = 2 } } }
rooms.niche = { cost = { stone = 1 }, points = 2, walls = "R--O", end_points = { per = "walls", at_most = 3 } }
rooms.sawmill = { cost = { stone = 2 }, points = 4, walls = "RO-R", effect = { pay = { food = 1 }, gain = { wood = 2 } } }
rooms.tavern = { cost = { wood = 2 }, points = 4, walls = "RO-O", effect = { pay = { emmer = 2 }, gain = { points = 2 } } }
rooms.cistern = { cost = { stone = 2 }, points = 5, walls = "R--R", raise_caps = { food = 3 } }
rooms.lodge = { cost = { wood = 2, stone = 1 }, points = 6, walls = "RR-R", effect = { gain = { flax = 1, wood = 1 } } }
rooms.cellar = { cost = { wood = 2 }, points = 3, walls = "RO-O", abilities.stock = { when = { at = "furnished" }, effect = { gain = { food = 2 } } } }
rooms.rope_walk = { cost = { wood = 1, flax = 2 }, points = 5, walls = "-R-R", effect = { pay = { flax = 1 }, gain = { stone = 2 } } }
""",
    "carpe-diem": """
cards.toll = { deck = "a", pay = { coins = 2 }, reward = { points = 4 } }
cards.basket = { deck = "b", pay_different = 3, reward = { points = 5 } }
cards.parade = { deck = "c", own = { banderoles = 3 }, reward = { points = 3 } }
cards.bread_dole = { deck = "d", own = { baker = 1 }, reward = { points = 4 }, penalty = 5 }
fountain_cards.smoke = { per = "chimneys", every = 3, points = 1 }
fountain_cards.variety = { requires = { different_dwellings = 3 }, points = 4 }
light_tiles.fish_pool = { sides = "pond . . .", cost = { coins = 1 }, reward = { fish = 1 } }
light_tiles.gate = { sides = "villa . . .", reward = { steps = 1 } }
""",
}


class Broken(NamedTuple):
    game_id: str
    key: str
    lines: str

    def hidden(self, folder, players=2):
        """The game with it, and with the harmless ones."""
        path = folder / "broken.toml"
        path.write_text(f'extends = "{self.game_id}"\n{HARMLESS[self.game_id]}{self.lines}\n')
        return ms.load(self.game_id, players, pack=path)


def broken(game_id, key, value, more=""):
    return Broken(game_id, key, f"{more}\n{key} = {value}")


BROKEN = [
    broken(
        "cave-vs-cave",
        "rooms.tithe_barn",
        """{ cost = { wood = 1 }, points = -2, walls = "RO-O", effect = { gain = { points = { per = "round" } } } }""",
    ),
    broken(
        "cave-vs-cave",
        "rooms.distillery",
        """{ cost = { stone = 1 }, points = 0, walls = "R--O", effect = { pay = { emmer = 1 }, gain = { brandy = 1 }, repeat = 4 } }""",
        "goods.brandy = { points = 2 }",
    ),
    broken(
        "cave-vs-cave",
        "rooms.dragon_egg",
        """{ cost = { food = 3 }, points = -4, walls = "RO-O", abilities.hatching = { when = { at = "round_end" }, effect = { gain = { points = 4 } } } }""",
    ),
    broken(
        "cave-vs-cave",
        "rooms.robbers_den",
        """{ cost = { wood = 2 }, points = -1, walls = "RO-O", effect = { steal = { gold = 3, food = 2 } } }""",
    ),
    broken(
        "cave-vs-cave",
        "rooms.labyrinth",
        """{ cost = { stone = 2 }, points = -3, walls = "R--O", end_points = { per = "walls", times = 5 } }""",
    ),
    broken(
        "cave-vs-cave",
        "rooms.patron",
        """{ color = "blue", cost = { gold = 1 }, points = -2, walls = "RO-O", when = { after = "furnish", by = "anyone" }, effect = { gain = { points = 2 } } }""",
    ),
    broken(
        "cave-vs-cave",
        "tiles.gold_seam",
        """{ stage = 1, accumulate = { gold = 3 } }""",
    ),
    broken(
        "carpe-diem",
        "light_tiles.colossus",
        """{ building = "colossus", count = 4 }""",
        """features.colossus = { building = true, end_points = { per = "neighbours", times = 4 } }""",
    ),
    broken(
        "carpe-diem",
        "fountain_cards.heir",
        """{ per = "banderoles", points = 3, count = 2 }""",
    ),
    broken(
        "carpe-diem",
        "cards.census",
        """{ deck = "c", own = { tiles = 2 }, reward = { points = 2 }, count = 4 }""",
    ),
]
