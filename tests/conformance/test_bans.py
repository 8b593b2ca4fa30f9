"""Restricted play, in which a seat may not pick certain components."""

import polars as pl
import pytest

from tests.support.fixtures import fixtures_of
from tests.support.own_agents import scattered


def most_picked_of_each_section(picks):
    """The key of the most picked component in each section of the pack."""
    section = pl.col("component").str.split(".").list.first().alias("section")
    by_popularity = picks.group_by("component").len().sort("len", "component")
    return by_popularity.group_by(section).last()["component"].to_list()


@pytest.mark.parametrize("agents", ["random", "greedy", "search:30", "mcts:3", scattered])
def test_a_banned_pick_is_in_no_record_unless_it_was_the_only_step(game, agents):
    games = 30
    free_picks = game.simulate(games, agents, seed=1, events=True).events.filter(kind="pick")
    banned = most_picked_of_each_section(free_picks)
    is_banned = pl.col("component").is_in(banned)

    results = game.simulate(games, agents, seed=1, events=True, bans={0: banned})
    picks = results.events.filter(is_banned, kind="pick")
    lifted = results.summary()["bans_lifted"]
    assert len(picks.filter(seat=0)) == lifted
    assert lifted < len(free_picks.filter(is_banned, seat=0)) / 2
    if game.players > 1:
        assert len(picks.filter(seat=1)) > 0
    assert results.replay(3).scores() == results.scores[3].tolist()


def test_a_game_ends_with_everything_banned(game):
    everything = [key for key, role in game.components.items() if role != "dealt"]
    bans = dict.fromkeys(range(game.players), everything)
    results = game.simulate(5, "greedy", seed=1, bans=bans)
    assert results.summary()["bans_lifted"] >= len(results) * fixtures_of(game.id).fewest_picks
