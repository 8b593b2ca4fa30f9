"""A bot for the arena, which needs nothing but the protocol:

    meeplesim arena cave-vs-cave --agents "bot:python examples/bot.py,random" --games 20

It asks the arena what its steps are worth, and now and then plays the second best.
"""

import itertools
import json
import random
import sys

IDS = itertools.count()


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def call(method, **params):
    send(id=next(IDS), method=method, params=params)
    return json.loads(sys.stdin.readline())["result"]


def choose(id, seat, view, steps, seed):
    ranked = call("analyse", id=id, seat=seat)
    return ranked[random.Random(seed).random() < 0.02]["action"]


while line := sys.stdin.readline():
    request = json.loads(line)
    send(id=request["id"], result=choose(**request["params"]))
