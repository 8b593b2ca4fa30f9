"""Whether a quick study names what is broken, spares what is harmless, and gives advice that works.

Run it as `python -m benches.verdicts [known] [broken] [harmless] [--advice]`.
"""
# ruff: noqa: E501

import argparse
import json
import random
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import meeplesim as ms
from benches.ladder import SEED
from meeplesim import studies
from meeplesim._base.text import as_toml
from tests.edits.broken import BROKEN, Broken

VAULT = Broken(
    "cave-vs-cave",
    "rooms.cursed_vault",
    'rooms.cursed_vault = { cost = { stone = 1 }, points = -3, walls = "R--R", effect = { gain = { gold = 3 } } }',
)
FORUM = Broken(
    "carpe-diem",
    "cards.forum",
    'cards.forum = { deck = "d", own = { market = 1, bakery = 1, fountain = 1 }, reward = { points = 9 } }',
)
SEEDS = 5
HARMLESS_PACKS = 5
COPIES = 6
KINDS = {"cave-vs-cave": "rooms.*", "carpe-diem": "cards.*"}
ALARMS = ("too strong", "may be far too strong", "too weak", "dead", "not understood")


def judge(broken, game, seed):
    """It returns the commands that the study advises for the pack's changes."""
    study = studies.study(game, quick=True, seed=seed)
    row = study["changes"].table.filter(component=broken.key).row(0, named=True)
    is_named = any(row["name"] in sentence for sentence in study.sentences[:3])
    print(
        f"{broken.key}, seed {seed}: {row['verdict']}, {100 * row['above']:+.1f}, "
        f"{'named' if is_named else 'NOT named'} in three sentences",
        flush=True,
    )
    return [it.split("`")[-2] for it in study["changes"].sentences if "`meeplesim " in it]


def run_advice(line):
    with TemporaryDirectory() as folder:
        words = [sys.executable, "-m", *shlex.split(line), "--seed", str(SEED), "--json"]
        done = subprocess.run(words, cwd=folder, capture_output=True, text=True, check=True)
    print(f"  {line}", *json.loads(done.stdout)["sentences"], sep="\n    ", flush=True)


def harmless(game_id, folder):
    """Each pack has copies of some components that a study of the printed game finds typical."""
    built_in = ms.load(game_id)
    kind = KINDS[game_id]
    table = studies.strength(built_in, 1600, seed=SEED, components=kind, training=0).table
    # A copy of a dead component is dead too, so an alarm about it would be true.
    dead = studies.usage(built_in, 2000, seed=SEED).table.filter("is_dead")["component"].to_list()
    table = table.filter(~table["component"].is_in(dead), method="denied")
    typical = table.sort(table["above"].abs()).head(2 * COPIES)["component"].to_list()
    for number in range(HARMLESS_PACKS):
        keys = random.Random(f"{SEED} {number}").sample(typical, COPIES)
        lines = [f"{key}_copy = {as_toml(built_in.pack[key])}" for key in keys]
        path = folder / "harmless.toml"
        path.write_text("\n".join([f'extends = "{game_id}"', *lines]))
        study = studies.study(ms.load(game_id, pack=path), quick=True, seed=SEED + number)
        verdicts = study["changes"].table["verdict"]
        alarms = verdicts.filter(verdicts.is_in(ALARMS)).to_list()
        print(f"{game_id}, harmless pack {number}: {len(alarms)} false alarms", *alarms, flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["known", "broken", "harmless"])
    parser.add_argument("--advice", action="store_true", help="also run each advised command")
    options = parser.parse_args()
    cases = []
    if "known" in options.parts:
        cases += [(VAULT, 2, SEEDS), (FORUM, 3, SEEDS)]
    if "broken" in options.parts:
        cases += [(broken, 2, 1) for broken in BROKEN]
    with TemporaryDirectory() as name:
        folder = Path(name)
        for broken, players, seeds in cases:
            game = broken.hidden(folder, players)
            advice = [judge(broken, game, seed) for seed in range(SEED, SEED + seeds)]
            for line in advice[0] if options.advice else ():
                run_advice(line)
        for game_id in ms.games() if "harmless" in options.parts else ():
            harmless(game_id, folder)


if __name__ == "__main__":
    main()
