"""A bot for the arena, which needs nothing but the protocol:

    meeplesim arena cave-vs-cave --agents "bot:python examples/bot.py,random" --games 20

It asks the arena what its steps are worth, and now and then plays the second best.
"""

import itertools
import json
import random
import sys

CHANCE_OF_SECOND_BEST = 0.02
REQUEST_IDS = itertools.count()


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def call(method, **params):
    """Ask the arena something, and wait for its answer."""
    send(id=next(REQUEST_IDS), method=method, params=params)
    return json.loads(sys.stdin.readline())["result"]


def choose(id, seat, view, steps, seed):
    """Answer the one request that the arena sends: which of these steps to take."""
    ranked = call("analyse", id=id, seat=seat)
    if len(ranked) > 1 and random.Random(seed).random() < CHANCE_OF_SECOND_BEST:
        return ranked[1]["action"]
    return ranked[0]["action"]


while line := sys.stdin.readline():
    request = json.loads(line)
    send(id=request["id"], result=choose(**request["params"]))
