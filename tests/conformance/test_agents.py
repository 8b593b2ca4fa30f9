import pickle

import numpy as np
import pytest

import meeplesim as ms
from tests.support.greedy import CHECKS
from tests.support.helpers import midgame, output_of, walk

THINKERS = ["greedy", "greedy:explore=0.3:member=2", "search:300", "mcts:20"]


@pytest.mark.parametrize("spec", THINKERS)
def test_no_choice_changes_with_what_the_agent_cannot_know(game, edited, spec):
    agent, choices = ms.agent(spec), set()
    for rules in (game, edited):
        for step, state in enumerate(walk(rules, 4)):
            if not state.is_terminal:
                choice = agent.choose(state, step)
                assert choice == agent.choose(state.sample_world(state.current_player, step), step)
                assert choice in state.legal_actions()
                choices.add(choice)
    assert len(choices) > 20


def test_every_cpu_path_and_thread_count_plays_and_trains_alike(game, loader):
    code = f"""
import hashlib, os
threads = int(os.environ["THREADS"])
for spec in {THINKERS}:
    print(game.simulate(4, spec, seed=1, threads=threads).checksum)
trained = ms.train(game, 12, members=3, seed=1, threads=threads)
print(hashlib.sha256(trained.weights).hexdigest())
"""
    portable = output_of(loader + code, env={"THREADS": "1", "MEEPLESIM_CPU": "portable"})
    assert portable == output_of(loader + code, env={"THREADS": "3"})
    assert len(set(portable.split())) == 5


def test_skilled_games_replay_from_their_seed(game):
    agents = ["search:50", "greedy", "mcts:10", "random"][: game.players]
    for results in (
        game.simulate(4, agents, seed=1),
        midgame(game).simulate(4, agents, seed=1, player=0),
    ):
        copied = pickle.loads(pickle.dumps(results))
        assert [copied.replay(row).scores() for row in range(4)] == results.scores.tolist()


def test_the_shipped_panel_is_eight_skilled_members_trained_on_this_pack(game):
    runs = [game.simulate(30, f"greedy:member={member}", seed=1) for member in range(8)]
    assert len({run.checksum for run in runs}) == 8
    assert min(run.scores.mean() for run in runs) > 35 + game.simulate(1000, seed=1).scores.mean()
    assert ms.agent("greedy").is_trained_on(game)
    with pytest.raises(ms.InputError, match="members are 0 to 7"):
        game.simulate(1, "greedy:member=8")


def test_each_rung_of_the_ladder_beats_random(game):
    for spec in ("greedy", "search:50", "mcts:150"):
        report = ms.arena(game, [spec, "random"], 6, seed=1)
        assert report["rows"][0]["score"]["mean"] > report["rows"][1]["score"]["mean"] + 8


def test_exploration_costs_points(game):
    plain, exploring = (
        game.simulate(30, spec, seed=1) for spec in ("greedy", "greedy:explore=0.5")
    )
    assert exploring.scores.mean() < plain.scores.mean() - 10


def test_agents_play_an_edited_pack_and_say_they_are_not_trained_on_it(edited):
    results = edited.simulate(10, "greedy", seed=1)
    assert results.scores.mean() > edited.simulate(100, seed=1).scores.mean()
    assert any(note.startswith("Not trained on this pack") for note in results.notes)
    assert not ms.agent("greedy").is_trained_on(edited)
    onward = ms.train(edited, 8, start="greedy:member=1", seed=1).agent()
    assert onward.is_trained_on(edited)
    assert not any("Not trained" in note for note in edited.simulate(1, onward).notes)


def test_training_from_nothing_learns(game):
    training = ms.train(game, 400, seed=1)
    curve = [score for _, score in training.curves[0]]
    assert np.mean(curve[-5:]) > curve[0] + 3
    learned = game.simulate(50, training.agent(), seed=1).scores.mean()
    assert learned > game.simulate(1000, seed=1).scores.mean() + 10


def test_the_referee_agrees_with_greedy_games(game):
    assert CHECKS[game.id][0](game.players, games=3, seed=2) > 50
