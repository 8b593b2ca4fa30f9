"""A case for each parser, and one for generated packs.

A case is given a `random.Random` and a scratch folder. It spoils a sound input, hands it to the
product, and checks whatever comes of it.
"""

import hashlib
import json
import random
import shutil
from dataclasses import replace
from functools import cache

import typer

import meeplesim as ms
from meeplesim._cli import options, tuning
from meeplesim._cli.agents import agent_specs
from meeplesim._sim.training import Lean, training_job
from meeplesim.studies._measure.targets import read_targets
from tests.fuzz import mutate, outer_cases
from tests.fuzz.invariants import check_game, check_state, no_refusal
from tests.promises.samples import STORED
from tests.support import rpc
from tests.support.fixtures import fixtures_of
from tests.support.helpers import SETUPS, play
from tests.support.onlooker import follow

REFUSALS = (ms.InputError, ms.PackError, ms.IllegalActionError, typer.BadParameter)
# A weights file ends in the SHA-256 of all that comes before.
CHECKSUM_BYTES = 32

load = cache(ms.load)


def is_taken(case, seed, folder):
    """Run one input of the case with this name. Returns False if the input was refused."""
    try:
        CASES[case](random.Random(seed), folder)
    except REFUSALS:
        return False
    return True


# Sound inputs


@cache
def finished_game(setup, seed):
    return load(*setup).simulate(1, "greedy:explore=0.1", seed).replay(0)


def some_state(rng):
    end = finished_game(rng.choice(SETUPS), rng.randrange(50))
    steps = rng.randint(0, len(end.history))
    return play(end.game.new_state(end.seed), *end.history[:steps])


@cache
def stored_table(setup):
    return follow(finished_game(setup, 1), 0).to_dict()


@cache
def weights_without_checksum(setup, sort):
    """Of the newest format, with or without a lean, or of format 1."""
    game = load(*setup)
    if sort == "leaning":
        lean = Lean(game.point_sources[-1], first_bonus=1, last_bonus=0.5)
        job = replace(training_job(game, 2, 1, None, []), lean=lean)
        return job.learn(threads=1).weights[:-CHECKSUM_BYTES]
    if sort == "format 1":
        return (STORED / "0.1.0" / game.id / "agent.weights").read_bytes()[:-CHECKSUM_BYTES]
    return ms.train(game, 2, seed=1).weights[:-CHECKSUM_BYTES]


def sound_requests(state, rng):
    """A request for most methods. Game 1 is at this state, and game 2 is a followed one."""
    game_id = state.game.id
    players = state.game.players
    mover = {"id": 1, "seat": state.current_player or 0}
    step = 0 if state.is_terminal else state.legal_actions()[0]
    handicap = {"rules.start_points.2p": [1, 2]}
    requests = [
        rpc.request("new", game=game_id, players=2, seed=1, deal=2, changes=handicap),
        rpc.request("new", game=game_id, players=players, position=state.to_dict()),
        rpc.request("follow", game=game_id, seat=0, players=players, view=state.view(0)),
        rpc.request("apply", step=step, **mover),
        rpc.request("tell", id=2, names=["masonry"]),
        rpc.request("correct", id=2, index=0, entry=["furnishing"]),
        rpc.request("picture", format="svg", **mover),
    ]
    for method in ("choose", "hint", "analyse"):
        requests.append(rpc.request(method, agent="greedy", seed=1, **mover))
    for method in ("view", "steps", "observation", "sample_world", "seen_steps", "points", "turns"):
        requests.append(rpc.request(method, **mover))
    for method in ("undo", "save", "log", "rules", "status"):
        requests.append(rpc.request(method, id=rng.randint(1, 2)))
    return requests


# The cases


def generated_packs(rng, folder):
    base = load(*rng.choice(SETUPS))
    share_of_edits = rng.random()
    changes = {}
    for edit in fixtures_of(base.id).random_edits(rng, base.pack):
        if rng.random() < share_of_edits:
            changes |= edit
    game = ms.load(base.id, base.players, changes=changes)
    with no_refusal():
        assert ms.load(game.id, game.players, pack=game.pack) == game
    check_game(game, rng)


def pack(rng, folder):
    """Spoil either a pack's file, or the changes that are given with it."""
    game = load(*rng.choice(SETUPS))
    if rng.random() < 0.5:
        path = folder / "pack.toml"
        path.write_bytes(mutate.bytes_of(game.pack.export().encode(), rng))
        edited = ms.load(game.id, game.players, pack=path)
    else:
        words = rng.choice(game.pack.dotted_keys())["key"].split(".")
        key = ".".join(words[: rng.randint(1, 4)])
        plain_value = json.loads(json.dumps(game.pack[key]))
        edited = ms.load(game.id, game.players, changes=mutate.tree_of({key: plain_value}, rng))
    check_game(edited, rng)


def position(rng, folder):
    """Spoil either a position or a view."""
    state = some_state(rng)
    if rng.random() < 0.5:
        read = state.game.state_from_dict(mutate.tree_of(state.to_dict(), rng))
    else:
        read = state.game.sample_world(mutate.tree_of(state.view(0), rng), 1)
    check_state(read, rng)


