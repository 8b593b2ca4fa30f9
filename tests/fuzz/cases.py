"""A case for each parser, and one for generated packs. Each says whether its input was taken."""

import hashlib
import io
import json
import shutil
from functools import cache

import typer

import meeplesim as ms
from meeplesim._cli import options, studies
from meeplesim._model.record import record_to_json
from meeplesim.studies import _lab, _targets
from tests.fuzz import mutate, packs
from tests.support.helpers import SETUPS
from tests.support.onlooker import follow

load = cache(ms.load)


def refusing(case):
    def run(rng, folder):
        try:
            case(rng, folder)
        except (ms.InputError, ms.PackError, ms.IllegalActionError, typer.BadParameter):
            return False
        return True

    return run


def check(state, rng):
    """Whatever was taken must play to its end, and keep the invariants."""
    game, seat = state.game, rng.randrange(state.game.players)
    try:
        for _ in range(game.max_steps):
            if state.is_terminal or rng.random() < 0.01:
                assert game.state_from_dict(state.to_dict()).key() == state.key()
                assert game.sample_world(state.view(seat), 1).view(seat) == state.view(seat)
                assert abs(state.observation(seat)).max() <= 2**24
                assert state.text(seat) + state.svg(seat)
                assert (
                    len(state.analyse()) == len(state.legal_steps()) if not state.is_terminal else 1
                )
            if state.is_terminal:
                break
            state.apply(rng.choice(state.legal_actions()))
        assert game.players == 1 or abs(sum(state.win_shares()) - 1) < 1e-9
    except ms.Error as error:
        raise AssertionError(error) from error


def check_game(game, rng):
    check(game.new_state(rng.randrange(99)), rng)
    for agents, games in (("random", 20), ("greedy:explore=0.1", 1)):
        results = game.simulate(games, agents, rng.randrange(99), threads=1, events=games == 1)
        assert results.steps.max() <= game.max_steps
        assert (sum(results.points.values()) == results.scores).all()
        assert results.replay(0).scores() == results.scores[0].tolist()
    assert game.pack.text() + game.pack.svg()


@refusing
def generated_packs(rng, folder):
    base = load(*rng.choice(SETUPS))
    game = ms.load(base.id, base.players, changes=packs.changes(rng, base))
    assert ms.load(game.id, game.players, pack=game.pack) == game
    check_game(game, rng)


@refusing
def pack(rng, folder):
    game = load(*rng.choice(SETUPS))
    if rng.random() < 0.5:
        (folder / "pack.toml").write_bytes(mutate.bytes_of(game.pack.export().encode(), rng))
        edited = ms.load(game.id, game.players, pack=folder / "pack.toml")
    else:
        key = rng.choice(game.pack.dotted_keys())["key"]
        key = ".".join(key.split(".")[: rng.randint(1, 4)])
        changes = mutate.tree_of({key: json.loads(json.dumps(game.pack[key]))}, rng)
        edited = ms.load(game.id, game.players, changes=changes)
    check_game(edited, rng)


@cache
def played(setup, seed):
    return load(*setup).simulate(1, "greedy:explore=0.1", seed).replay(0)


def some_state(rng):
    last = played(rng.choice(SETUPS), rng.randrange(50))
    state = last.game.new_state(last.seed)
    for action in last.history[: rng.randint(0, len(last.history))]:
        state.apply(action)
    return state


@refusing
def position(rng, folder):
    state = some_state(rng)
    if rng.random() < 0.5:
        check(state.game.state_from_dict(mutate.tree_of(state.to_dict(), rng)), rng)
    else:
        check(state.game.sample_world(mutate.tree_of(state.view(0), rng), 1), rng)


@cache
def table(setup):
    return follow(played(setup, 1), 0).to_dict()


def spoilt(tree, rng):
    if rng.random() < 0.3:
        return mutate.bytes_of(json.dumps(tree).encode(), rng)
    return json.dumps(mutate.tree_of(tree, rng)).encode()


@refusing
def record(rng, folder):
    path = folder / "game.json"
    if rng.random() < 0.2:
        stored = table(rng.choice(SETUPS))
        path.write_bytes(spoilt(stored | {"log": stored["log"][: rng.randrange(120)]}, rng))
        check(ms.Table.load(path).state, rng)
    else:
        state = some_state(rng)
        state = rng.choice([state, state.sample_world(0, 1)])
        path.write_bytes(spoilt(record_to_json(state.record()), rng))
        check(ms.replay(path), rng)


@cache
def trained(setup):
    return ms.train(load(*setup), 2, seed=1).weights[:-32]


