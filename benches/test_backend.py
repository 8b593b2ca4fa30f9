"""Batches on one core, against OpenSpiel's Python loop on hearts, and the server."""

import subprocess
import sys

import numpy as np
import pytest

import meeplesim as ms
from benches import hearts
from benches.timing import rate, ratio
from tests.support import rpc

ROWS = 4096
STEPS = 200
SERVED_GAMES = 600


def random_steps(game):
    """The actions of each step of a batch. They are chosen beforehand, so that it is not timed."""
    batch = game.batch(ROWS, seed=1)
    rng = np.random.default_rng(1)
    steps = []
    for _ in range(STEPS):
        masks = batch.action_masks()
        # Each legal action gets a number from 1 to 2, and each other one gets 0.
        draws = masks * rng.random(masks.shape, np.float32) + masks
        steps.append(draws.argmax(1))
        batch.step(steps[-1])
    return steps


def batch_timer(game, steps, observe):
    def timer():
        batch = game.batch(ROWS, seed=1, threads=1)
        masks = batch.action_masks()
        observations = batch.observations()

        def play():
            result = None
            for actions in steps:
                batch.action_masks(out=masks)
                if observe:
                    batch.observations(out=observations)
                result = batch.step(actions, out=result)
            return ROWS * STEPS

        return rate(play)

    return timer


@pytest.mark.parametrize("game_id", ms.games())
def test_batches_against_openspiel(report, game_id):
    game = ms.load(game_id)
    steps = random_steps(game)
    theirs = hearts.python_loop_timer(games=1500)

    def compare(what, observe, least):
        ours = batch_timer(game, steps, observe)
        report(
            f"{game_id}: batch with {what}, to OpenSpiel",
            ratio(ours, theirs, rounds=7),
            least=least,
            detail=f"{ours():,.0f} steps a second",
        )

    compare("masks", observe=False, least=5)
    compare("observations too", observe=True, least=1)


def requests_for_whole_games(game):
    requests = []
    for deal in range(SERVED_GAMES):
        requests.append(rpc.request("new", game=game.id, seed=1, deal=deal))
        # The server numbers its games from 1.
        id = deal + 1
        state = game.new_state(1, deal)
        while not state.is_terminal:
            legal = state.legal_actions()
            step = legal[deal % len(legal)]
            requests.append(rpc.request("apply", id=id, seat=state.current_player, step=step))
            state.apply(step)
    return requests


@pytest.mark.parametrize("game_id", ms.games())
def test_pipelined_steps_of_the_server(report, game_id):
    requests = requests_for_whole_games(ms.load(game_id))
    lines = b"\n".join(map(rpc.encoded, requests))

    def serve():
        server = [sys.executable, "-m", "meeplesim", "serve"]
        replies = subprocess.run(server, input=lines, capture_output=True).stdout
        assert replies.count(b'"result"') == len(requests)
        return len(requests) - SERVED_GAMES

    steps_a_second = rate(serve)
    report(
        f"{game_id}: pipelined steps of serve, to 20,000 a second",
        steps_a_second / 20_000,
        least=1,
        detail=f"{steps_a_second:,.0f} a second, start-up included",
    )
