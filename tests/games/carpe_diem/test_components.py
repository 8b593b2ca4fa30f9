"""The built-in pack against the list of components, typed here from the rules.

Most components are our reconstruction, so the provenance of each value is checked too.
"""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

import pytest

import meeplesim as ms

from .referee.pack import entries

LANDSCAPES = ["vineyard", "pond", "farm", "garden"]
DWELLINGS = ["merchant", "baker", "administrator", "craftsman"]
KINDS = LANDSCAPES + DWELLINGS
BUILDINGS = ["market", "bakery", "fountain"]
WARES = ["grapes", "fish", "chickens", "herbs"]
PRINTED = "printed"
REPORTED = "reported"
OURS = "reconstructed"


class Tile(NamedTuple):
    # Either a building, or the four sides in clockwise order.
    shows: str
    chimneys: int = 0


class Card(NamedTuple):
    deck: str
    # A card asks its player either to "pay" or to "own" something.
    verb: str
    asks: frozenset
    gives: frozenset
    provenance: str


def kind_at(index):
    """The reconstruction pairs kinds by their distance in a ring of all eight."""
    return KINDS[index % len(KINDS)]


@pytest.fixture(scope="module")
def tree():
    return ms.load("carpe-diem").pack.to_dict()


@pytest.fixture(scope="module")
def provenance():
    return {row["key"]: row["source"] for row in ms.load("carpe-diem").pack.dotted_keys()}


def provenance_under(provenance, *keys):
    """Every provenance that a value at or below these keys has."""
    prefixes = tuple(key + mark for key in keys for mark in ".[")
    return {each for key, each in provenance.items() if key in keys or key.startswith(prefixes)}


def tally(table, describe):
    """Count the copies in a section of the pack, by what `describe` says of each entry."""
    counts = Counter()
    for entry in entries(table).values():
        counts[describe(entry)] += entry["count"]
    return counts


def tile(entry):
    return Tile(entry.get("building") or entry["sides"], entry.get("chimneys", 0))


def test_light_tiles(tree):
    tiles = [Tile(building) for building in BUILDINGS] * 4
    for kind in LANDSCAPES:
        tiles += [Tile(f"{kind} . {kind} ."), Tile(f"{kind} {kind} . .")]
    for i, kind in enumerate(KINDS):
        tiles += [
            Tile(f"{kind} . . ."),
            Tile(f"villa . {kind} .", chimneys=1),
            Tile(f"{kind} {kind_at(i + 1)} . ."),
            Tile(f"{kind} . {kind_at(i + 2)} ."),
            Tile(f"{kind} {kind_at(i + 3)} . ."),
        ]
    for landscape, dwelling in zip(LANDSCAPES, DWELLINGS, strict=True):
        tiles.append(Tile(f"{landscape} . {dwelling} ."))
    tiles += [Tile("villa . . .", chimneys=1), Tile("villa villa villa .", chimneys=2)] * 4
    for sides in ("villa . villa .", "villa villa . ."):
        tiles += [Tile(sides, chimneys=1), Tile(sides, chimneys=2)] * 3
    assert len(tiles) == 84
    assert tally(tree["light_tiles"], tile) == Counter(tiles)


def test_dark_tiles(tree):
    tiles = [Tile(building) for building in BUILDINGS]
    tiles += [Tile(f"{kind} . . .") for kind in KINDS]
    tiles += [Tile("villa . . .", chimneys=1), Tile("villa . . .", chimneys=0)]
    tiles *= 3
    assert len(tiles) == 39
    assert tally(tree["dark_tiles"], tile) == Counter(tiles)


def test_only_one_tile_is_known(tree, provenance):
    known = {
        key: origin
        for key, origin in provenance.items()
        if key.startswith(("light_tiles.", "dark_tiles.")) and origin != OURS
    }
    fork = "light_tiles.villa_fork"
    assert known == {f"{fork}.sides": REPORTED, f"{fork}.chimneys": REPORTED}
    assert tile(tree["light_tiles"]["villa_fork"]) == Tile("villa villa villa .", chimneys=2)


