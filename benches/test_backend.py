"""Batches on one core, against OpenSpiel's Python loop on hearts, and the server."""

import subprocess
import sys
from functools import partial

import pytest

import meeplesim as ms
from benches.games import benchmarks_of
from benches.timing import rate, ratio
from meeplesim._tools.bench.batches import BatchTimer
from meeplesim._tools.bench.hearts import python_loop_timer
from tests.support import rpc

STEPS = 200
SERVED_GAMES = 600


@pytest.mark.parametrize("game_id", ms.games())
def test_batches_against_openspiel(report, game_id):
    timer = BatchTimer(ms.load(game_id), STEPS, seed=1)
    theirs = python_loop_timer(games=1500)
    least_by_shown = {None: 5, "float32": 1} | benchmarks_of(game_id).least_loops
    cases = [(shown, False, least) for shown, least in least_by_shown.items()]
    for shown, packed, least in [*cases, ("tensors", True, least_by_shown["tensors"])]:
        ours = partial(timer.rate, shown, packed=packed)
        masks = "packed masks" if packed else "masks"
        report(
            f"{game_id}: batch with {masks} and {shown or 'no more'}, to OpenSpiel",
            ratio(ours, theirs, rounds=7),
            least=least,
            detail=f"{ours():,.0f} steps a second",
        )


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