def record(rng, folder):
    """Spoil either the file of a followed table, or a record."""
    path = folder / "game.json"
    if rng.random() < 0.2:
        table = stored_table(rng.choice(SETUPS))
        unfinished = table | {"log": table["log"][: rng.randrange(120)]}
        path.write_bytes(mutate.json_of(unfinished, rng))
        check_state(ms.Table.load(path).state, rng)
    else:
        state = some_state(rng)
        # The record of a sampled world starts from a position, and not from a seed.
        state = rng.choice([state, state.sample_world(0, 1)])
        path.write_bytes(mutate.json_of(stored_record(state, folder), rng))
        check_state(ms.replay(path), rng)


def stored_record(state, folder):
    path = folder / "sound.json"
    state.record().save(path, force=True)
    return json.loads(path.read_text(encoding="utf-8"))


def weights(rng, folder):
    """Spoil a weights file, and give it a right checksum, so that the parser reads on."""
    setup = rng.choice(SETUPS)
    sort = rng.choice(["plain", "plain", "leaning", "format 1"])
    header, body = weights_without_checksum(setup, sort).split(b"\n", 1)
    if rng.random() < 0.4:
        header = mutate.json_of(json.loads(header), rng)
    else:
        lowest_weights = b"\x00\x80" * 50
        highest_weights = b"\xff\x7f" * 50
        noise = rng.choice([rng.randbytes(90), lowest_weights, highest_weights])
        body = rng.choice([mutate.bytes_of(body, rng), noise + body[len(noise) :]])
    data = header + b"\n" + body
    path = folder / "x.weights"
    path.write_bytes(data + hashlib.sha256(data).digest())

    agent = f"{rng.choice(['greedy', 'search:9'])}:weights={path}"
    load(*setup).simulate(1, agent, 1, threads=1, events=True)
    ms.train(load(*setup), 1, start=agent, seed=1, threads=1)


def protocol(rng, folder):
    """Send twenty requests, most of them spoilt. The server must still answer afterwards."""
    state = some_state(rng)
    lines = [
        rpc.encoded(rpc.request("load", saved=stored_record(state, folder))),
        rpc.encoded(rpc.request("follow", game="cave-vs-cave", seat=0)),
    ]
    for request in rng.choices(sound_requests(state, rng), k=20):
        spoil = rng.random() < 0.8
        lines.append(mutate.json_of(request, rng) if spoil else rpc.encoded(request))
    lines.append(rpc.encoded(rpc.request("status", id=1)))
    with no_refusal():
        replies = rpc.replies_to(lines)
    assert [reply for reply in replies if "a bug in meeplesim" in str(reply)] == []
    assert "result" in replies[-1]


def flags(rng, folder):
    """Spoil the text of one argument."""
    game = load("cave-vs-cave")

    def read_change(text):
        options.load_game(game.id, 2, None, [text])

    readers = {
        "search:200:explore=0.1:member=3": ms.agent,
        "bot:my 'a,b' 1,2,greedy": agent_specs,
        "1_000e3": options.whole_number,
        "rooms.shelf.cost={wood=2}": read_change,
        "rules.turns.2p[1]=3": read_change,
        "rules.walls=3..9": tuning.read_vary,
        "0.5%": options.read_points,
        "rooms.shelf.win_share_lost=3%": lambda text: read_targets(game, text),
        "take masonry": game.action_id,
        "rooms.s*": lambda text: game.simulate(1, bans={0: text}),
    }
    sound = rng.choice(list(readers))
    # The system hands over an argument's invalid bytes as surrogates.
    spoilt = mutate.bytes_of(sound.encode(), rng).decode(errors="surrogateescape")
    readers[sound](spoilt)


def run(rng, folder):
    """Spoil one file of a run folder, perhaps resume the run, and read it."""
    game = load("cave-vs-cave")
    settings = {"seed": 1, "bans": {0: "rooms.shelf"}, "keep_games": True}
    sound = folder / "sound"
    if not sound.exists():
        # Extending the run gives it a second part.
        game.simulate(5, run=sound, **settings)
        game.simulate(9, run=sound, **settings)
    spoilt = folder / "run"
    shutil.rmtree(spoilt, ignore_errors=True)
    shutil.copytree(sound, spoilt)
    spoil_run_folder(spoilt, rng)

    if rng.random() < 0.3:
        game.simulate(9, run=spoilt, **settings)
    opened = ms.open_run(spoilt)
    assert opened.summary()["games"] == len(opened) == len(opened.scan().collect())
    assert opened.replay(rng.randrange(len(opened))).is_terminal


def spoil_run_folder(folder, rng):
    part = rng.choice(sorted(folder.glob("parts/*")))
    (target,) = rng.choices(["JSON file", "part", "name of a part"], weights=[8, 1, 1])
    if target == "JSON file":
        path = rng.choice([folder / "manifest.json"] * 4 + sorted(folder.glob("jobs/*")))
        path.write_bytes(mutate.json_of(json.loads(path.read_text()), rng))
    elif target == "part":
        part.write_bytes(mutate.bytes_of(part.read_bytes(), rng))
    else:
        # A part's name holds its first deal and its number of games, which have these digits.
        renamed = part.name.replace(rng.choice("0459"), rng.choice("0123456789"))
        part.rename(part.with_name(renamed))


CASES = {
    "run": run,
    "pack": pack,
    "position": position,
    "record": record,
    "weights": weights,
    "protocol": protocol,
    "flags": flags,
    "workbook": outer_cases.workbook,
    "playtests": outer_cases.playtests,
    "web": outer_cases.web,
    "cache": outer_cases.cache_entry,
    "generated_packs": generated_packs,
}
