"""A study's strengths of new components, by adapted members and by members trained from nothing.

Adapted members share their games and their start. This shows whether they lean towards the printed
game, and whether their intervals still cover what members find that were trained apart.
Run it as `python -m benches.members [NAME ...]`, with names of expansions of Cave vs Cave.
"""

import sys

import polars as pl

import meeplesim as ms
from benches.adapting import trained_from_nothing
from benches.edits import EXPANSIONS
from benches.ladder import SEED
from meeplesim import studies

NAMES = ["grand_halls", "rivalry", "guilds"]
MEMBERS_APART = 4


def strengths(game, agent):
    new = sorted(set(game.components) - set(ms.load(game.id).components))
    table = studies.strength(game, agents=agent, seed=SEED, components=new, training=0).table
    return table.select(
        "component", loss="win_share_lost", reach=pl.col("high") - pl.col("win_share_lost")
    )


def compare(name):
    game = ms.load("cave-vs-cave", pack=EXPANSIONS / "cave-vs-cave" / f"{name}.toml")
    apart = strengths(game, trained_from_nothing(game, MEMBERS_APART))
    both = strengths(game, "greedy").join(apart, on="component", suffix="_apart")
    gaps = both["loss"] - both["loss_apart"]
    covered = gaps.abs() <= (both["reach"] ** 2 + both["reach_apart"] ** 2).sqrt()
    print(
        f"{game.pack.name}: adapted members find its new components {100 * gaps.mean():+.2f} "
        f"percentage points stronger on average, and {covered.sum()} of {len(both)} agree within "
        "their intervals"
    )


if __name__ == "__main__":
    for name in sys.argv[1:] or NAMES:
        compare(name)
