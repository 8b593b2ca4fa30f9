"""Small random changes to bytes, and to trees of JSON values."""

import copy
import json
from typing import NamedTuple

SMALL_NUMBERS = [0, 1, -1, 2, 3, 4, 7, 9, 1.5]
LIMITS = [16, 32, 63, 64, 99, 100, 127, 255, 256, 999, -999, 2**31, 2**64]
NUMBERS = SMALL_NUMBERS + LIMITS
ODD_TEXTS = ["", "é", "a1", "\ud800", "\x00", "x" * 300]
ODD_VALUES = [None, True, *ODD_TEXTS, [], {}, [[]], {"": None}, [None] * 300]
PUNCTUATION = [bytes([byte]) for byte in b"\"'[]{}=,.#:\n\\-0 9\0\xff"]
BYTE_ORDER_MARK = b"\xef\xbb\xbf"
TOKENS = [*PUNCTUATION, b"1e999", BYTE_ORDER_MARK, b"[" * 200]


def bytes_of(data, rng):
    """A copy of the bytes, with a few stretches deleted, inserted or replaced."""
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 5])):
        place = rng.randrange(len(data) + 1)
        elsewhere = rng.randrange(len(data) + 1)
        length = rng.choice([0, 1, 1, 4, 40])
        copied = data[elsewhere : elsewhere + length]
        inserted = rng.choice([b"", rng.choice(TOKENS), copied, rng.randbytes(1)])
        deleted = rng.choice([0, 1, length])
        data[place : place + deleted] = inserted
    return bytes(data)


class Place(NamedTuple):
    """Where a value lies in a tree."""

    parent: dict | list
    key: str | int

    def get(self):
        return self.parent[self.key]

    def set(self, value):
        self.parent[self.key] = copy.deepcopy(value)


def places_in(node):
    """Yield the place of every value below this dict or list."""
    keys = node if isinstance(node, dict) else range(len(node))
    for key in keys:
        yield Place(node, key)
        if isinstance(node[key], dict | list):
            yield from places_in(node[key])


def tree_of(tree, rng):
    """A copy of the tree, with a few values changed."""
    tree = copy.deepcopy(tree)
    for _ in range(rng.choice([1, 1, 2, 3])):
        places = list(places_in(tree))
        if not places:
            break
        place = rng.choice(places)
        alike = [other for other in places if type(other.get()) is type(place.get())]
        change(place, rng.choice(alike), rng)
    return tree


def change(place, other, rng):
    """Change the value at one place. The other place holds a value of the same type."""
    parent, key = place
    value = place.get()
    match rng.choice(["delete", "odd", "repeat", "nudge", "nudge", "swap", "copy", "copy"]):
        case "delete":
            del parent[key]
        case "odd":
            place.set(rng.choice(ODD_VALUES + NUMBERS))
        case "repeat" if isinstance(parent, list):
            parent.append(copy.deepcopy(value))
        case "repeat" if isinstance(other.key, str):
            # A dict cannot hold a key twice, so the value moves to the other's key.
            parent[other.key] = parent.pop(key)
        case "nudge" if type(value) is int:
            place.set(rng.choice([value + 1, value - 1, rng.choice(NUMBERS)]))
        case "swap":
            place.set(other.get())
            other.set(value)
        case _:
            place.set(other.get())


def json_of(tree, rng):
    """The tree as JSON, with either its bytes or its values changed."""
    if rng.random() < 0.3:
        return bytes_of(json.dumps(tree).encode(), rng)
    return json.dumps(tree_of(tree, rng)).encode()
