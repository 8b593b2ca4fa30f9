"""The four kernels, on stored mid-game positions. A round runs each position 1,000 times."""

import json
from pathlib import Path

import pytest

import meeplesim as ms
from meeplesim._api.shells import rules_of

REPEATS = 1000


@pytest.mark.parametrize(
    ("name", "kernel"),
    [
        *[(name, kernel) for name in ms.games() for kernel in ("move generation", "scoring")],
        ("carpe-diem", "edge matching"),
        ("cave-vs-cave", "reachability"),
    ],
)
def test_kernel(benchmark, report, name, kernel):
    game = ms.load(name)
    positions = (
        Path(__file__).with_name("positions").joinpath(f"{name}.jsonl").read_text().splitlines()
    )
    total = benchmark(rules_of(game).engine.bench_kernel(kernel, positions).run, REPEATS)
    states = [game.state_from_dict(json.loads(position)) for position in positions]
    if kernel == "move generation":
        assert total == REPEATS * sum(len(state.legal_actions()) for state in states)
    elif kernel == "scoring":
        assert total == REPEATS * sum(state.scores()[0] for state in states)
    else:
        assert total > 0
    report(f"{name}: ns for {kernel}", 1e9 * benchmark.stats["median"] / REPEATS / len(states))
