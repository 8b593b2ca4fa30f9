"""Writing a run folder. Each file appears whole or not at all."""

from __future__ import annotations

import hashlib
import json
import logging
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import filelock

from meeplesim import _core
from meeplesim._agents import MAX_WEIGHTS_BYTES
from meeplesim._checks import shown, whole
from meeplesim._core import InputError
from meeplesim._files import PathLike, as_path, read_bytes, read_json, replacing, write_text
from meeplesim._game import Game
from meeplesim._runner import Columns, Job
from meeplesim._runs import jobs, parts
from meeplesim._runs.parts import Part

KIND, SUMMARY_KIND = "meeplesim run", "meeplesim summary"
FORMAT = 1
MANIFEST, SUMMARY = "manifest.json", "summary.json"
LOCK, SCRATCH = ".lock", ".meeplesim-*.tmp"


def read_manifest(path: Path) -> dict[str, Any]:
    def parse(stored: dict[str, Any]) -> dict[str, Any]:
        if not isinstance(stored.get("settings"), dict):
            raise InputError("it has no settings")
        whole(stored.get("games"), "games", 0)
        whole(stored.get("reached"), "reached", 0)
        whole(stored["settings"].get("seed"), "seed", 0)
        whole(stored["settings"].get("first_deal", 0), "first_deal", 0)
        return stored

    return read_json(path / MANIFEST, KIND, FORMAT, parse)


def stored_seed(path: PathLike) -> int | None:
    folder = as_path(path)
    return int(read_manifest(folder)["settings"]["seed"]) if (folder / MANIFEST).exists() else None


def game_settings(game: Game) -> dict[str, Any]:
    about = {
        "game": game.id,
        "players": game.players,
        "rules_revision": game._engine.rules_revision,
    }
    return about | {"pack": game.pack._text}


def list_parts(path: Path) -> defaultdict[str, list[Part]]:
    """By job, in order of their deals."""
    found = defaultdict(list)
    for part in filter(None, map(Part.named, sorted((path / "parts").glob("*.parquet")))):
        found[part.job].append(part)
    return found


def parts_in_use(found: dict[str, list[Part]], manifest: dict[str, Any]) -> list[Part]:
    """A larger run that was given up may have left parts past the end."""
    first = manifest["settings"].get("first_deal")
    deals = range(2**64) if first is None else range(first, first + manifest["games"])
    return [part for each in found.values() for part in parts.chain(each, deals)]


@contextmanager
def _keeping() -> Iterator[None]:
    try:
        yield
    except InputError as cause:
        remedy = "What is finished is kept, and the same command goes on"
        raise InputError(f"{cause}. {remedy}") from cause


class Folder:
    """Open for writing, by this process alone, until ``close``."""

    def __init__(self, path: PathLike, settings: dict[str, Any], games: int) -> None:
        self.path = as_path(path)
        self._manifest = {"kind": KIND, "format": FORMAT, "version": _core.VERSION, "games": games}
        self._manifest["reached"] = 0
        self._manifest["settings"] = self._settings = json.loads(json.dumps(settings))
        self._check()
        self._lock = filelock.FileLock(self.path / LOCK, timeout=0)
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
            self._begin()
        except filelock.Timeout:
            raise InputError(f"another run is writing to {self.path}; wait until it ends") from None
        except BaseException as cause:
            self.close()
            if isinstance(cause, OSError):
                raise InputError(f"cannot write to {self.path}: {cause.strerror}") from cause
            raise
        self.parts = list_parts(self.path)
        self._keys: dict[int, tuple[Job, str]] = {}

    def _check(self) -> None:
        if not (self.path / MANIFEST).exists():
            if self.path.is_file() or set(self.path.glob("*")) - {
                self.path / LOCK,
                *self.path.glob(SCRATCH),
            }:
                raise InputError(f"{self.path} is not empty, and holds no run; name another folder")
            return
        stored, ours = read_manifest(self.path), self._settings
        if stored.get("version") != _core.VERSION and set(ours["agents"]) != {"random"}:
            raise InputError(
                f"the run in {self.path} was begun by meeplesim {shown(stored.get('version'))}, "
                "whose agents may play otherwise; go on with that version, or name another folder. "
                "open_run() still reads its games and its summary"
            )
        for key in ours | stored["settings"]:
            if (theirs := stored["settings"].get(key)) != ours.get(key):
                values = (
                    ""
                    if key in ("pack", "variant")
                    else f": {shown(theirs)}, not {shown(ours.get(key))}"
                )
                raise InputError(
                    f"the run in {self.path} differs in its {key}{values}; name another folder"
                )
        if stored["reached"] > self._manifest["games"]:
            raise InputError(
                f"{self.path} holds a run of {stored['reached']:,} games; it can only grow"
            )
        self._manifest["reached"] = stored["reached"]

    def _begin(self) -> None:
        # Again, now that no other run can be writing.
        self._check()
        for scratch in self.path.rglob(SCRATCH):
            scratch.unlink()
        self._write_manifest()
        for name in ("jobs", "parts", "weights"):
            (self.path / name).mkdir(exist_ok=True)

    def _write_manifest(self) -> None:
        write_text(self.path / MANIFEST, json.dumps(self._manifest, indent=1) + "\n")

    def key(self, job: Job) -> str:
        """What names this job's parts. The job is stored when it is first met."""
        if id(job) not in self._keys:
            with _keeping():
                self._keys[id(job)] = job, jobs.write(self.path, job, self._settings["pack"])
        return self._keys[id(job)][1]

    def weights(self, recipe: object, train: Callable[[], bytes]) -> bytes:
        """Weights that are trained once, however often the run is resumed."""
        path = self.path / "weights" / f"trained-{jobs.digest(recipe)}.weights"
        if path.exists():
            data = read_bytes(path, MAX_WEIGHTS_BYTES)
            if hashlib.sha256(data[:-32]).digest() == data[-32:]:
                return data
            self.set_aside(path)
        data = train()
        with _keeping(), replacing(path) as scratch:
            scratch.write_bytes(data)
        return data

    def set_aside(self, path: Path) -> None:
        path.replace(path.with_suffix(".damaged"))
        logging.getLogger("meeplesim").warning(
            "%s is damaged; it is set aside and made again", path
        )

    def write(self, key: str, game: Game, columns: Columns) -> None:
        with _keeping():
            self.parts[key].append(parts.write(self.path / "parts", key, game, columns))

    def keep(self, summary: dict[str, Any]) -> None:
        with _keeping():
            write_text(self.path / SUMMARY, json.dumps({"kind": SUMMARY_KIND, **summary}) + "\n")

    def finish(self) -> None:
        stored = sum(len(part.deals) for part in parts_in_use(self.parts, self._manifest))
        self._manifest |= {"reached": self._manifest["games"], "finished": stored}
        with _keeping():
            self._write_manifest()

    def close(self) -> None:
        self._lock.release()
