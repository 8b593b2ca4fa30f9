"""Each edit of Carpe Diem gets its right answer."""

import re

import pytest

import meeplesim as ms
from tests.edits.support import QUICK_GAMES, SEED, picks_a_game, strength_of, usage_of
from tests.games.carpe_diem.referee.pack import Pack
from tests.games.carpe_diem.referee.rules import Rules

BUILT_IN = ms.load("carpe-diem")
GOODS = ["grapes", "fish", "chickens", "herbs", "coins", "bread"]
FOUNTAIN_CARDS = {"fountain_cards.pond.points": 8, "fountain_cards.farm.points": -8}
# Playing out both choices shows that 95% of the players who draw that pond card should keep it.
NEARLY_ALWAYS = 0.92


def carpe(changes, players=2):
    return ms.load("carpe-diem", players, changes=changes)


def last_payments(game, deals):
    """The positions of `greedy` games in which the last card of the game is to be paid."""
    results = game.simulate(deals, "greedy", seed=1)
    for row in range(deals):
        state = results.replay(row)
        state.undo()
        yield state


def test_the_largest_payment_is_tried_when_bread_is_plentiful():
    """At the game's last step, the best payment is simply the one with the highest score."""
    game = carpe({"rules.bread_per_set": 1, "features.bakery.reward": {"bread": 5}})
    agent = ms.agent("greedy")
    with_instalments = 0
    for state in last_payments(game, 200):
        while state.history and "prepay" in game.action_name(state.history[-1]):
            state.undo()
        seat = state.current_player
        with_instalments += any("prepay" in game.action_name(it) for it in state.legal_actions())
        best = best_final_score(state, seat)
        while not state.is_terminal:
            state.apply(agent.choose(state, seed=1))
        assert state.scores()[seat] == best
    assert with_instalments > 5


# A game whose last step pays for only one set, although the player has nine bread.
STEPS_TO_A_POOR_PAYMENT = """
    6 63 0 99 8 64 26 57 7 130 20 164 10 124 33 173 24 98 14 69 23 48 16 75 18 68 3 68 13 110
    207 241 257 226 241 257 8 91 6 182 15 58 9 129 14 133 4 81 17 69 1 178 25 100 26 134 21 173
    3 138 19 107 23 72 212 241 289 217 257 241 17 67 13 174 20 109 16 122 41 80 372 25 53 374 11
    95 1 112 6 139 4 185 10 183 0 123 27 79 23 119 15 53 213 257
"""


def test_nine_bread_pay_for_many_sets():
    game = carpe({"rules.bread_per_set": 1})
    state = game.new_state(seed=1, deal=45)
    for action in STEPS_TO_A_POOR_PAYMENT.split():
        state.apply(int(action))
    assert state.scores()[1] == 73
    state.undo()
    while state.current_player == 1:
        state.apply(ms.agent("greedy").choose(state, seed=1))
    assert state.scores()[1] >= 112


def best_final_score(state, seat):
    if state.is_terminal:
        return state.scores()[seat]
    scores = []
    for action in state.legal_actions():
        after = state.clone()
        after.apply(action)
        scores.append(best_final_score(after, seat))
    return max(scores)


@pytest.mark.slow
def test_greedy_beats_random_play_when_every_number_is_huge():
    plenty = dict.fromkeys(GOODS, 99)
    changes = {f"features.{kind}.reward": plenty for kind in BUILT_IN.pack["features"]}
    changes |= {f"cards.{card}.reward": {"points": 999} for card in BUILT_IN.pack["cards"]}
    changes["rules.limits_are_rules"] = True
    report = ms.arena(carpe(changes), ["greedy", "random"], 200, seed=SEED)
    assert report["rows"][0]["win_share"]["low"] > 0.9


def test_a_market_that_gives_much_is_taken_at_once_and_is_missed():
    game = carpe({"features.market.reward": {"coins": 5}})
    key = "light_tiles.market"
    assert picks_a_game(game, key) > 1.3 * picks_a_game(BUILT_IN, key)
    assert strength_of(game, key)["low"] > 0.15


