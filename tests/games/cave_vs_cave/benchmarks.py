"""What the benchmarks need to know about Cave vs Cave."""

from benches.games import Benchmarks, Games

from .referee.notation import read_cave
from .referee.rules import digging
from .referee.run import load


def reachable_cells(state):
    """The number of open and face-down cells that the referee lets the mover reach."""
    _, pack = load("printed", state.game.players)
    cave = read_cave(state.to_dict()["players"][state.current_player])
    return len(digging.cells_on_paths(pack.board, cave, through_walls=False))


BENCHMARKS = Benchmarks(
    kernels={"reachability": reachable_cells},
    edit={
        "rooms.state_room.cost.gold": 5,
        "rooms.stall.enabled": False,
        "rooms.sauna": {
            "cost": {"wood": 1},
            "points": 4,
            "walls": "ROOO",
            "effect": {"gain": {"food": 2}},
        },
    },
    least_hearts={2: 4.5},
    most_hearts_for_greedy={2: 13},
    least_loops={"int16": 4, "tensors": 4},
    greedy_runs=[
        Games(players=1, agent="greedy", games=1000),
        Games(players=2, agent="greedy", games=500),
    ],
    recorded_run=Games(players=2, agent="greedy", games=1000),
    ladder=[
        Games(players=1, agent="random", games=100_000),
        Games(players=1, agent="mcts:1000", games=40),
        Games(players=1, agent="beginner", games=5000),
        Games(players=1, agent="casual", games=5000),
        Games(players=1, agent="greedy", games=20_000),
        Games(players=1, agent="search:200", games=1000),
        Games(players=1, agent="search:30000", games=60),
        Games(players=2, agent="greedy", games=5000),
    ],
)
