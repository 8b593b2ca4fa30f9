"""Carpe Diem against its referee, and the built-in pack against the rules' list of components."""

from collections import Counter
from itertools import combinations

import pytest

import meeplesim as ms
from tests.games.carpe_diem.referee.compare import DisagreementError
from tests.games.carpe_diem.referee.coverage import INVENTED_CASES
from tests.games.carpe_diem.referee.deal import broken_set_up_rules
from tests.games.carpe_diem.referee.faults import FAULTS
from tests.games.carpe_diem.referee.pack import entries
from tests.games.carpe_diem.referee.run import PLAYERS, load, play, required_labels, run, schedule

SEED = 1
MATCHES = schedule(built_in=50, edited=6, seed=SEED)
# Too rare for so few games to be sure of. The long run must reach these as well.
RARE = {
    "ruling 5: a merchant converts the wares of the same tile",
    "ruling 5: a merchant waits for a craftsman",
    "ruling 5: a merchant comes between two craftsmen",
    "rule: a chain of three craftsmen",
    "pack: two merchants at once",
}


@pytest.fixture(scope="module")
def counts():
    return run(MATCHES)


def test_engine_and_referee_agree(counts):
    assert counts["games"] == len(MATCHES)
    assert counts["steps"] > 100 * counts["games"]


def test_compared_games_cover_the_components_and_rulings(counts):
    assert {label for group, label in required_labels() if not counts[group, label]} <= RARE


def test_the_pack_file_brings_its_components_into_play(counts):
    assert [label for label in INVENTED_CASES if not counts["invented", label]] == []


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.__name__)
def test_planted_fault_is_caught(counts, fault):
    # `counts` shows that the clean referee gets through these same games.
    matches = [match for match in MATCHES if match.variant == fault.variant]
    assert len(matches) == counts[fault.variant]
    with pytest.raises(DisagreementError):
        [play(match, fault) for match in matches]


@pytest.mark.parametrize("players", PLAYERS)
def test_set_up_is_valid_and_can_put_anything_anywhere(players):
    game, pack = load("built-in", players).game, load("built-in", players).pack
    deals = [game.new_state(SEED, deal).to_dict() for deal in range(400)]
    assert [rule for deal in deals for rule in broken_set_up_rules(pack, deal)] == []
    assert len(pack.spots) == {2: 9, 3: 13, 4: 17}[players]

    seats = [(seat, player) for deal in deals for seat, player in enumerate(deal["players"])]
    assert len({(seat, player["space"]) for seat, player in seats}) == players * 7
    assert len({(seat, player["board"]) for seat, player in seats}) == players * 4
    assert len({frame for _, player in seats for frame in player["frames"].items()}) == 4 * 16
    cards = [place for deal in deals for place in deal["grid"].items()]
    assert {card for _, card in cards} == pack.cards.keys()
    assert len({(cell, pack.cards[card]["deck"]) for cell, card in cards}) == len(pack.grid) * 4
    assert {deal["fountain_deck"][0]["card"] for deal in deals} == pack.fountain_cards.keys()


# From here on, everything is typed from the rules, and not from the pack.

K = ["vineyard", "pond", "farm", "garden", "merchant", "baker", "administrator", "craftsman"] * 2
LANDSCAPES = K[:4]
BUILDINGS = ["market", "bakery", "fountain"]
WARES = ["grapes", "fish", "chickens", "herbs"]
PRINTED, REPORTED, OURS = "printed", "reported", "reconstructed"


@pytest.fixture(scope="module")
def tree():
    return ms.load("carpe-diem").pack.to_dict()


@pytest.fixture(scope="module")
def sources():
    return {row["key"]: row["source"] for row in ms.load("carpe-diem").pack.dotted_keys()}


def sources_under(sources, *keys):
    starts = tuple(key + mark for key in keys for mark in ".[")
    return {source for key, source in sources.items() if key in keys or key.startswith(starts)}


def tally(table, describe):
    return Counter(describe(e) for e in entries(table).values() for _ in range(e["count"]))


def tile(entry):
    return entry.get("building") or entry["sides"], entry.get("chimneys", 0)


def test_light_tiles(tree):
    tiles = [(building, 0) for building in BUILDINGS] * 4
    for kind in LANDSCAPES:
        tiles += [(f"{kind} . {kind} .", 0), (f"{kind} {kind} . .", 0)]
    for i in range(8):
        tiles += [(f"{K[i]} . . .", 0), (f"villa . {K[i]} .", 1), (f"{K[i]} {K[i + 1]} . .", 0)]
        tiles += [(f"{K[i]} . {K[i + 2]} .", 0), (f"{K[i]} {K[i + 3]} . .", 0)]
    tiles += [(f"{K[i]} . {K[i + 4]} .", 0) for i in range(4)]
    tiles += [("villa . . .", 1), ("villa villa villa .", 2)] * 4
    tiles += [(sides, n) for sides in ("villa . villa .", "villa villa . .") for n in (1, 2)] * 3
    assert len(tiles) == 84
    assert tally(tree["light_tiles"], tile) == Counter(tiles)


def test_dark_tiles(tree):
    tiles = [(building, 0) for building in BUILDINGS] + [(f"{kind} . . .", 0) for kind in K[:8]]
    tiles = [*tiles, ("villa . . .", 1), ("villa . . .", 0)] * 3
    assert len(tiles) == 39
    assert tally(tree["dark_tiles"], tile) == Counter(tiles)


def test_only_one_tile_is_known(tree, sources):
    known = {
        key: source
        for key, source in sources.items()
        if key.startswith(("light_tiles.", "dark_tiles.")) and source != OURS
    }
    fork = "light_tiles.villa_fork"
    assert known == {f"{fork}.sides": REPORTED, f"{fork}.chimneys": REPORTED}
    assert tile(tree["light_tiles"]["villa_fork"]) == ("villa villa villa .", 2)


