"""The built-in agents: they do not cheat, they repeat, they play well and they learn."""

import pickle

import numpy as np
import pytest

import meeplesim as ms
from tests.support.counts import scaled
from tests.support.fixtures import fixtures_of
from tests.support.helpers import midgame, walk
from tests.support.processes import output_of

THINKERS = ["greedy", "greedy:explore=0.3:member=2", "beginner", "search:300", "mcts:20"]


def mean_score(game, agent, games):
    return game.simulate(games, agent, seed=1).scores.mean()


@pytest.mark.parametrize("spec", THINKERS)
def test_no_choice_changes_with_what_the_agent_cannot_know(both_packs, spec):
    agent = ms.agent(spec)
    choices = set()
    for game in both_packs:
        for seed, state in enumerate(walk(game, 4)):
            if state.is_terminal:
                break
            world = state.sample_world(state.current_player, seed)
            choice = agent.choose(state, seed)
            assert choice == agent.choose(world, seed)
            assert choice in state.legal_actions()
            choices.add(choice)
    assert len(choices) > 20


def test_every_cpu_path_and_thread_count_plays_and_trains_alike(loader):
    def checksums(threads, env=None):
        code = f"""
import hashlib
for spec in {THINKERS}:
    print(game.simulate(4, spec, seed=1, threads={threads}).checksum)
trained = ms.train(game, 12, members=3, seed=1, threads={threads})
print(hashlib.sha256(trained.weights).hexdigest())
together = ms.train(game, 12, start=trained.agent(), seed=1, threads={threads})
print(hashlib.sha256(together.weights).hexdigest())
"""
        return output_of(loader + code, env=env).split()

    portable = checksums(threads=1, env={"MEEPLESIM_CPU": "portable"})
    assert portable == checksums(threads=3)
    assert len(set(portable)) == len(THINKERS) + 2


def test_skilled_games_replay_from_their_seed(game):
    specs = ["search:50", "greedy", "mcts:10", "random"]
    agents = [specs[seat % len(specs)] for seat in range(game.players)]
    from_the_deal = game.simulate(4, agents, seed=1)
    from_a_state = midgame(game).simulate(4, agents, seed=1, player=0)
    for results in (from_the_deal, from_a_state):
        copied = pickle.loads(pickle.dumps(results))
        assert [copied.replay(row).scores() for row in range(4)] == results.scores.tolist()


def test_the_shipped_ensemble_is_eight_skilled_members_trained_on_this_pack(game, margins):
    runs = [game.simulate(30, f"greedy:member={member}", seed=1) for member in range(8)]
    assert len({run.checksum for run in runs}) == 8
    weakest = min(run.scores.mean() for run in runs)
    assert weakest > mean_score(game, "random", 1000) + margins.shipped_agent
    assert ms.agent("greedy").is_trained_on(game)
    with pytest.raises(ms.InputError, match="members are 0 to 7"):
        game.simulate(1, "greedy:member=8")


@pytest.mark.parametrize("spec", ["greedy", "search:50", "mcts:150"])
def test_each_rung_of_the_ladder_beats_random(game, margins, spec):
    thinker, random = ms.arena(game, [spec, "random"], 6, seed=1)["rows"]
    assert thinker["score"]["mean"] > random["score"]["mean"] + margins.any_thinking_agent


@pytest.mark.parametrize("game_id", ms.games())
@pytest.mark.slow
def test_search_beats_greedy(game_id):
    """Of two players, `search:200` wins about four games in five."""
    search, _ = ms.arena(ms.load(game_id, 2), ["search:200", "greedy"], 200, seed=1)["rows"]
    assert search["win_share"]["low"] > 0.65


@pytest.mark.parametrize("game_id", ms.games())
def test_the_smallest_search_is_no_worse_than_greedy(game_id):
    """It rates steps that the networks have hardly played, and must not fall for them."""
    search, _ = ms.arena(ms.load(game_id, 2), ["search:1", "greedy"], 1000, seed=1)["rows"]
    assert search["win_share"]["mean"] > 0.5


def test_the_levels_rise_from_beginner_to_greedy(game):
    """Solo, the arena compares scores. Otherwise the levels meet at one table."""
    rows = ms.arena(game, ["beginner", "casual", "greedy"], 150, seed=1)["rows"]
    beginner, casual, greedy = (row["score"]["mean"] for row in rows)
    assert beginner < casual < greedy


def test_exploration_costs_points(game, margins):
    exploring = mean_score(game, "greedy:explore=0.5", 30)
    assert exploring < mean_score(game, "greedy", 30) - margins.exploring


def test_agents_play_an_edited_pack_and_say_they_are_not_trained_on_it(edited):
    results = edited.simulate(10, "greedy", seed=1)
    assert results.scores.mean() > mean_score(edited, "random", 100)
    assert any(note.startswith("Not trained on this pack") for note in results.notes)
    assert not ms.agent("greedy").is_trained_on(edited)


@pytest.mark.slow
def test_further_training_makes_an_agent_trained_on_an_edited_pack(edited):
    agent = ms.train(edited, 8, start="greedy:member=1", seed=1).agent()
    assert agent.is_trained_on(edited)
    assert not any("Not trained" in note for note in edited.simulate(1, agent).notes)


def test_training_from_nothing_learns(game, margins):
    training = ms.train(game, 400, seed=1)
    curve = [score for _, score in training.curves[0]]
    assert np.mean(curve[-5:]) > curve[0] + margins.learning
    learned = mean_score(game, training.agent(), 50)
    assert learned > mean_score(game, "random", 1000) + margins.briefly_trained_agent


def test_the_referee_agrees_with_greedy_games(game):
    follow = fixtures_of(game.id).referee_greedy_games
    steps = follow(game.players, games=scaled(quick=2, full=3), seed=2)
    assert steps > 100
