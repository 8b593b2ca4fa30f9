"""What the tests know about the inside of a run folder."""

# A part holds at most this many random games, and this many with events.
PART = 131_072
PART_WITH_EVENTS = 4096


def parts_in(folder):
    """The number of finished parts."""
    return len(list(folder.glob("parts/*.parquet")))


def files_among_parts(folder):
    """The number of finished parts and of half-written ones, whose names begin with a dot."""
    return len(list(folder.glob("parts/*")))
