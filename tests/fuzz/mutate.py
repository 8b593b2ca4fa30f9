"""Small changes to bytes, and to trees of JSON values."""

import copy

NUMBERS = [
    0,
    1,
    -1,
    2,
    3,
    4,
    7,
    9,
    16,
    32,
    63,
    64,
    99,
    100,
    127,
    255,
    256,
    999,
    -999,
    2**31,
    2**64,
    1.5,
]
ODD = [
    None,
    True,
    "",
    "é",
    "a1",
    "\ud800",
    "\x00",
    "x" * 300,
    [],
    {},
    [[]],
    {"": None},
    [None] * 300,
]
TOKENS = [
    *(bytes([byte]) for byte in b"\"'[]{}=,.#:\n\\-0 9\0\xff"),
    b"1e999",
    b"\xef\xbb\xbf",
    b"[" * 200,
]


def bytes_of(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 5])):
        place, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        length = rng.choice([0, 1, 1, 4, 40])
        new = rng.choice([b"", rng.choice(TOKENS), data[other : other + length], rng.randbytes(1)])
        data[place : place + rng.choice([0, 1, length])] = new
    return bytes(data)


def _places(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key])


def tree_of(tree, rng):
    tree = copy.deepcopy(tree)
    for _ in range(rng.choice([1, 1, 2, 3])):
        places = list(_places(tree)) or [({"": 0}, "")]
        node, key = rng.choice(places)
        alike = [(a, b) for a, b in places if type(a[b]) is type(node[key])]
        other, its_key = rng.choice(alike)
        match rng.randrange(8):
            case 0:
                del node[key]
            case 1:
                node[key] = copy.deepcopy(rng.choice(ODD + NUMBERS))
            case 2 if isinstance(node, list):
                node.append(copy.deepcopy(node[key]))
            case 2 if isinstance(its_key, str):
                node[its_key] = node.pop(key)
            case 3 | 4 if type(node[key]) is int:
                node[key] = rng.choice([node[key] + 1, node[key] - 1, rng.choice(NUMBERS)])
            case 5:
                node[key], other[its_key] = copy.deepcopy((other[its_key], node[key]))
            case _:
                node[key] = copy.deepcopy(other[its_key])
    return tree
