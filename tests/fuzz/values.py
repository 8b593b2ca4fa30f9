"""Random values for generated packs."""


def number(rng, low, high):
    """A number in this range. Half are small, as in a real pack, and a third are at a limit."""
    anywhere = rng.randint(low, high)
    small = min(high, max(low, rng.randint(0, 4)))
    return rng.choice([low, high, anywhere, small, small, small])


def points(rng):
    return number(rng, -999, 999)


def amounts(rng, names, least=0):
    """Amounts of up to three of these things, and of at least `least`."""
    chosen = rng.sample(names, rng.randint(least, 3))
    return {name: number(rng, 1, 99) for name in chosen}


def grid(rng, rows, columns, marks, once):
    """Rows of cells drawn from `marks`, in which one cell has the mark `once`."""
    cells = rng.choices(marks, k=rows * columns)
    cells[rng.randrange(len(cells))] = once
    return ["".join(cells[first : first + columns]) for first in range(0, len(cells), columns)]