@refusing
def weights(rng, folder):
    setup = rng.choice(SETUPS)
    header, body = trained(setup).split(b"\n", 1)
    if rng.random() < 0.4:
        header = spoilt(json.loads(header), rng)
    else:
        noise = rng.choice([rng.randbytes(90), b"\x00\x80" * 50, b"\xff\x7f" * 50])
        body = rng.choice([mutate.bytes_of(body, rng), noise + body[len(noise) :]])
    data = header + b"\n" + body
    (folder / "x.weights").write_bytes(data + hashlib.sha256(data).digest())
    agent = f"{rng.choice(['greedy', 'search:9'])}:weights={folder / 'x.weights'}"
    load(*setup).simulate(1, agent, 1, threads=1, events=True)
    ms.train(load(*setup), 1, start=agent, seed=1, threads=1)


def protocol(rng, folder):
    state = some_state(rng)
    name, asks = state.game.id, {"id": 1, "seat": state.current_player or 0}
    calls = [
        (
            "new",
            {
                "game": name,
                "players": 2,
                "seed": 1,
                "deal": 2,
                "changes": {"rules.start_points.2p": [1, 2]},
            },
        ),
        ("new", {"game": name, "players": state.game.players, "position": state.to_dict()}),
        ("follow", {"game": name, "seat": 0, "players": state.game.players, "view": state.view(0)}),
        ("apply", asks | {"step": [*state.legal_actions(), 0][0]}),
        ("tell", {"id": 2, "names": ["masonry"]}),
        ("correct", {"id": 2, "index": 0, "entry": ["furnishing"]}),
        ("picture", asks | {"format": "svg"}),
        *(
            (method, asks | {"agent": "greedy", "seed": 1})
            for method in ("choose", "hint", "analyse")
        ),
        *((method, asks) for method in ("view", "steps", "observation", "sample_world")),
        *(
            (method, {"id": rng.randint(1, 2)})
            for method in ("undo", "save", "log", "rules", "status")
        ),
    ]
    opening = [
        ("load", {"saved": record_to_json(state.record())}),
        ("follow", {"game": "cave-vs-cave", "seat": 0}),
    ]
    requests = [
        {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        for method, params in [*opening, *rng.choices(calls, k=20), ("status", {"id": 1})]
    ]
    lines = [
        spoilt(each, rng) if 1 < n < 22 and rng.random() < 0.8 else json.dumps(each).encode()
        for n, each in enumerate(requests)
    ]
    ms.serve(io.BytesIO(b"\n".join(lines)), sink := io.BytesIO())
    replies = [json.loads(line) for line in sink.getvalue().splitlines()]
    assert b"a bug in meeplesim" not in sink.getvalue(), [r for r in replies if "a bug" in str(r)]
    assert "result" in replies[-1]
    return True


@refusing
def flags(rng, folder):
    game = load("cave-vs-cave")
    lab = _lab.Lab.open("tune", game, "random", 1, 1, None)
    text, read = rng.choice(
        [
            ("search:200:explore=0.1:member=3", ms.agent),
            ("1_000e3", options.whole_number),
            ("rooms.shelf.cost={wood=2}", lambda text: options.load_game(game.id, 2, None, [text])),
            ("rules.turns.2p[1]=3", lambda text: options.load_game(game.id, 2, None, [text])),
            ("rules.walls=3..9", studies._range),
            ("0.5%", studies._points),
            ("rooms.shelf.win_share_lost=3%", lambda text: _targets.read_target(lab, text, 1)),
            ("take masonry", game.action_id),
            ("rooms.s*", lambda text: game.simulate(1, bans={0: text})),
        ]
    )
    # As the system hands an argument over.
    read(mutate.bytes_of(text.encode(), rng).decode(errors="surrogateescape"))


@refusing
def run(rng, folder):
    game, sound, path = load("cave-vs-cave"), folder / "sound", folder / "run"
    options = {"seed": 1, "bans": {0: "rooms.shelf"}, "keep_games": True}
    if not sound.exists():
        for games in (5, 9):
            game.simulate(games, run=sound, **options)
    shutil.rmtree(path, ignore_errors=True)
    shutil.copytree(sound, path)
    manifest = rng.choice([path / "manifest.json"] * 4 + list(path.glob("jobs/*")))
    part = rng.choice(sorted(path.glob("parts/*")))
    if (way := rng.random()) < 0.8:
        manifest.write_bytes(spoilt(json.loads(manifest.read_text()), rng))
    elif way < 0.9:
        part.write_bytes(mutate.bytes_of(part.read_bytes(), rng))
    else:
        part.rename(part.with_name(part.name.replace(rng.choice("0459"), rng.choice("0123456789"))))
    if rng.random() < 0.3:
        game.simulate(9, run=path, **options)
    opened = ms.open_run(path)
    assert opened.summary()["games"] == len(opened) == len(opened.scan().collect())
    assert opened.replay(rng.randrange(len(opened))).is_terminal


CASES = {
    "run": run,
    "pack": pack,
    "position": position,
    "record": record,
    "weights": weights,
    "protocol": protocol,
    "flags": flags,
    "generated_packs": generated_packs,
}