def card(deck, asks, gives, provenance=OURS):
    """`asks` and `gives` name a thing once for each unit. A number gives that many points."""
    reward = {"points": gives} if isinstance(gives, int) else Counter(gives.split())
    verb = "pay" if deck in "ab" else "own"
    wanted = Counter(asks.split())
    return Card(deck, verb, frozenset(wanted.items()), frozenset(reward.items()), provenance)


def scoring_cards():
    known = {
        "herbs": REPORTED,
        "herbs herbs": PRINTED,
        "herbs herbs herbs": PRINTED,
        "chickens chickens chickens": PRINTED,
        "grapes fish chickens": PRINTED,
        "grapes fish chickens herbs": PRINTED,
        "merchant": PRINTED,
        "bakery": PRINTED,
        "farm": REPORTED,
        "pond garden": PRINTED,
    }

    def family(deck, sets, points):
        """A card for each of these sets, all of them worth the same."""
        return [card(deck, asks, points, known.get(asks, OURS)) for asks in map(" ".join, sets)]

    pairs = [("merchant", "baker"), ("administrator", "craftsman"), ("fountain", "garden")]
    return [
        *family("a", [[ware] for ware in WARES], points=1),
        *family("a", [[ware] * 2 for ware in WARES], points=4),
        *family("a", [[ware] * 3 for ware in WARES], points=7),
        *family("b", combinations(WARES, 2), points=3),
        *family("b", combinations(WARES, 3), points=5),
        *family("b", [WARES, WARES], points=8),
        *family("d", [[kind] for kind in KINDS + BUILDINGS], points=3),
        *family("d", combinations(LANDSCAPES, 2), points=7),
        *family("d", pairs, points=7),
        card("c", "chimneys " * 2, "bread", PRINTED),
        card("c", "chimneys " * 3, "coins steps", PRINTED),
        card("c", "chimneys " * 3, "coins bread", REPORTED),
        card("c", "villa", 3, PRINTED),
        card("c", "villa villa", "coins bread steps", PRINTED),
        card("c", "chimneys " * 2, "coins"),
        card("c", "chimneys " * 2, "steps"),
        card("c", "chimneys " * 3, "bread steps"),
        card("c", "chimneys " * 2, 2),
        card("c", "chimneys " * 4, 5),
        card("c", "villa", "coins bread"),
        card("c", "villa villa", 7),
        card("d", "landscapes " * 3, "coins bread", PRINTED),
        card("d", "dwellings " * 3, "coins bread"),
        card("d", "landscapes " * 2, 3),
        card("d", "dwellings " * 2, 3),
    ]


def test_scoring_cards_and_their_provenance(tree, provenance):
    found = Counter()
    for name, entry in entries(tree["cards"]).items():
        verb = "pay" if "pay" in entry else "own"
        (origin,) = provenance_under(provenance, f"cards.{name}.{verb}", f"cards.{name}.reward")
        asks = frozenset(entry[verb].items())
        gives = frozenset(entry["reward"].items())
        found[Card(entry["deck"], verb, asks, gives, origin)] += entry["count"]
    assert Counter(card.deck for card in scoring_cards()) == {"a": 12, "b": 12, "c": 12, "d": 24}
    assert found == Counter(scoring_cards())
    assert provenance["cards.all_wares.count"] == OURS


def test_fountain_cards_and_their_provenance(tree, provenance):
    kinds = ["villa", *KINDS, *BUILDINGS]
    cards = tally(tree["fountain_cards"], lambda entry: (entry["feature"], entry["points"]))
    assert cards == {(kind, 2): 2 for kind in kinds}
    for name, entry in entries(tree["fountain_cards"]).items():
        printed = entry["feature"] in ("merchant", "garden", "market", "villa")
        assert provenance[f"fountain_cards.{name}.points"] == (PRINTED if printed else OURS)
        assert provenance[f"fountain_cards.{name}.count"] == OURS


