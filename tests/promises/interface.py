"""The public interface, as lines. A later release may add lines, and must keep each old one."""

import dataclasses
import dis
import inspect
import json
from importlib import import_module
from pathlib import Path

import typer

import meeplesim as ms
from meeplesim._cli import app
from tests.support.helpers import command

SNAPSHOT = Path(__file__).with_name("interface.txt")
MODULES = ["", ".studies", ".adapters.gymnasium", ".adapters.openspiel", ".adapters.pettingzoo"]
# Users get the other classes from functions.
CONSTRUCTED = (".Env", ".VectorEnv")
PROTOCOLS = {"__len__", "__iter__", "__getitem__", "__contains__"}


def function(name, called):
    try:
        parameters = [p for p in inspect.signature(called).parameters.values() if p.name != "self"]
    except ValueError:
        parameters = []
    needed = [p.name for p in parameters if p.default is p.empty and "VAR" not in p.kind.name]
    yield f"{name}({', '.join(needed)})"
    for place, p in enumerate(parameters):
        if p.default is not p.empty:
            at = "" if p.kind == p.KEYWORD_ONLY else f" at {place}"
            yield f"{name}: {p.name}={p.default!r}{at}"


def members(name, cls):
    yield from (
        f"{name} is a {base.__name__}" for base in cls.__mro__[1:] if ours(base) is not None
    )
    if name.endswith(CONSTRUCTED):
        yield from function(name, cls.__init__)
    for base in filter(ours, cls.__mro__):
        fields = dataclasses.fields(base) if dataclasses.is_dataclass(base) else ()
        for key in {*vars(base), *(field.name for field in fields), *assigned(base)}:
            if key.startswith("_") and key not in PROTOCOLS:
                continue
            member = getattr(cls, key, None)
            if callable(member):
                yield from function(f"{name}.{key}", member)
            else:
                yield f"{name}.{key}"


def ours(cls):
    """True for our classes, False for the built-in ones that users may catch, or else None."""
    if cls.__module__.startswith("meeplesim"):
        return True
    return False if cls in (Exception, ValueError) else None


def assigned(cls):
    """The attributes that the constructor sets."""
    code = getattr(vars(cls).get("__init__"), "__code__", None)
    return (
        [op.argval for op in dis.get_instructions(code) if op.opname == "STORE_ATTR"]
        if code
        else []
    )


def python():
    learner = import_module("meeplesim.adapters.gymnasium")._Learner
    options = list(inspect.signature(learner).parameters.values())
    yield from (
        f"gymnasium option {p.name}={p.default!r}" for p in options if p.default is not p.empty
    )
    for module in (import_module(f"meeplesim{each}") for each in MODULES):
        for key in module.__all__:
            name, value = f"{module.__name__}.{key}", getattr(module, key)
            yield name
            if inspect.isclass(value):
                yield from members(name, value)
            elif callable(value):
                yield from function(name, value)


def commands(name, group):
    for key, each in getattr(group, "commands", {}).items():
        yield from commands(f"{name} {key}", each)
    arguments = [p for p in group.params if p.param_type_name == "argument"]
    yield f"$ {name} needs: {' '.join(p.opts[0] for p in group.params if p.required)}".strip()
    yield from (f"$ {name}: argument {place} is {p.name}" for place, p in enumerate(arguments))
    for p in group.params:
        if p not in arguments:
            yield from (f"$ {name} {flag}={p.default!r}" for flag in p.opts + p.secondary_opts)


def protocol():
    for method in json.loads(command("serve", "--schema").stdout)["methods"]:
        name, params = f"rpc {method['name']}", method["params"]
        yield f"{name}({', '.join(p['name'] for p in params if p.get('required'))})"
        yield from (f"{name}: {p['name']}" for p in params if not p.get("required"))


def keys(name, value):
    if isinstance(value, dict):
        for key, item in value.items():
            yield f"{name}.{key}"
            yield from keys(f"{name}.{key}", item)
    elif isinstance(value, list):
        for item in value:
            yield from keys(f"{name}[]", item)


def outputs():
    """The keys of what `--json` prints, which has the tables' columns too."""
    game = ms.load("cave-vs-cave")
    variant = ms.load(game.id, changes={"rules.walls": 2})
    found = {
        "simulate": game.simulate(2, seed=1).summary(),
        "arena": ms.arena(game, ["greedy", "random"], 40, seed=1, sprt=True),
        "train": ms.train(game, 20, seed=1).summary(),
        "study": ms.studies.study(game, 16, seed=1, quick=True).summary(),
        "compare": ms.studies.compare(game, variant, 16, seed=1, training=0).summary(),
        "tune": ms.studies.tune(game, {"rules.walls": [2, 7]}, games=16, seed=1).summary(),
        "pack check": game.pack.check(),
        "pack keys": json.loads(command("pack", "keys", game.id, "rules.walls", "--json").stdout),
        "bench": ms.bench(game, games=10, rounds=1),
        "analyse": game.new_state(1).analyse(games=2, seed=1),
    }
    for name, value in found.items():
        yield from (line for line in keys(f"json {name}", value) if "changes.rules" not in line)


def lines():
    return {*python(), *commands("meeplesim", typer.main.get_command(app)), *protocol(), *outputs()}


def stored():
    return set(SNAPSHOT.read_text(encoding="utf-8").splitlines())
