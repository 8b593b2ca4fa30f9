"""Bad arguments, above all those that would otherwise give a confident, wrong answer."""

import polars as pl
import pytest

import meeplesim as ms
from meeplesim import studies
from tests.support.processes import command

CAVE = ms.load("cave-vs-cave")
SOLO = ms.load("cave-vs-cave", players=1)
CARPE = ms.load("carpe-diem")
COST = "rooms.state_room.cost.gold"


def estimate_of(games, amounts):
    table = pl.DataFrame({"game": games, "amount": amounts}, {"game": int, "amount": float})
    return studies.estimate(CAVE.simulate(5, seed=1), table)


# Each call, under a part of the message that it must fail with.
BAD_CALLS = {
    "a game from load()": lambda: studies.seats("cave-vs-cave"),
    "such as 0.02 for 2 percentage points": lambda: studies.seats(CAVE, tolerance=2),
    "one agent in every seat": lambda: studies.seats(CAVE, 16, ["greedy", "random"]),
    "games must be": lambda: studies.points(CAVE, 0),
    "mean `rooms.state_room`?": lambda: studies.strength(CAVE, components=["state_room"]),
    "at least one": lambda: studies.strength(CAVE, components=[]),
    "is in no game": lambda: studies.strength(SOLO, components="tiles.breach"),
    "for 2 players too": lambda: studies.compare(CAVE, SOLO),
    "a row for each": lambda: studies.compare(CAVE, CAVE, metrics={"x": lambda results: [1]}),
    "ambiguous": lambda: studies.tune(CAVE, {COST: (3, 9)}),
    "only a whole number": lambda: studies.tune(CAVE, {"rooms.shelf.walls": [1]}),
    "give --players 3": lambda: studies.tune(CARPE, {"rules.start_points.3p[2]": [10, 11]}),
    "a target is fair": lambda: studies.tune(CAVE, {COST: [1]}, "fun"),
    "mean `rooms.state_room`": lambda: studies.tune(CAVE, {COST: [1]}, "state_room"),
    "no seats to make fair": lambda: studies.tune(SOLO, {COST: [1]}),
    "about the same thing": lambda: studies.tune(CAVE, {COST: [1]}, ["score=5", "score=6"]),
    "1 to 24 targets": lambda: studies.tune(CAVE, {COST: [1]}, []),
    "no points to vary; rooms.*": lambda: studies.rebalance(CAVE, components="tiles.masonry"),
    "no costs to vary": lambda: studies.rebalance(CARPE, components="frames.*", vary="costs"),
    "points, costs, effects or several": lambda: studies.rebalance(CAVE, vary="walls"),
    "every component of the set is fixed": lambda: studies.rebalance(CAVE, fixed="rooms.*"),
    "mean `rooms.stall`": lambda: studies.rebalance(CAVE, fixed="rooms.stal"),
    "least_use is a share": lambda: studies.rebalance(CAVE, least_use=25),
    "band is a win share": lambda: studies.rebalance(CAVE, band=3),
    "a solo game has no seats": lambda: studies.rebalance(SOLO, fair_seats=True),
    "a pair takes two": lambda: studies.combos(CAVE, components="rooms.shelf"),
    "mean `villas`": lambda: studies.strategies(CARPE, sources="villa"),
    "'start' is no point source to lean on": lambda: studies.strategies(CARPE, sources="start"),
    "is dealt, not": lambda: studies.strategies(CARPE, components="frames.*"),
    "a group must name": lambda: studies.strategies(CAVE, components={"none": []}),
    "search:9 cannot learn": lambda: studies.strategies(CAVE, agents="search:9"),
    "random cannot learn": lambda: studies.strategies(CAVE, agents="random"),
    "packs must be": lambda: studies.robustness(CARPE, packs=0),
    "0 to 4": lambda: estimate_of(games=[9], amounts=[1]),
    "no rows": lambda: estimate_of(games=[], amounts=[]),
    "dealt, not chosen": lambda: CARPE.simulate(1, bans={0: "frames.*"}),
    "a banned seat must be": lambda: CAVE.simulate(1, bans={2: "rooms.*"}),
}


@pytest.mark.parametrize("message", BAD_CALLS)
def test_a_bad_argument_names_its_cause(message):
    with pytest.raises(ms.InputError) as raised:
        BAD_CALLS[message]()
    assert message in str(raised.value)


def test_a_mistyped_key_to_tune_gets_a_suggestion():
    with pytest.raises(ms.PackError, match="state_room"):
        studies.tune(CAVE, {"rooms.state_rom.points": [1]})


def test_a_comparison_points_out_an_edit_for_another_number_of_players():
    variant = ms.load(CARPE.id, changes={"rules.start_points.3p": [8, 9, 11]})
    found = studies.compare(CARPE, variant, 16, "random", seed=1)
    assert "give --players 3" in found.sentences[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("study cave-vs-cave --out report.pdf", "must end in .html"),
        ("study cave-vs-cave --precision 0", "percentage points"),
        ("study cave-vs-cave --tolerance 0.02", "write 2% for a share"),
        ("study cave-vs-cave --quick --precision 1", "either quick or"),
        ("compare cave-vs-cave", "give a second pack"),
        ("tune cave-vs-cave --vary rules.walls=3-9", "KEY=LOW..HIGH"),
        ("rebalance cave-vs-cave --out second.pdf", "must end in .toml, .xlsx or .html"),
        ("rebalance cave-vs-cave --least-use 0.25", "write 25% for a share"),
        ("strategies cave-vs-cave --components a=rooms.* --components a=tiles.*", "the same name"),
    ],
)
def test_a_mistake_in_a_command_is_a_short_message_and_writes_nothing(arguments, message, tmp_path):
    done = command(*arguments.split(), cwd=tmp_path)
    assert done.returncode == 2
    assert message in done.stderr
    assert list(tmp_path.iterdir()) == []
