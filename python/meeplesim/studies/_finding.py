"""What the studies return: ``Finding``, ``Tuning`` and ``Study``."""

from __future__ import annotations

import importlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

import polars as pl

from meeplesim._base.files import PathLike
from meeplesim._base.forks import check_polars_works
from meeplesim._base.outputs import file_types
from meeplesim._base.outputs.protected import checked_target
from meeplesim._base.outputs.writing import naming_failures, write_text
from meeplesim._model.record import Record
from meeplesim._sim.components import name_of
from meeplesim._sim.game import Game
from meeplesim._sim.replay import replay
from meeplesim._sim.review import game_page
from meeplesim.studies._measure.about import about_of
from meeplesim.studies._measure.examples import Example
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._output import files, text
from meeplesim.studies._pack_file import save_changes
from meeplesim.studies._present.adaptation import adaptation_notes, opening_topics
from meeplesim.studies._present.answer import Answer, Topic, sentences_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from meeplesim.studies._output.pages import DrawnChart

# A study's JSON has these keys of each finding's own.
KEYS_IN_A_STUDY = ("question", "sentences", "games", "table", "figures")


@dataclass(frozen=True, repr=False)
class Finding:
    """The answer to one question: sentences, a table and charts. Each question returns one.

    Print it to read it, or end a notebook's cell with it to see its charts too.

    >>> finding = ms.studies.seats(ms.load("cave-vs-cave"), games=100, agents="random", seed=1)
    >>> finding.question
    'Are the seats fair?'
    >>> finding.about["command"]
    "studies.seats(game, games=100, tolerance=0.02, agents='random', seed=1)"
    """

    question: str
    """What was asked, such as "Are the seats fair?"."""
    sentences: list[str]
    """The answer in plain words. A command or a flag to try stands between backticks."""
    table: pl.DataFrame
    """The numbers, as a polars table. Each question lists its own columns.

    Shares run from 0 to 1, and what cannot be estimated is null. One column is the main value, and
    these four belong to it:

    - ``low`` and ``high`` are the ends of its 95% interval.
    - ``sampling_error`` is the part of the interval's half-width that comes from the luck of the
      deals. More games shrink it.
    - ``agent_error`` is the part that comes from how the members of the agent's ensemble disagree.
      More games do not shrink it. It is null for an agent that is no ensemble.

    The two errors add as squares. The interval of a share also leans towards a half. Any other
    estimate ``NAME`` has its interval in ``NAME_low`` and ``NAME_high``.
    """
    about: dict[str, Any]
    """Where the answer comes from: ``game``, ``pack``, ``agents``, ``seed``, ``games`` and more.

    Its ``notes`` say what limits the answer, and its ``command`` repeats it. If the agents were
    trained on the pack first, ``adaptation`` says what came of that.
    """
    _answer: Answer
    figures: pl.DataFrame | None = field(default=None, kw_only=True)
    """Further values that do not fit the table's rows, or None if the question has none.

    Each row has a ``metric``, its ``unit`` (``share`` or ``number``), and its ``value`` with the
    four columns of a main value.
    """

    _examples: Sequence[Example] = field(default=(), kw_only=True)
    _inputs: Sequence[Path] = field(default=(), kw_only=True)

    @property
    def examples(self) -> dict[str, Record]:
        """A few typical games that show the finding, by their labels. The report links to them.

        ``seats()``, ``strength()``, ``combos()``, ``strategies()`` and a study's ``changes`` have
        them. Give one to ``ms.replay()`` to go through it.
        """
        return {example.label: example.record for example in self._examples}

    def plot(self) -> Figure:
        """Its charts, as one matplotlib figure. Write that to a file with ``savefig()``."""
        from meeplesim.studies._output.drawing import draw

        return draw(self._answer.layout.charts, text.caption(self.about))

    def summary(self) -> dict[str, Any]:
        """All of it as plain data, which is what ``--json`` prints.

        It has the keys of ``about``, then ``question`` and ``sentences``, and ``table`` and
        ``figures`` as lists of rows.
        """
        return {
            **self.about,
            "question": self.question,
            "sentences": self.sentences,
            "table": self.table.to_dicts(),
            "figures": None if self.figures is None else self.figures.to_dicts(),
        }

    def save(self, path: PathLike, *, force: bool = False) -> Path:
        """Write a report of this finding alone to an ``.html`` or ``.xlsx`` file, as a study does.

        It returns where the tables are, and raises InputError if it cannot write there.
        """
        alone = Study(self.question, self._answer.topics, {self.about["name"]: self}, self.about)
        return alone.save(path, force=force)

    def __repr__(self) -> str:
        return text.finding_text(self._answer, self.about)

    def _repr_html_(self) -> str:
        from meeplesim.studies._output.pages import notebook_fragment

        return notebook_fragment(self._answer, self._charts, self.about)

    @cached_property
    def _charts(self) -> list[DrawnChart]:
        from meeplesim.studies._output.pages import drawn_charts

        return drawn_charts(self._answer)

    @cached_property
    def _example_pages(self) -> list[str]:
        return [_page_of(example) for example in self._examples]

    def _draw(self) -> object:
        """Do the slow part of writing its report now."""
        return self._charts, self._example_pages, importlib.import_module("openpyxl")

    def _with_topics(self, topics: Sequence[Topic]) -> Finding:
        answer = replace(self._answer, topics=topics)
        return replace(self, sentences=answer.sentences, _answer=answer)


