"""Batches on one core, against OpenSpiel's Python loop on hearts, and the server."""

import json
import random
import subprocess
import sys

import numpy as np
import pytest

import meeplesim as ms
from benches.test_calls import dealt_hearts, loop_rate
from benches.timing import rate, ratio

SIZE, STEPS = 4096, 200


def recorded(game):
    batch, dice, steps = game.batch(SIZE, seed=1), np.random.default_rng(1), []
    for _ in range(STEPS):
        masks = batch.action_masks()
        steps.append((masks * dice.random(masks.shape, np.float32) + masks).argmax(1))
        batch.step(steps[-1])
    return steps


def batch_rate(game, steps, observe):
    def measure():
        batch = game.batch(SIZE, seed=1, threads=1)
        masks, observations = batch.action_masks(), batch.observations()

        def work():
            out = None
            for actions in steps:
                batch.action_masks(out=masks)
                if observe:
                    batch.observations(out=observations)
                out = batch.step(actions, out=out)
            return SIZE * STEPS

        return rate(work)

    return measure


@pytest.mark.parametrize("name", ms.games())
def test_batches(report, name):
    game, dice = ms.load(name), random.Random(1)
    steps, theirs = (
        recorded(game),
        loop_rate([dealt_hearts(dice) for _ in range(1500)], "apply_action"),
    )
    for what, observe, least in (("masks", False, 5), ("observations too", True, 1)):
        ours = batch_rate(game, steps, observe)
        detail = f"{ours():,.0f} steps a second"
        report(
            f"{name}: batch with {what}, to OpenSpiel",
            ratio(ours, theirs, 7),
            least=least,
            detail=detail,
        )


@pytest.mark.parametrize("name", ms.games())
def test_serve(report, name):
    game, requests = ms.load(name), []
    for deal in range(600):
        state = game.new_state(1, deal)
        requests.append(("new", {"game": name, "seed": 1, "deal": deal}))
        while not state.is_terminal:
            step = state.legal_actions()[deal % len(state.legal_actions())]
            requests.append(("apply", {"id": deal + 1, "seat": state.current_player, "step": step}))
            state.apply(step)
    messages = ({"jsonrpc": "2.0", "id": 1, "method": m, "params": p} for m, p in requests)
    lines = "\n".join(map(json.dumps, messages)).encode()

    def work():
        served = subprocess.run(
            [sys.executable, "-m", "meeplesim", "serve"], input=lines, capture_output=True
        )
        assert served.stdout.count(b'"result"') == len(requests)
        return len(requests) - 600

    steps = rate(work)
    report(
        f"{name}: pipelined steps of serve, to 20,000 a second",
        steps / 20_000,
        least=1,
        detail=f"{steps:,.0f} a second, start-up included",
    )
