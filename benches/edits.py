"""Edits of a built-in pack, of three kinds. No shipped network has learned on any of them.

A *revision* changes a dozen things by a little, as a designer's next draft would. An *upheaval*
comes from the fuzzer, and is nearly another game: a cave of five cells, say, or 80 stone to begin.
Both are random, and keep to the words of the built-in pack. An *expansion* is a file in the whole
language.
"""

import random
from pathlib import Path

import meeplesim as ms
from tests.support.fixtures import fixtures_of

EXPANSIONS = Path(__file__).parent / "expansions"
ERA_II = Path(__file__).parents[1] / "examples" / "iron-age.toml"
CHANGES_A_REVISION = 12
GROUPS_AN_UPHEAVAL = 2
SHIFTS = [-3, -2, -1, 1, 2, 3, 4]


def numbers_in(table, path=()):
    """Yield the path of each whole number in nested tables and lists."""
    for key, value in enumerate(table) if isinstance(table, list) else table.items():
        if isinstance(value, dict | list):
            yield from numbers_in(value, (*path, key))
        elif type(value) is int:
            yield (*path, key)


def shift_a_number(table, rng):
    *path, last = rng.choice(list(numbers_in(table)))
    for key in path:
        table = table[key]
    table[last] += rng.choice(SHIFTS)


def one_change(game, rng):
    """A change to a rule's number, or one that removes, copies or alters a component."""
    pack = game.pack.to_dict()
    section, name = rng.choice(list(game.components)).split(".")
    component = pack[section][name]
    match rng.choices(["rule", "remove", "copy", "alter"], weights=[1, 1, 2, 6])[0]:
        case "rule":
            shift_a_number(pack["rules"], rng)
            return {"rules": pack["rules"]}
        case "remove":
            return {f"{section}.{name}.enabled": False}
        case "copy":
            name = f"{name}_again"
    shift_a_number(component, rng)
    return {f"{section}.{name}": component}


def revision(game_id, rng):
    game = ms.load(game_id)
    changes = {}
    while len(changes) < CHANGES_A_REVISION:
        try:
            more = changes | one_change(game, rng)
            game = ms.load(game_id, changes=more)
        except ms.PackError:
            continue
        changes = more
    return game


def upheaval(game_id, rng):
    pack = ms.load(game_id).pack
    while True:
        groups = list(fixtures_of(game_id).plain_edits(rng, pack))
        chosen = rng.sample(groups, GROUPS_AN_UPHEAVAL)
        changes = {key: value for group in chosen for key, value in group.items()}
        try:
            return ms.load(game_id, changes=changes)
        except ms.PackError:
            continue


RANDOM_KINDS = {"revision": revision, "upheaval": upheaval}
KINDS = [*RANDOM_KINDS, "expansion"]


def expansions(game_id):
    paths = sorted((EXPANSIONS / game_id).glob("*.toml"))
    if game_id == "cave-vs-cave":
        paths.append(ERA_II)
    return [ms.load(game_id, pack=path) for path in paths]


def edits_of(game_id, kind, count, seed):
    """Up to so many edited games. A longer list begins with a shorter one."""
    if kind == "expansion":
        return expansions(game_id)[:count]
    rng = random.Random(f"{seed} {game_id}")
    return [RANDOM_KINDS[kind](game_id, rng) for _ in range(count)]