def test_villa_points_and_their_provenance(tree, provenance):
    assert tree["villas"]["points"] == [0, 1, 2, 3, 5, 7, 9, 12, 15, 18, 22, 26]
    known = {"points[3]": PRINTED, "points[5]": PRINTED, "points[11]": REPORTED}
    assert provenance["villas.points"] == OURS
    assert tree["villas"]["sources"] == known


def test_frame_parts(tree, provenance):
    def goal(feature, after):
        return {"feature": feature, "after": after}

    parts = []
    for i, kind in enumerate(KINDS):
        parts.append([goal("villa", after=1 + i % 2), goal(kind, after=4)])
        parts.append([goal(kind, after=1), goal(kind_at(i + 4), after=3)])
    found = []
    for entry in entries(tree["frames"]).values():
        found += [entry["goals"]] * entry["count"]
    assert len(found) == 16
    assert [part for part in parts if part not in found] == []
    assert provenance_under(provenance, "frames") == {OURS}


def test_rewards_and_goal_points(tree, provenance):
    rewards = {kind: {ware: 1} for kind, ware in zip(LANDSCAPES, WARES, strict=True)}
    rewards |= {"merchant": {"coins": 1}, "baker": {"bread": 2}, "administrator": {"steps": 2}}
    rewards |= {"market": {"coins": 1}, "bakery": {"bread": 1}}
    for kind in ["villa", *KINDS, *BUILDINGS]:
        feature = tree["features"][kind]
        key = f"features.{kind}"
        assert feature["reward"] == rewards.get(kind, {})
        assert feature["goal_points"] == (3 if kind == "villa" else 4)
        assert provenance_under(provenance, f"{key}.reward") <= {PRINTED}
        assert provenance[f"{key}.goal_points"] == (PRINTED if kind in ("villa", "baker") else OURS)


# The four boards stand side by side.
BOARDS = """
*..*.*   *....*   *.*..*   *....*
.*....   ...*..   ....*.   ..*...
..S.*.   *.S...   ..S...   ..S..*
*.....   ....*.   *....*   *.....
...*..   .*....   ..*...   ....*.
*....*   *..*.*   *....*   *.*..*
"""


def test_boards(tree, provenance):
    boards = Counter(zip(*map(str.split, BOARDS.strip().splitlines()), strict=True))
    assert ["".join(rows).count("*") for rows in boards] == [9] * 4
    assert tally(tree["boards"], lambda entry: tuple(entry["rows"])) == boards
    assert provenance_under(provenance, "boards") == {OURS}


def test_rule_constants_and_their_provenance(tree, provenance):
    rules = {
        "start_points": {"2p": [8, 9], "3p": [8, 9, 13], "4p": [8, 9, 10, 11]},
        "movement": "2018",
        "phases": ["light", "light", "light", "dark"],
        "rounds": 7,
        "spaces": 7,
        "tiles_per_space": 4,
        "takes_per_space": {"2p": 2, "3p": 3, "4p": 4},
        "side_row": 11,
        "track": 20,
        "bread_per_move": 1,
        "bread_per_set": 3,
        "penalty": 4,
        "leftovers_per_point": 2,
        "fountain_draw": 2,
    }
    assert {key: tree["rules"][key] for key in rules} == rules
    for key in rules:
        assert provenance_under(provenance, f"rules.{key}") == {
            REPORTED if key == "track" else PRINTED
        }


@pytest.mark.parametrize(
    ("players", "rows", "draw"),
    [
        ("2p", [".xx.", "xxxx", ".xx."], [2, 2, 2, 2]),
        ("3p", [".xxx", "xxxx", "xxx."], [2, 3, 2, 3]),
        ("4p", ["xxxx", "xxxx", "xxxx"], [3, 3, 2, 4]),
    ],
)
def test_card_grid(tree, provenance, players, rows, draw):
    grid = tree["grid"][players]
    assert grid["rows"] == rows
    assert [grid["draw"][deck] for deck in "abcd"] == draw
    assert provenance_under(provenance, f"grid.{players}") == {PRINTED}
