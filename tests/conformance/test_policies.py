"""Policies, which answer for many games in one call."""

import numpy as np
import pytest

import meeplesim as ms
from meeplesim._sim.job import Job
from meeplesim._sim.lottery import Lottery
from meeplesim._sim.results import Results
from tests.support.own_agents import like_greedy, scatter, scattered


def one_at_a_time(decision):
    mask = np.zeros((1, decision.game.num_actions), np.int8)
    mask[0, decision.legal_actions] = 1
    return scatter(decision.observation()[None], mask)[0]


def against(opponent, own, game):
    return [own] + [opponent] * (game.players - 1)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_policy_plays_the_games_of_the_same_function_asked_one_at_a_time(edited, threads):
    together = edited.simulate(50, against("greedy", scattered, edited), 1, threads=threads)
    alone = edited.simulate(6, against("greedy", one_at_a_time, edited), 1, first_deal=44)
    assert np.array_equal(together.scores[44:], alone.scores)
    assert together.replay(49).history == alone.replay(5).history


def test_a_policy_gets_the_rows_of_a_batch_in_few_calls(game):
    calls = []

    def watcher(tensors, masks):
        calls.append((tensors, masks))
        return masks.argmax(axis=1)

    results = game.simulate(5, ms.policy(watcher, tensors=True), seed=1)
    assert len(calls) == results.steps.max()
    batch = game.batch(5, seed=1, auto_reset=False)
    for tensors, masks in calls:
        rows = batch.current_players() >= 0
        np.testing.assert_equal(tensors, batch.tensors(rows=rows))
        assert np.array_equal(masks, batch.action_masks(rows=rows))
        batch.step(masks.argmax(axis=1), rows=rows)
    assert np.array_equal(batch.scores(), results.scores)


def test_more_games_than_one_call_holds_are_all_played():
    game = ms.load("cave-vs-cave", 1)
    last_step = ms.policy(lambda _, masks: masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1))
    many = game.simulate(1030, last_step, seed=1)
    assert np.array_equal(many.steps[1020:], game.simulate(10, last_step, 1, first_deal=1020).steps)


def test_every_way_to_ask_a_policy_gives_one_answer(game):
    batch = game.batch(3, seed=1)
    expected = scatter(batch.observations(), batch.action_masks()).tolist()
    assert batch.choose(scattered).tolist() == expected
    assert batch.choose(one_at_a_time).tolist() == expected
    assert [scattered.choose(batch.state(row)) for row in range(3)] == expected


@pytest.mark.parametrize("agent", [scattered, like_greedy])
def test_drawn_bans_bind_an_own_agent_and_its_worlds(game, agent):
    keys = tuple(key for key, role in game.components.items() if role == "chosen")
    lottery = Lottery(keys, chance=0.2)
    job = Job(game, (ms.agent(agent),) * game.players, seed=1, lottery=lottery, events=True)
    denied = lottery.denied_seats(1, range(4), game.players)
    picks = Results(job, job.run(range(4), 1)).events.filter(kind="pick")
    picked = picks.select("game", "seat", "component").rows()
    banned = [it for it in picked if it[2] in keys and denied[it[0], keys.index(it[2])] == it[1]]
    # Without the bans, a fifth or so of the picks would be among them. A few are forced.
    assert len(banned) < len(picked) / (20 * game.players)


@pytest.mark.parametrize(
    ("answer", "error", "message"),
    [
        (
            lambda masks: masks.argmin(axis=1),
            ms.IllegalActionError,
            "seat 0 of deal 7: .* not legal",
        ),
        (lambda masks: [-1] * len(masks), ms.IllegalActionError, "there is no action -1"),
        (lambda masks: [2**70] * len(masks), ms.IllegalActionError, "is no action's id"),
        (lambda masks: masks * 1.0, ms.InputError, "answer of wrong: give an action for each of 3"),
        (lambda masks: 1 / 0, ZeroDivisionError, "division"),
    ],
)
def test_a_wrong_answer_is_an_ordinary_error(answer, error, message):
    def wrong(observations, masks):
        return answer(masks)

    with pytest.raises(error, match=message):
        ms.load("cave-vs-cave").simulate(3, ms.policy(wrong), first_deal=7)


def test_each_kind_of_function_is_told_its_own_wrapper():
    with pytest.raises(ms.InputError, match=r"in ms\.policy"):
        ms.agent(scatter)
    with pytest.raises(ms.InputError, match=r"in ms\.agent"):
        ms.policy(one_at_a_time)