@pytest.mark.slow
def test_a_card_that_pays_much_is_fought_over():
    game = carpe({"cards.pond.reward.points": 15})
    # Only one game in twelve lays it out.
    # Members that learn this pack from nothing take it at 67% of their chances, on average in
    # phase 1.7. For the usual 3 VP, that is 33% and phase 2.6.
    row = usage_of(game, "cards.pond", 2000)
    assert row["pick_rate"] > 0.55
    assert row["round"] < 2
    # Those members score 16 VP more at a table that has the card.
    row = strength_of(game, "cards.pond", 600, method="laid out")
    assert row["points_lost"] == pytest.approx(16, abs=5)


def test_a_rich_fountain_card_is_kept_at_once_and_a_costly_one_is_not():
    game = carpe(FOUNTAIN_CARDS)
    events = game.simulate(QUICK_GAMES, "greedy", seed=SEED, events=True).events

    def share_kept(key):
        players = events.filter(component=key).unique(["kind", "game", "seat"])
        return len(players.filter(kind="pick")) / len(players.filter(kind="offer"))

    assert share_kept("fountain_cards.pond") > NEARLY_ALWAYS
    assert share_kept("fountain_cards.farm") < 0.25


@pytest.mark.slow
def test_a_costly_fountain_card_is_not_kept_after_adapting():
    assert usage_of(carpe(FOUNTAIN_CARDS), "fountain_cards.farm", 1000)["taken"] < 0.25


@pytest.mark.slow
def test_a_rich_fountain_card_is_kept_after_adapting():
    assert usage_of(carpe(FOUNTAIN_CARDS), "fountain_cards.pond", 1000)["taken"] > NEARLY_ALWAYS


def test_villas_that_cost_points_are_left_unfinished():
    game = carpe({"villas.points": [-10]}, players=3)
    points = game.simulate(200, "greedy", seed=SEED).points["villas"]
    # Random play loses nearly 4 VP by them.
    assert points.mean() > -1.5


@pytest.mark.slow
def test_moving_for_free_is_put_to_use():
    game = carpe({"rules.bread_per_move": 0})
    free = game.simulate(1000, "greedy", seed=SEED)
    usual = BUILT_IN.simulate(1000, "greedy", seed=SEED)
    # Members that learn this pack from nothing go far in 31% of their moves, where 5% is usual.
    # They score 4.5 VP more than `greedy` does with the built-in pack.
    assert share_of_far_moves(game, free, games=40) == pytest.approx(0.31, abs=0.06)
    assert free.scores.mean() - usual.scores.mean() == pytest.approx(4.5, abs=1.5)


def share_of_far_moves(game, results, games):
    """The share of moves that go to another space for which the rulebook asks bread."""
    pack = Pack(game.pack.to_dict(), game.players)
    is_far = []
    for row in range(games):
        state = game.new_state(SEED, row)
        for action in results.replay(row).history:
            if move := re.fullmatch(r"take (\d)[a-d]", game.action_name(action)):
                referee = Rules(pack, state.to_dict())
                near = referee.free_spaces() | {referee.player["space"] - 1}
                is_far.append(int(move[1]) - 1 not in near)
            state.apply(action)
    return sum(is_far) / len(is_far)


def test_a_seat_that_is_denied_every_tile_in_free_reach_pays_any_fare():
    much_bread = {"features.bakery.reward": {"bread": 99}, "rules.limits_are_rules": True}
    game = carpe({"rules.bread_per_move": 20} | much_bread)
    allowed = ("light_tiles.bakery", "light_tiles.market")
    denied = [key for key in game.components if "_tiles." in key and key not in allowed]
    results = game.simulate(20, "greedy", seed=SEED, bans={0: denied}, events=True)
    assert len(results.events.filter(kind="pick", seat=0, component="light_tiles.market")) > 20
