"""All questions about one pack."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path
from typing import Any

from meeplesim._api.agents import Agents
from meeplesim._api.game import Game
from meeplesim._base.checks import check_int
from meeplesim._base.files import PathLike
from meeplesim._base.text import counted
from meeplesim._core import InputError
from meeplesim.studies import _leads, _levels, _luck, _points, _seats, _skill, _strength, _usage
from meeplesim.studies._finding import Finding, footer, paragraphs
from meeplesim.studies._lab import MAX_GAMES, Lab, Meter, StageProgress, as_share, training_games

QUICK_GAMES = 1200
QUICK = "This is a quick look, with wide intervals."
# Components are many, so their intervals may be this many times as wide as the seats'.
WIDER = 4


class Study(Mapping[str, Finding]):
    """Findings by name, and their report. Get one from :func:`study`."""

    def __init__(
        self,
        title: str,
        sentences: list[str],
        findings: dict[str, Finding],
        about: dict[str, Any],
    ) -> None:
        self._title, self._findings = title, findings
        self.sentences = sentences
        """What is unfair, by how much, how sure, and what to try."""
        self.about = about
        """Pack, agents, seed, games, version, notes, and the command that repeats it."""

    def __getitem__(self, name: str) -> Finding:
        return self._findings[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._findings)

    def __len__(self) -> int:
        return len(self._findings)

    def summary(self) -> dict[str, Any]:
        """What ``--json`` prints: ``about``, the sentences, and every table as rows."""
        kept = ("question", "sentences", "games", "table", "figures")
        summaries = {name: finding.summary() for name, finding in self.items()}
        findings = {name: {key: each[key] for key in kept} for name, each in summaries.items()}
        return {**self.about, "sentences": self.sentences, "findings": findings}

    def save(self, path: PathLike) -> Path:
        """Write the report, one HTML file. Returns the folder beside it that has the tables."""
        from meeplesim.studies._report import save

        return save(self, path)

    def __repr__(self) -> str:
        return "\n\n".join([self._title, paragraphs(self.sentences), footer(self.about)])

    def _repr_html_(self) -> str:
        return "".join(finding._repr_html_() for finding in self.values())


def study(
    game: Game,
    games: int | None = None,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    quick: bool = False,
    precision: float | None = None,
    tolerance: float = 0.02,
    training: int = 0,
    threads: int | None = None,
    run: PathLike | None = None,
    executor: Executor | None = None,
    progress: StageProgress | None = None,
) -> Study:
    """Ask every question about one pack: ``seats``, ``strength``, ``levels``, ``usage``,
    ``points``, ``leads``, ``luck`` and ``skill``.

    ``games`` is for the seats, 40,000 unless given or ``quick``, and the rest is scaled to it.
    With ``precision`` the seats run until their sampling error is that small, and the components
    until theirs is four times that. ``training`` first trains each member onward on this pack.
    ``run`` and ``executor`` are as in ``game.simulate()``.
    """
    options: dict[str, Any] = {"games": games, "quick": quick or None, "precision": precision}
    options |= {"tolerance": tolerance, "training": training or None}
    lab = Lab.open("study", game, agents, seed, threads, progress, run, executor, **options)
    tolerance = as_share(tolerance, "tolerance")
    precision = None if precision is None else as_share(precision, "precision")
    if quick and precision:
        raise InputError("a study is either quick or runs to a precision")
    usual = QUICK_GAMES if quick else round(1 / precision**2) if precision else _seats.GAMES
    size = usual if games is None else check_int(games, "games", 1, MAX_GAMES)
    if lab.job().has_external_seats:
        raise InputError(
            "a whole study needs built-in agents, since only they can be denied things"
        )
    training = training_games(training, 0)
    with lab.into(run, size, quick=bool(quick), training=training):
        limit = games if precision else size
        found = _ask(lab.trained(training), size, limit, quick, tolerance, precision)
        lab.runner.keep(found.summary)
    return found


def _ask(
    lab: Lab, size: int, limit: int | None, quick: bool, tolerance: float, precision: float | None
) -> Study:
    game, found = lab.game, dict[str, Finding]()

    def part(share: float) -> tuple[Lab, int]:
        return replace(lab, meter=Meter()), max(1, round(size * share))

    found["seats"] = _seats.ask(part(1)[0], limit, tolerance, precision)
    own, each = part(_strength.GAMES / _seats.GAMES)
    found["strength"] = _strength.ask(
        own,
        limit and each,
        None,
        0 if quick else None,
        tolerance,
        precision and WIDER * precision,
    )
    top = (
        found["strength"]
        .table.filter(method="denied")["component"]
        .head(1 if quick else 3)
        .to_list()
    )
    found["levels"] = _levels.ask(*part(0.4), top, tolerance)
    found["usage"] = _usage.ask(*part(0.5))
    found["points"] = _points.ask(*part(0.5))
    found["leads"] = _leads.ask(*part(0.5))
    found["luck"] = _luck.ask(*part(0.5))
    found["skill"] = _skill.ask(*part(0.06))
    lab.meter.games += sum(finding.about["games"] for finding in found.values())
    lab.meter.training += sum(finding.about["training_games"] for finding in found.values())
    sentences = [line for name in ("seats", "strength", "levels") for line in found[name].sentences]
    title = f"Balance study: {game.pack.name}, {counted(game.players, 'player')}"
    return Study(title, sentences + [QUICK] * quick, found, lab.about())