@dataclass(frozen=True, repr=False)
class Tuning(Finding):
    """What ``tune()`` and ``rebalance()`` return: a ``Finding`` with a changed game."""

    changes: dict[str, Any]
    """The values that differ from the original. It is empty unless fresh deals show a gain."""
    game: Game
    """The game with those changes, under a new name."""
    _original: Game

    def save_pack(self, path: PathLike, *, force: bool = False) -> None:
        """Write a pack that extends the original one, and holds only what differs from that.

        If the original is a workbook, the whole pack is written. So it is to an ``.xlsx`` file,
        which then keeps that workbook's notes, columns and sheets.
        What it may replace, and its errors, are as in ``Pack.save()``.
        """
        save_changes(self._original, self.game, self.changes, path, force=force)


class Study(Mapping[str, Finding]):
    """The findings of ``study()``, as a read-only dict by the names of their questions.

    Print it to read its summary, and ``save()`` it for the whole report.
    """

    def __init__(
        self,
        title: str,
        topics: Sequence[Topic],
        findings: dict[str, Finding],
        about: dict[str, Any],
    ) -> None:
        self._title = title
        self._findings = findings
        self._topics = topics
        self.sentences = sentences_of(topics)
        """The summary: at most five sentences, with the worst first, and then what to run next."""
        self.about = about
        """Where the study comes from, as in ``Finding.about``. It counts all questions' games."""

    def __getitem__(self, name: str) -> Finding:
        """One question's finding, such as ``study["seats"]``. An unknown name raises KeyError."""
        return self._findings[name]

    def __iter__(self) -> Iterator[str]:
        """The names of the questions, in the order of the report."""
        return iter(self._findings)

    def __len__(self) -> int:
        """The number of questions."""
        return len(self._findings)

    def summary(self) -> dict[str, Any]:
        """All of it as plain data, which is what ``meeplesim study --json`` prints.

        It has the keys of ``about``, then ``sentences`` and ``findings``. Each finding has its
        ``question``, ``sentences``, ``games``, ``table`` and ``figures``.
        """
        findings = {}
        for name, finding in self.items():
            whole = finding.summary()
            findings[name] = {key: whole[key] for key in KEYS_IN_A_STUDY}
        return {**self.about, "sentences": self.sentences, "findings": findings}

    def save(self, path: PathLike, *, force: bool = False) -> Path:
        """Write the report to an ``.html`` file, or only its tables to an ``.xlsx`` workbook.

        The page needs no other file and no network. Beside ``NAME.html`` it makes the folder
        ``NAME-tables``, and returns that. The folder has each table as CSV, all of them in
        ``tables.xlsx``, ``summary()`` as ``study.json``, and the games that the page links to.
        They replace those of any earlier report there.

        A workbook begins with each component's cost, points, strength and use side by side.

        It never replaces a pack or a log that the study has read. It replaces a workbook other than
        an unchanged one of tables only with ``force``.
        Those raise InputError, and so does a failure to write.
        """
        from meeplesim.studies._output import workbook
        from meeplesim.studies._output.pages import Section, report_page

        check_polars_works()
        answers = {name: finding._answer for name, finding in self.items()}
        inputs = [file for finding in self.values() for file in finding._inputs]
        target = checked_target(path, file_types.REPORT, inputs)
        folder = file_types.tables_folder(target)
        if folder is None:
            workbook.write_tables(target, answers, self.sentences, self.about, force=force)
            return target
        examples = {name: _files_of(name, finding) for name, finding in self.items()}
        sections = {
            name: Section(
                answers[name],
                self[name]._charts,
                self[name].about["games"],
                links={
                    it.label: f"./{quote(folder.name)}/{file}"
                    for file, it in examples[name].items()
                },
            )
            for name in self
        }
        page = report_page(self._title, self._topics, sections, self.about, folder.name)
        with naming_failures(folder):
            folder.mkdir(exist_ok=True)
        # The workbook is the likeliest to fail, and then an older report is still whole.
        workbook.write_tables(
            folder / "tables.xlsx", answers, self.sentences, self.about, force=force
        )
        files.write_tables(folder, answers, self.summary())
        for name, by_file in examples.items():
            for file, example_page in zip(by_file, self[name]._example_pages, strict=True):
                write_text(folder / file, example_page)
        write_text(target, page)
        return folder

    def __repr__(self) -> str:
        changes = self["changes"]._answer if "changes" in self else None
        return text.study_text(self._title, self._topics, changes, self.about)

    def _repr_html_(self) -> str:
        from meeplesim.studies._output.pages import notebook_summary

        findings = (finding._repr_html_() for finding in self.values())
        return "".join([notebook_summary(self._topics), *findings])


