"""Drawn packs keep all that is known, and findings are counted over them."""

from collections import Counter
from itertools import combinations

import pytest

import meeplesim as ms
from meeplesim import studies
from meeplesim.studies._asking import open_experiment
from meeplesim.studies._questions.robustness import drawn_game
from tests.support.counts import scaled

CARPE = ms.load("carpe-diem", 3)
PACKS = scaled(quick=12, full=300)


def drawn_from(game, count=PACKS):
    experiment = open_experiment(game, "random", 1)
    return [drawn_game(experiment, number).pack for number in range(count)]


@pytest.fixture(scope="module")
def packs():
    return drawn_from(CARPE)


def test_known_values_stay_and_every_section_of_guesses_varies(packs):
    varied = set()
    for row in CARPE.pack.dotted_keys():
        if any(pack.get(row["key"]) != row["value"] for pack in packs):
            assert row["source"] == "reconstructed", row["key"]
            varied.add(row["key"].split(".")[0])
    tiles_and_cards = {"light_tiles", "dark_tiles", "cards", "fountain_cards"}
    assert varied == {"villas", "features", "frames", "boards", *tiles_and_cards}
    assert len({pack.hash for pack in packs}) == len(packs)


def test_every_count_of_the_box_is_kept(packs):
    for pack in packs:
        assert pack.check()["components"] == CARPE.pack.check()["components"]
        for board in pack["boards"].values():
            assert "".join(board["rows"]).count("*") == 9
            assert "S" in board["rows"][2][2:4] + board["rows"][3][2:4]


def test_the_villa_table_rises_through_its_known_values(packs):
    for points in (pack["villas.points"] for pack in packs):
        assert points == sorted(points)
        assert (points[3], points[5], points[11]) == (3, 7, 26)


def test_features_keep_their_sizes(packs):
    """Two tiles lengthen each landscape, and none a dwelling. No tile has three features."""
    for pack in packs:
        lengthening = Counter()
        for section, most_features in {"light_tiles": 2, "dark_tiles": 1}.items():
            for tile in pack[section].values():
                sides = Counter(tile.get("sides", "").replace(".", " ").split())
                assert len(sides) <= most_features
                lengthening += {kind: tile.get("count", 1) for kind in sides if sides[kind] > 1}
        del lengthening["villa"]
        assert lengthening == dict.fromkeys(["vineyard", "pond", "farm", "garden"], 2)


def test_no_two_goals_of_a_kind_can_face_each_other(packs):
    spans = set()
    for pack in packs:
        for ours, theirs in combinations([part["goals"] for part in pack["frames"].values()], 2):
            way, span = ("after", 6) if "after" in ours[0] else ("through", 7)
            faced = {(goal["feature"], span - goal[way]) for goal in theirs}
            assert not faced & {(goal["feature"], goal[way]) for goal in ours}
            spans.add(span)
    assert spans == {6, 7}


def test_what_a_user_has_typed_in_stays():
    goals = [{"feature": "pond", "through": 2, "points": 6}]
    typed = {"cards.pond.reward.points": 9, "frames.villa_pond.goals": goals, "villas.points": [5]}
    for pack in drawn_from(ms.load(CARPE.id, changes=typed), 5):
        assert {key: pack[key] for key in typed} == typed
        assert "through" in pack["frames.pond_baker.goals[0]"]


def test_a_guessed_room_of_cave_vs_cave_varies_too():
    game = ms.load("cave-vs-cave", changes={"rooms.stall.source": "reconstructed"})
    assert {pack["rooms.stall.points"] for pack in drawn_from(game)} == {5, 6, 7}


def test_start_points_far_apart_are_unfair_in_every_pack():
    game = ms.load(CARPE.id, 3, changes={"rules.start_points.3p": [8, 9, 20]})
    options = scaled(quick={"games": 1000, "agents": "random", "packs": 8}, full={"games": 1000})
    found = studies.robustness(game, seed=1, **options)
    for finding in ("the seats are unfair", "the 3rd seat wins more than its share"):
        row = found.table.filter(finding=finding).row(0, named=True)
        assert row["holds_in"] == row["clearly_in"] == row["packs"]
        values = found.figures.filter(finding=finding)["value"]
        assert (row["smallest"], row["largest"]) == (values.min(), values.max())


def test_a_finding_that_rests_on_a_guess_fails_in_some_packs():
    """Each drawn table of villas is up to a quarter off, and here villas only just give most."""
    table = {"source": "reconstructed", "points": [180], "sources": {"points": "reconstructed"}}
    game = ms.load(CARPE.id, changes={"villas": table})
    from_villas = game.simulate(4000, seed=1).points["villas"].mean()
    start = round(0.92 * from_villas)
    game = ms.load(CARPE.id, pack=game.pack, changes={"rules.start_points.2p": [start, start]})
    found = studies.robustness(game, 2000, "random", seed=1, packs=16)
    row = found.table.filter(finding="most VP come from villas").row(0, named=True)
    assert 0 < row["clearly_in"] <= row["holds_in"] <= row["packs"] - row["clearly_not_in"] < 15
    assert any("from villas" in it and "so it depends on our" in it for it in found.sentences)


def test_a_pack_without_guesses_has_nothing_to_vary(tmp_path):
    found = studies.robustness(ms.load("cave-vs-cave"), seed=1)
    assert found.table.is_empty()
    assert found.about["games"] == 0
    assert "nothing to vary" in found.sentences[0]
    found.save(tmp_path / "report.html")


def test_a_full_study_says_in_how_many_packs_its_seats_fare_alike():
    game = ms.load(CARPE.id, changes={"rules.start_points.2p": [8, 30]})
    study = studies.study(game, 240, "random", seed=1, components="boards.*")
    assert "That the seats are unfair holds in 10 of 10" in study["seats"].sentences[1]
    assert study["robustness"].about["games"] == 10 * 18
    assert "combos" in study


def test_chance_does_not_make_fair_seats_dependably_unfair():
    game = ms.load(CARPE.id, 4, changes={"rules.start_points.4p": [8, 8, 8, 8]})
    found = studies.robustness(game, 100, "random", seed=2, packs=10)
    assert found.table.select("finding", "holds_in").row(0) == ("the seats are unfair", 10)
    assert "this pack itself leaves it undecided. It clearly holds in 0" in found.sentences[1]


def test_it_says_what_varies():
    edited = ms.load(CARPE.id, changes={"villas.source": "custom"})
    said = [studies.robustness(it, 8, "random", 1, packs=2).sentences[0] for it in (CARPE, edited)]
    assert ["villas" in sentence for sentence in said] == [True, False]
    assert all("light tiles" in sentence for sentence in said)
