"""OpenSpiel's hearts, against which our speed is measured."""

from meeplesim._tools.bench.hearts import hearts_timer


def playouts_timer():
    """Times whole random games in OpenSpiel's own C++ loop."""
    playouts_a_second = hearts_timer()
    return lambda: playouts_a_second(10_000)
