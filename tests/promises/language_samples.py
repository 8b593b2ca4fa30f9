"""Writes expansions that use the whole language of packs, and reads them back as a user would."""

import meeplesim as ms
from tests.support.helpers import ROOT, midgame, read_json, write_json
from tests.support.recipes import recipes

# Each has a folder in this one, among a game's other samples.
FOLDER = "expansions"
EXAMPLES = {"cave-vs-cave": ["iron-age"]}


def write(folder, game_id):
    write_one(folder / FOLDER / "recipes", game_id, recipes_together(game_id, folder))
    for name in EXAMPLES.get(game_id, []):
        text = (ROOT / "examples" / f"{name}.toml").read_text(encoding="utf-8")
        write_one(folder / FOLDER / name, game_id, text)


def recipes_together(game_id, folder):
    """One pack with each of the manual's recipes that goes with those before it."""
    text = f'extends = "{game_id}"\n'
    trial = folder / "trial.toml"
    for lines in recipes(game_id).values():
        trial.write_text(f"{text}{lines}\n", encoding="utf-8")
        try:
            ms.load(game_id, pack=trial)
        except ms.PackError:
            continue
        text = trial.read_text(encoding="utf-8")
    trial.unlink()
    return text


def write_one(folder, game_id, text):
    folder.mkdir(parents=True)
    (folder / "pack.toml").write_text(text, encoding="utf-8")
    game = ms.load(game_id, pack=folder / "pack.toml")
    game.pack.save(folder / "pack.xlsx")
    run = game.simulate(8, "greedy", seed=1, run=folder / "run")
    run.replay(0).record().save(folder / "record.json")
    write_json(folder / "position.json", midgame(game).to_dict())
    write_json(folder / "expected.json", read(folder, game_id))


def read(folder, game_id):
    packs = [ms.load(game_id, pack=folder / name) for name in ("pack.toml", "pack.xlsx")]
    position = packs[0].state_from_dict(read_json(folder / "position.json"))
    run = ms.open_run(folder / "run")
    return {
        "packs": [[game.pack.hash, game.simulate(200, seed=1).checksum] for game in packs],
        "position": [position.to_dict(), position.legal_actions()],
        "record": ms.replay(folder / "record.json").to_dict(),
        "run": [run.replay(row).points() for row in range(len(run))],
    }
