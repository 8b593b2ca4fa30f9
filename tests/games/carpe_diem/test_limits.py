"""A run counts no game that a limit of the engine has changed, unless the pack allows that."""

import pytest

import meeplesim as ms
from meeplesim import studies

from .positions import edited

INTEREST = {"when": {"at": "phase_start"}, "reward": {"coins": {"per": "coins", "times": 9}}}
RUNAWAY = {"rules.extra_goods.2p": [{"coins": 5}, {}], "rules.abilities.interest": INTEREST}


def with_only_this_card(start_coins, **terms):
    card = {"reward": {"points": 1}, "count": 20} | terms
    cards = {f"only_{deck}": card | {"deck": deck} for deck in "abcd"}
    return {"cards": cards, "rules.extra_goods.2p": [{"coins": start_coins}] * 2}


@pytest.mark.parametrize("agent", ["random", "greedy", lambda it: it.legal_actions[0]])
def test_a_run_stops_when_a_player_has_255_of_a_good(agent):
    with pytest.raises(ms.PackError, match="a player got 255 coins"):
        edited(RUNAWAY).simulate(20, agent, seed=1)
    accepted = edited(RUNAWAY | {"rules.limits_are_rules": True}).simulate(20, agent, seed=1)
    assert len(accepted) == 20


@pytest.mark.parametrize(
    ("start_coins", "at_most", "is_cut_off"), [(30, 99, True), (30, 15, False), (5, 99, False)]
)
def test_a_run_stops_when_more_than_15_sets_are_both_owned_and_payable(
    start_coins, at_most, is_cut_off
):
    terms = {"pay": {"coins": 1}, "own": {"empty_cells": 1}, "at_most": at_most}
    game = edited(with_only_this_card(start_coins, **terms) | {"rules.phases": ["light"]})
    if is_cut_off:
        with pytest.raises(ms.PackError, match=r"more than 15 sets of cards\.only_"):
            game.simulate(2, "greedy", seed=1)
    else:
        assert len(game.simulate(2, "greedy", seed=1)) == 2


def stops(game, seed, **options):
    try:
        game.simulate(1, "random", seed, **options)
    except ms.PackError:
        return True
    return False


MUCH_BREAD = {"features.bakery.reward": {"bread": 90}}
GENEROUS = {
    "bread, which a move spends": MUCH_BREAD,
    "wares, which a merchant spends": {"features.pond.reward": {"fish": 90}},
    "coins from cards": with_only_this_card(9, pay={"fish": 1}, reward={"coins": 5}),
    "an extended pack": MUCH_BREAD | {"rules.abilities.fee": INTEREST | {"reward": {"fish": 1}}},
}


@pytest.mark.parametrize("changes", GENEROUS.values(), ids=GENEROUS)
def test_the_fast_loops_stop_in_the_same_games_as_the_general_one(changes):
    game = edited(changes)
    fast = [stops(game, seed) for seed in range(300)]
    assert 0 < sum(fast) < len(fast)
    assert fast == [stops(game, seed, keep_games=True) for seed in range(300)]


def test_a_run_stops_when_more_than_255_sets_are_owned():
    changes = with_only_this_card(0, own={"score": 1}) | {"rules.start_points.2p": [300, 0]}
    with pytest.raises(ms.PackError, match="more than 255 sets"):
        edited(changes).simulate(1, "greedy", seed=1)


def test_tuning_leaves_out_a_setting_that_meets_a_limit():
    key = "rules.abilities.interest.reward.coins.times"
    game = edited(RUNAWAY | {key: 0})
    tuning = studies.tune(game, {key: [1, 9]}, "fair", games=40, agents="random", seed=1)
    assert sorted(tuning.table[key]) == [0, 1]
