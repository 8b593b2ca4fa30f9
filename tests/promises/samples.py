"""Writes a sample of each file format, and reads it back as a user would."""

import contextlib
import json
from pathlib import Path

import polars as pl

import meeplesim as ms
from tests.promises import language_samples, run_samples
from tests.support import rpc
from tests.support.fixtures import fixtures_of
from tests.support.helpers import midgame, read_json, write_json
from tests.support.onlooker import follow

STORED = Path(__file__).with_name("stored")
BOT = """import json
import sys

for line in sys.stdin:
    request = json.loads(line)
    params = request["params"]
    step = "nonsense" if params["seat"] else params["steps"][0]
    print(json.dumps({"id": request["id"], "result": step}), flush=True)
"""


def write(folder, game_id):
    """Make a folder of samples. Its `expected.json` holds what reading them must give for good."""
    folder.mkdir(parents=True)
    edit = fixtures_of(game_id).sample_edit
    (folder / "edit.toml").write_text(f'format = 1\nextends = "{game_id}"\n{edit}\n')
    game = ms.load(game_id, pack=folder / "edit.toml")
    (folder / "pack.toml").write_text(game.pack.export(), encoding="utf-8")

    finished = game.simulate(1, "greedy", 1).replay(0)
    finished.record().save(folder / "record.json")
    follow(finished, 0).save(folder / "table.json")

    unfinished = midgame(game)
    unfinished.sample_world(0, 1).record().save(folder / "record-from-position.json")
    write_json(folder / "position.json", unfinished.to_dict())
    write_json(folder / "view.json", unfinished.view(1))

    training = ms.train(game, 6000, seed=1)
    training.save(folder / "agent.weights")
    mean_score = game.simulate(200, training.agent(), seed=1).scores.mean()

    for suffix in ("csv", "parquet"):
        game.simulate(5, seed=1).save(folder / f"results.{suffix}")
    game.simulate(20, seed=1, run=folder / "random-run")
    game.simulate(4, "greedy", 1, events=True, keep_games=True, run=folder / "kept-run")
    ms.arena(game, ["random", "random:explore=0.5"], 8, seed=1, run=folder / "arena-run")
    write_formats_since_0_2(folder, game)
    run_samples.write(folder, game)
    language_samples.write(folder, game_id)
    for lock in folder.rglob(".lock"):
        lock.unlink()

    write_json(folder / run_samples.FOLDER / "expected.json", run_samples.read(folder))
    write_json(folder / "bench.json", ms.bench(game, games=10, rounds=1, seed=1))
    write_json(folder / "expected.json", read(folder, game_id) | {"mean score": mean_score})


def write_formats_since_0_2(folder, game):
    game.pack.save(folder / "pack.xlsx")
    ms.train(game, 2, seed=1, run=folder / "training")
    # This bot forfeits whenever it has the second seat.
    (folder / "bot.py").write_text(BOT, encoding="utf-8")
    with contextlib.chdir(folder):
        ms.arena(game, [ms.bot("python3 bot.py"), "random"], 4, seed=1, run="bots-run")


def read_formats_since_0_2(folder, game_id):
    forfeits = sorted(folder.glob("bots-run/forfeits/*.json"))
    return {
        "workbook": ms.load(game_id, pack=folder / "pack.xlsx").pack.hash,
        "training": ms.open_run(folder / "training").summary(),
        "bots": ms.open_run(folder / "bots-run").summary(),
        "forfeits": [ms.replay(path).history for path in forfeits],
    }


def read(folder, game_id):
    """All that a user gets back from these files."""
    game = ms.load(game_id, pack=folder / "pack.toml")
    position = game.state_from_dict(read_json(folder / "position.json"))
    records = map(ms.replay, sorted(folder.glob("record*.json")))
    agent = ms.agent(f"greedy:weights={folder / 'agent.weights'}")
    table = ms.Table.load(folder / "table.json")
    first_kept_part = next(iter(ms.open_run(folder / "kept-run")))
    bench = ms.bench(game, games=10, rounds=1, seed=1, compare=folder / "bench.json")
    earlier = bench["rows"][0]["earlier"]
    newer = read_formats_since_0_2(folder, game_id) if folder.parent.name != "0.1.0" else {}
    return newer | {
        "pack": [game.pack.hash, game.simulate(50, seed=1).checksum],
        "edit": ms.load(game_id, pack=folder / "edit.toml").simulate(50, seed=1).checksum,
        "records": [[state.history, state.scores(), state.to_dict()] for state in records],
        "position": [position.to_dict(), position.legal_actions()],
        "view": game.sample_world(read_json(folder / "view.json"), 1).view(1),
        "table": [table.log, table.state.scores()],
        "weights": agent.is_trained_on(game),
        "runs": {path.name: read_run(path) for path in sorted(folder.glob("*-run"))},
        "arena": ms.open_run(folder / "arena-run").summary(),
        "events": len(first_kept_part.events),
        # The games of `greedy` may change from release to release.
        "bench": earlier["same_games"] is not None
        and "its random games" not in earlier["differences"],
        "protocol": read_through_the_server(folder / "record.json"),
    }


def read_run(path):
    run = ms.open_run(path)
    return {
        "checksum": run.checksum,
        "complete": run.is_complete,
        "columns": run.scan().collect().to_dict(as_series=False),
        "last game": run.replay(-1).history,
    }


def read_through_the_server(record):
    requests = [
        rpc.request("load", saved=read_json(record)),
        rpc.request("status", id=1),
        rpc.request("steps", id=1, seat=0),
        rpc.request("view", id=1, seat=1),
        rpc.request("undo", id=1),
    ]
    return [reply["result"] for reply in rpc.replies_to(map(rpc.encoded, requests))]


def results_files(folder):
    """Yield the table and the settings of each results file."""
    parquet = folder / "results.parquet"
    settings = json.loads(pl.read_parquet_metadata(parquet)["meeplesim"])
    yield pl.read_parquet(parquet), settings
    yield pl.read_csv(folder / "results.csv"), read_json(folder / "results.csv.json")
