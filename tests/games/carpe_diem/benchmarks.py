"""What the benchmarks need to know about Carpe Diem."""

from benches.games import Benchmarks, Games

from .referee.rules import Rules
from .referee.run import load


def placements(state):
    """The number of ways to place the tile that the mover holds, according to the referee."""
    pack = load("built-in", state.game.players).pack
    steps = Rules(pack, state.to_dict()).placements()
    return sum(name.startswith("place") for name in steps)


BENCHMARKS = Benchmarks(
    kernels={"edge matching": placements},
    edit={
        "cards.pond.reward.points": 5,
        "cards.farm.enabled": False,
        "light_tiles.twins": {"sides": "villa . villa2 .", "chimneys": [1, 1], "count": 2},
    },
    least_hearts={2: 4.2, 4: 2.3},
    most_hearts_for_greedy={3: 60},
    least_loops={"int16": 2, "tensors": 2.5},
    greedy_runs=[Games(players=3, agent="greedy", games=80)],
    recorded_run=Games(players=3, agent="greedy", games=300),
    ladder=[
        Games(players=3, agent="beginner", games=1000),
        Games(players=3, agent="casual", games=1000),
        Games(players=3, agent="greedy", games=4000),
    ],
)