def _files_of(name: str, finding: Finding) -> dict[str, Example]:
    numbered = enumerate(finding._examples, start=1)
    return {f"{name}-game-{number}.html": example for number, example in numbered}


def _page_of(example: Example) -> str:
    last = replay(example.record)
    names = [name_of(last.game, key) for key in example.starred]
    note = f"{example.label}."
    if 0 < len(names) <= 2:
        note += f" A ★ marks each turn with {' or '.join(names)}."
    elif names:
        note += " A ★ marks each turn with one of those components."
    return game_page(last, None, judge=example.judge, starred=example.starred, note=note)


def finding_of(
    experiment: Experiment,
    answer: Answer,
    examples: Sequence[Example] = (),
    *,
    about: dict[str, Any] | None = None,
) -> Finding:
    """The public finding around an answer. Its ``about`` is the experiment's, unless given."""
    about = about or about_of(experiment)
    answer = replace(answer, topics=[*opening_topics(about), *answer.topics])
    return Finding(
        question=answer.question,
        sentences=answer.sentences,
        table=answer.table,
        figures=answer.figures,
        about=with_notes(about, answer.notes),
        _answer=answer,
        _examples=examples,
        _inputs=experiment.inputs,
    )


def tuning_of(finding: Finding, original: Game, changes: dict[str, Any], game: Game) -> Tuning:
    finding.about["changes"] = changes
    return Tuning(**vars(finding), changes=changes, game=game, _original=original)


def with_notes(about: dict[str, Any], notes: Sequence[str] = ()) -> dict[str, Any]:
    """An experiment's ``about`` with these further notes, and that on its adaptation."""
    return about | {"notes": [*about["notes"], *adaptation_notes(about), *notes]}