def card(deck, asks, gives, source=OURS):
    """`asks` and `gives` name a thing once for each unit; a number gives points."""
    reward = {"points": gives} if isinstance(gives, int) else Counter(gives.split())
    how = "pay" if deck in "ab" else "own"
    return deck, how, frozenset(Counter(asks.split()).items()), frozenset(reward.items()), source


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
    groups = [
        *(("a", [[ware] * n for ware in WARES], points) for n, points in [(1, 1), (2, 4), (3, 7)]),
        ("b", combinations(WARES, 2), 3),
        ("b", combinations(WARES, 3), 5),
        ("b", [WARES, WARES], 8),
        ("d", [[kind] for kind in K[:8] + BUILDINGS], 3),
        ("d", combinations(LANDSCAPES, 2), 7),
        ("d", [("merchant", "baker"), ("administrator", "craftsman"), ("fountain", "garden")], 7),
    ]
    return [
        *(
            card(deck, asks, points, known.get(asks, OURS))
            for deck, sets, points in groups
            for asks in map(" ".join, sets)
        ),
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


def test_scoring_cards_and_their_sources(tree, sources):
    found = Counter()
    for name, entry in entries(tree["cards"]).items():
        how = "pay" if "pay" in entry else "own"
        (source,) = sources_under(sources, f"cards.{name}.{how}", f"cards.{name}.reward")
        asks, gives = frozenset(entry[how].items()), frozenset(entry["reward"].items())
        found[entry["deck"], how, asks, gives, source] += entry["count"]
    assert Counter(deck for deck, *_ in scoring_cards()) == {"a": 12, "b": 12, "c": 12, "d": 24}
    assert found == Counter(scoring_cards())
    assert sources["cards.all_wares.count"] == OURS


def test_fountain_cards_and_their_sources(tree, sources):
    kinds = ["villa", *K[:8], *BUILDINGS]
    cards = tally(tree["fountain_cards"], lambda entry: (entry["feature"], entry["points"]))
    assert cards == {(kind, 2): 2 for kind in kinds}
    for name, entry in entries(tree["fountain_cards"]).items():
        printed = entry["feature"] in ("merchant", "garden", "market", "villa")
        assert sources[f"fountain_cards.{name}.points"] == (PRINTED if printed else OURS)
        assert sources[f"fountain_cards.{name}.count"] == OURS


def test_villa_points_and_their_sources(tree, sources):
    assert tree["villas"]["points"] == [0, 1, 2, 3, 5, 7, 9, 12, 15, 18, 22, 26]
    known = {"points[3]": PRINTED, "points[5]": PRINTED, "points[11]": REPORTED}
    assert (sources["villas.points"], tree["villas"]["sources"]) == (OURS, known)


def test_frame_parts(tree, sources):
    parts = [(("villa", 1 + i % 2), (K[i], 4)) for i in range(8)]
    parts += [((K[i], 1), (K[i + 4], 3)) for i in range(8)]
    goals = [[{"feature": kind, "after": line} for kind, line in part] for part in parts]
    found = [e["goals"] for e in entries(tree["frames"]).values() for _ in range(e["count"])]
    assert len(found) == 16
    assert [part for part in goals if part not in found] == []
    assert sources_under(sources, "frames") == {OURS}


def test_rewards_and_goal_points(tree, sources):
    rewards = {kind: {ware: 1} for kind, ware in zip(LANDSCAPES, WARES, strict=True)}
    rewards |= {"merchant": {"coins": 1}, "baker": {"bread": 2}, "administrator": {"steps": 2}}
    rewards |= {"market": {"coins": 1}, "bakery": {"bread": 1}}
    for kind in ["villa", *K[:8], *BUILDINGS]:
        feature, key = tree["features"][kind], f"features.{kind}"
        assert feature["reward"] == rewards.get(kind, {})
        assert feature["goal_points"] == (3 if kind == "villa" else 4)
        assert sources_under(sources, f"{key}.reward") <= {PRINTED}
        assert sources[f"{key}.goal_points"] == (PRINTED if kind in ("villa", "baker") else OURS)


BOARDS = """
*..*.*   *....*   *.*..*   *....*
.*....   ...*..   ....*.   ..*...
..S.*.   *.S...   ..S...   ..S..*
*.....   ....*.   *....*   *.....
...*..   .*....   ..*...   ....*.
*....*   *..*.*   *....*   *.*..*
"""


def test_boards(tree, sources):
    boards = Counter(zip(*map(str.split, BOARDS.strip().splitlines()), strict=True))
    assert ["".join(rows).count("*") for rows in boards] == [9] * 4
    assert tally(tree["boards"], lambda entry: tuple(entry["rows"])) == boards
    assert sources_under(sources, "boards") == {OURS}


def test_rule_constants_and_their_sources(tree, sources):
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
        assert sources_under(sources, f"rules.{key}") == {REPORTED if key == "track" else PRINTED}


@pytest.mark.parametrize(
    ("players", "rows", "draw"),
    [
        ("2p", [".xx.", "xxxx", ".xx."], [2, 2, 2, 2]),
        ("3p", [".xxx", "xxxx", "xxx."], [2, 3, 2, 3]),
        ("4p", ["xxxx", "xxxx", "xxxx"], [3, 3, 2, 4]),
    ],
)
def test_card_grid(tree, sources, players, rows, draw):
    grid = tree["grid"][players]
    assert (grid["rows"], [grid["draw"][deck] for deck in "abcd"]) == (rows, draw)
    assert sources_under(sources, f"grid.{players}") == {PRINTED}
