"""Writes a sample of each file format, and says what reading it must give."""

import io
import json
from pathlib import Path

import polars as pl

import meeplesim as ms
from tests.support.helpers import midgame
from tests.support.onlooker import follow

STORED = Path(__file__).with_name("stored")
EDITS = {
    "cave-vs-cave": 'rooms.sauna = { cost = { wood = 2 }, points = 5, walls = "RR-O", '
    "effect = { gain = { food = 2 } } }",
    "carpe-diem": "rules.start_points.2p = [8, 11]",
}
CALLS = [("status", {}), ("steps", {"seat": 0}), ("view", {"seat": 1}), ("undo", {})]


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def write_json(path, value):
    path.write_text(json.dumps(value) + "\n", encoding="utf-8")


def write(folder, name):
    folder.mkdir(parents=True)
    (folder / "edit.toml").write_text(f'format = 1\nextends = "{name}"\n{EDITS[name]}\n')
    game = ms.load(name, pack=folder / "edit.toml")
    (folder / "pack.toml").write_text(game.pack.export(), encoding="utf-8")
    last, middle = game.simulate(1, "greedy", 1).replay(0), midgame(game)
    last.record().save(folder / "record.json")
    middle.sample_world(0, 1).record().save(folder / "record-from-position.json")
    write_json(folder / "position.json", middle.to_dict())
    write_json(folder / "view.json", middle.view(1))
    follow(last, 0).save(folder / "table.json")
    training = ms.train(game, 6000, seed=1)
    training.save(folder / "agent.weights")
    for suffix in ("csv", "parquet"):
        game.simulate(5, seed=1).save(folder / f"results.{suffix}")
    game.simulate(20, seed=1, run=folder / "random-run")
    game.simulate(4, "greedy", 1, events=True, keep_games=True, run=folder / "kept-run")
    ms.arena(game, ["random", "random:explore=0.5"], 8, seed=1, run=folder / "arena-run")
    for lock in folder.glob("*/.lock"):
        lock.unlink()
    write_json(folder / "bench.json", ms.bench(game, games=10, rounds=1, seed=1))
    score = game.simulate(200, training.agent(), seed=1).scores.mean()
    write_json(folder / "expected.json", read(folder, name) | {"mean score": score})


def served(saved):
    calls = [("load", {"saved": saved}), *((m, {"id": 1} | params) for m, params in CALLS)]
    requests = ({"jsonrpc": "2.0", "id": 1, "method": m, "params": p} for m, p in calls)
    ms.serve(io.BytesIO("\n".join(map(json.dumps, requests)).encode()), sink := io.BytesIO())
    return [json.loads(line)["result"] for line in sink.getvalue().splitlines()]


def read(folder, name):
    """All that a user gets back from these files."""
    game = ms.load(name, pack=folder / "pack.toml")
    position = game.state_from_dict(read_json(folder / "position.json"))
    records = map(ms.replay, sorted(folder.glob("record*.json")))
    agent = ms.agent(f"greedy:weights={folder / 'agent.weights'}")
    table, runs = ms.Table.load(folder / "table.json"), {}
    for path in sorted(folder.glob("*-run")):
        run = ms.open_run(path)
        runs[path.name] = {
            "checksum": run.checksum,
            "complete": run.is_complete,
            "columns": run.scan().collect().to_dict(as_series=False),
            "last game": run.replay(-1).history,
        }
    earlier = ms.bench(game, games=10, rounds=1, seed=1, compare=folder / "bench.json")
    return {
        "pack": [game.pack.hash, game.simulate(50, seed=1).checksum],
        "edit": ms.load(name, pack=folder / "edit.toml").simulate(50, seed=1).checksum,
        "records": [[state.history, state.scores(), state.to_dict()] for state in records],
        "position": [position.to_dict(), position.legal_actions()],
        "view": game.sample_world(read_json(folder / "view.json"), 1).view(1),
        "table": [table.log, table.state.scores()],
        "weights": agent.is_trained_on(game),
        "runs": runs,
        "arena": ms.open_run(folder / "arena-run").summary(),
        "events": len(next(iter(ms.open_run(folder / "kept-run"))).events),
        "bench": earlier["rows"][0]["earlier"]["same_games"],
        "protocol": served(read_json(folder / "record.json")),
    }


def results_files(folder):
    """The tables and settings of both results files."""
    parquet = folder / "results.parquet"
    settings = json.loads(pl.read_parquet_metadata(parquet)["meeplesim"])
    yield pl.read_parquet(parquet), settings
    yield pl.read_csv(folder / "results.csv"), read_json(folder / "results.csv.json")
