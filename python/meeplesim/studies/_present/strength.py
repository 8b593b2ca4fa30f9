"""Says, for each kind of component, which are the strongest and the dead, and what to try."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from meeplesim._base.text import capitalised, counted, listed, with_article
from meeplesim._stats.significance import SIGNIFICANCE
from meeplesim.studies._catalogue import CatalogueEntry, ComponentKind, kinds_of, rows_by_kind
from meeplesim.studies._commands import Commands
from meeplesim.studies._measured import SHARE_THAT_MATTERS
from meeplesim.studies._present.answer import Answer, Headline, Layout, Topic
from meeplesim.studies._present.cells import NUMBER, PERCENTAGE_POINTS, Column, Row
from meeplesim.studies._present.losses import Loss
from meeplesim.studies._present.strength_charts import charts_of
from meeplesim.studies._present.words import listed_briefly

QUESTION = "Which components are too strong or too weak?"
COLUMNS = [
    Column("Component", "name"),
    Column("Verdict", "verdict"),
    Column("Compared with each", "like"),
    Column(
        "Wins lost without it, in percentage points", "win_share_lost", PERCENTAGE_POINTS, main=True
    ),
    Column("Typical", "median", PERCENTAGE_POINTS),
    Column("After practice", "retrained", PERCENTAGE_POINTS),
    Column("VP lost without it", "points_lost", NUMBER),
    Column("Games that have it", "in_game", ".0%"),
    Column("Test", "method"),
    Column("± from luck", "sampling_error", PERCENTAGE_POINTS),
    Column("± from the agents", "agent_error", PERCENTAGE_POINTS),
    Column("Bans lifted a game", "lifted", ".3f"),
]
METHOD = (
    "A component that players choose is denied to one player, who knows it. Where there are many "
    "of a kind, each game denies a few at random, and their effects are told apart afterwards. "
    "Their intervals also allow for one ban changing the worth of another. "
    "Action tiles, scoring cards, components with a huge effect and those of a solo game are "
    "denied one at a time, on deals that are also played freely. "
    "A ban is lifted where it leaves no move. What is "
    "dealt needs no ban: those who got it are set against the rest. What is laid out also has a "
    "row for the VP at tables with it, less those at tables without. A figure is for all copies of "
    "a component, in the games whose deal has put it into play. Denying anything useful "
    "costs something, so each is set against the median of its peers, for as many copies. It "
    "stands out if its interval lies outside the tolerance, and Holm's correction leaves it "
    "significant, among your edits or among the rest. "
    "In the charts those are orange, and your edits have a star. Pale marks may differ from the "
    "typical by chance alone, so they stand by name, and their order means nothing. "
    "A ban also measures habit, so the strongest of a kind can be measured again on fresh deals "
    "after practice without it, against as much practice with it."
)
NOT_RETRAINED = (
    "We did not check whether the agents could learn to do without these components, so a loss may "
    "partly be their habit."
)
MAX_NAMED = 5
MAX_FEATURES_NAMED = 3
MAX_TOLD_IN_FULL = 2
VERDICTS_IN_WORDS = {"in line": "is in line", "undecided": "could not be judged"}


@dataclass(frozen=True, kw_only=True)
class Strength:
    table: pl.DataFrame
    figures: pl.DataFrame | None
    entries: Mapping[str, CatalogueEntry]
    """Those of the table, in the order in which their kinds are told."""
    tolerance: float
    """It is a win share, or solo a number of victory points."""
    players: int
    commands: Commands
    skipped_retraining: bool
    """Whether the agents have networks, but were given no games to learn to do without."""
    can_be_trained: bool = True
    dead: Mapping[str, str]
    """A study adds the components that do next to nothing, each with the evidence in words."""
    rich: Mapping[str, str]
    """It also adds those that bring far more victory points than their kind, in the same way."""

    @property
    def has_edits(self) -> bool:
        return any(entry.is_edited for entry in self.entries.values())

    def loss_in(self, row: Row) -> Loss:
        return Loss(row, self.entries[row["component"]], is_solo=self.players == 1)

    def is_suspect(self, loss: Loss) -> bool:
        """Whether it may be far too strong, although that is not proven."""
        is_rich = loss.entry.key in self.rich and loss.row["verdict"] != "strong"
        return is_rich or bool(loss.row["may_be_far_too_strong"])


def present_strength(strength: Strength) -> Answer:
    ranked = strength.table.drop_nulls("win_share_lost")
    kinds = [_OneKind(strength, *each) for each in rows_by_kind(ranked, strength.entries).items()]
    # What needs mending comes first.
    topics = [kind.topic() for kind in kinds if kind.faults]
    if strength.skipped_retraining and "strong" in ranked.filter(method="denied")["verdict"]:
        why = "A full study does." if strength.can_be_trained else "Their weights cannot train."
        topics.append(Topic("", [f"{NOT_RETRAINED} {why}"]))
    topics += [kind.topic() for kind in kinds if not kind.faults]
    if undecided := _undecided(strength):
        topics.append(Topic("What is undecided", [undecided]))
    charts = charts_of(
        strength.table,
        strength.figures,
        kinds_of(strength.entries),
        strength.tolerance,
        is_solo=strength.players == 1,
    )
    layout = Layout(COLUMNS, charts, METHOD)
    headlines = [headline for kind in kinds for headline in kind.headlines()]
    # The finding on the changes closes the summary of a pack that has some.
    if not strength.has_edits:
        headlines += _closing(strength)
    return Answer(QUESTION, topics, strength.table, layout, strength.figures, headlines=headlines)


def games_to_decide_half(rows: pl.DataFrame) -> int | None:
    """The games that would decide half of those rows which any number would."""
    needed = rows["games_to_decide"].drop_nulls().sort()
    return needed[(len(needed) - 1) // 2] if len(needed) else None


def _undecided(strength: Strength) -> str:
    judged = strength.table.drop_nulls("verdict")
    undecided = judged.filter(verdict="undecided")
    if undecided.is_empty():
        return ""
    so_many = "any" if len(undecided) == len(judged) else len(undecided)
    opening = (
        f"These games were not enough to judge {so_many} of the "
        f"{counted(len(judged), 'component')}, which may still be too strong or too weak."
    )
    if (games := games_to_decide_half(undecided)) is None:
        return f"{opening} They lie so near the limit that more games would hardly tell."
    if strength.commands.is_in_a_study:
        return opening
    decided = (undecided["games_to_decide"] <= games).sum()
    flag = strength.commands.more_games(games)
    return f"{opening} With {flag}, about {decided} of those would be decided."


def _closing(strength: Strength) -> list[Headline]:
    judged = strength.table.drop_nulls("verdict")
    if judged.is_empty():
        return []
    in_line, undecided = (judged.filter(verdict=it) for it in ("in line", "undecided"))
    sentence = f"Of {counted(len(judged), 'component')}, {_are(len(in_line))} clearly in line"
    if len(undecided):
        sentence += f", and {len(undecided)} may still be too strong or too weak"
    return [Headline(f"{sentence}.", is_closing=True)]


def _are(count: int) -> str:
    return f"{count or 'none'} {'are' if count > 1 else 'is'}"


@dataclass
class _OneKind:
    strength: Strength
    kind: ComponentKind
    table: pl.DataFrame

    @cached_property
    def faults(self) -> list[str]:
        return [*self._strongest(), *self._suspects(), *self._dead(), *self._weak()]

    def topic(self) -> Topic:
        opening = list(filter(None, self.faults)) or self._no_fault()
        sentences = [*opening, *self._edited(opening), *self._features(), *self._essential()]
        return Topic(capitalised(self.kind.plural), sentences)

    def headlines(self) -> list[Headline]:
        """They are about what the user has left alone."""
        if self.kind.are_meant_to_differ:
            return []
        commands = self.strength.commands
        whose = "the game's own " if self.strength.has_edits else ""
        headlines = []
        if strong := [it for it in self._with_verdict("strong") if not it.entry.is_edited]:
            top, *others = strong
            names = [it.entry.name for it in others]
            also = (
                f" (as {'are' if names[1:] else 'is'} {listed_briefly(names, 3)})" if names else ""
            )
            sentence = f"{capitalised(top.entry.full_name)} is too strong{also}: "
            advice = top.remedy(commands, weaken=True, whose=whose)
            headlines.append(Headline(f"{sentence}{top.against_typical()}.", top.gravity, advice))
        if dead := [it for it in self._dead_ones if not it.entry.is_edited]:
            names = [it.entry.name for it in dead]
            kind = (
                f"{self.kind.plural} hardly ever play"
                if names[1:]
                else f"{self.kind.noun} hardly ever plays"
            )
            sentence = f"{len(names)} {kind} a part: {listed_briefly(names, MAX_NAMED)}."
            advice = dead[0].remedy(commands, weaken=False, whose=whose)
            headlines.append(Headline(sentence, SHARE_THAT_MATTERS, advice))
        return headlines

    @cached_property
    def _ranking(self) -> list[Loss]:
        """The rows that have peers, by how far they lie above what is typical."""
        loss = "points_lost" if self.strength.players == 1 else "win_share_lost"
        rows = self.table.drop_nulls("like")
        if rows["median"].is_not_null().any():
            rows = rows.drop_nulls("median")
        rows = rows.sort(pl.coalesce("above", loss), descending=True)
        return [self.strength.loss_in(row) for row in rows.rows(named=True)]

    @cached_property
    def _dead_ones(self) -> list[Loss]:
        by_key = {row["component"]: row for row in self.table.rows(named=True)}
        return [self.strength.loss_in(by_key[key]) for key in self.strength.dead if key in by_key]

    def _with_verdict(self, verdict: str) -> list[Loss]:
        return [loss for loss in self._ranking if loss.row["verdict"] == verdict]

    def _remedy(self, loss: Loss, *, weaken: bool) -> str:
        return loss.remedy(self.strength.commands, weaken=weaken)

    def _strongest(self) -> list[str]:
        strong = self._with_verdict("strong")
        if not strong:
            return []
        top, *others = strong
        sentences = [
            f"{top.entry.name} is the strongest {top.row['like']}. {_rules(top)}{_compared(top)}"
        ]
        if self.kind.are_meant_to_differ:
            sentences[0] += f" But {self.kind.plural} are meant to differ."
        sentences.append(self._remedy(top, weaken=True))
        if others:
            sentences.append(f"Also clearly stronger than is typical: {_with_figures(others)}.")
        return sentences

    def _no_fault(self) -> list[str]:
        if not self._ranking:
            return []
        top = self._ranking[0]
        name, noun = top.entry.name, self.kind.noun
        if top.row["verdict"] is None:
            most = f"{name} is missed most. " if len(self._ranking) > 1 else f"{name}: "
            return [f"{most}{top.in_full()}{top.after_practice()}"]
        if len(self._with_verdict("in line")) == len(self._ranking):
            return [f"No {noun} is too strong or too weak."]
        # To name the first of a ranking that chance has made would point at a harmless one.
        if top.row["p_value"] is None or top.row["p_value"] >= SIGNIFICANCE:
            undecided = f"{len(self._with_verdict('undecided'))} of {len(self._ranking)}"
            return [f"No {noun} is clearly too strong, but {undecided} could not be judged."]
        return [
            f"{name} is the strongest {top.row['like']}, but perhaps not by enough to matter. "
            f"{_compared(top)}"
        ]

    def _suspects(self) -> list[str]:
        sentences = []
        for loss in list(filter(self.strength.is_suspect, self._ranking))[:MAX_TOLD_IN_FULL]:
            rich = self.strength.rich.get(loss.entry.key)
            why = f"It {rich}." if rich else _compared(loss)
            sentences.append(f"{loss.entry.name} may be far too strong. {_rules(loss)}{why}")
            sentences.append(self._remedy(loss, weaken=True))
        return sentences

    def _edited(self, said: Sequence[str]) -> list[str]:
        """A designer looks for what they changed, so that is told even if it does not stand out."""
        # A study has a finding of its own for them.
        if self.strength.commands.is_in_a_study:
            return []
        edited = [
            loss
            for loss in self._ranking
            if loss.entry.is_edited
            and loss.row["verdict"] in VERDICTS_IN_WORDS
            and not any(sentence.startswith(f"{loss.entry.name} ") for sentence in said)
        ]
        sentences = [
            f"The edited {loss.entry.name} {VERDICTS_IN_WORDS[loss.row['verdict']]}. "
            f"{_compared(loss)}"
            for loss in edited[:MAX_TOLD_IN_FULL]
        ]
        if others := edited[MAX_TOLD_IN_FULL:]:
            sentences.append(f"Also edited, and in line or undecided: {_with_figures(others)}.")
        return sentences

    def _dead(self) -> list[str]:
        if not self._dead_ones:
            return []
        first = self._dead_ones[0]
        named = [f"{it.entry.name} ({self.strength.dead[it.entry.key]})" for it in self._dead_ones]
        noun = self.kind.noun if len(named) == 1 else self.kind.plural
        sentence = f"Dead {noun}: {listed_briefly(named, MAX_NAMED)}."
        if first.entry.text:
            sentence += f" {first.entry.name} reads: “{first.entry.text}”"
        return [sentence, self._remedy(first, weaken=False)]

    def _weak(self) -> list[str]:
        weak = self._with_verdict("weak")[::-1]
        alive = [loss for loss in weak if loss.entry.key not in self.strength.dead]
        if not alive:
            return []
        weakest = alive[0]
        sentence = f"Clearly weaker than is typical: {_with_figures(alive)}."
        if self.table["like"].drop_nulls().n_unique() > 1:
            sentence += f" {weakest.entry.name} is set against a typical {weakest.row['like']}."
        # One remedy in this direction is enough.
        if self._dead_ones or self.kind.are_meant_to_differ:
            return [sentence]
        return [sentence, self._remedy(weakest, weaken=False)]

    def _features(self) -> list[str]:
        figures = self.strength.figures
        if figures is None or (rows := figures.filter(kind=self.table["kind"][0])).is_empty():
            return []
        typical = rows["typical"][0]
        clearly_above = rows.filter(pl.col("value") > typical, pl.col("p_value") < SIGNIFICANCE)
        above = clearly_above.head(MAX_FEATURES_NAMED).rows(named=True)
        if not above:
            return []
        named = listed(with_article(row["feature"]) for row in above)
        costs = listed(f"{100 * row['value']:.1f}" for row in above)
        return [
            f"By what they show, those with {named} are missed most. Going without one such tile "
            f"costs {costs} percentage points of wins, and without a typical one "
            f"{100 * typical:z.1f}. That need not be a fault."
        ]

    def _essential(self) -> list[str]:
        rows = self.table.filter(pl.col("like").is_null()).rows(named=True)
        return [
            f"{loss.entry.name} is the only way to {loss.entry.only_way_to} at the start, "
            f"so it is no fault that it is missed: {loss.in_short()}."
            for loss in map(self.strength.loss_in, rows)
        ]


def _compared(loss: Loss) -> str:
    return f"{loss.in_full()} {loss.typical()}{loss.after_practice()}"


def _with_figures(losses: Sequence[Loss]) -> str:
    """Names, each with how a player fares. Only the first says what its figure is."""
    first, *others = losses
    named = [f"{first.entry.name} ({first.in_short()})"]
    named += [f"{loss.entry.name} ({loss.figure()})" for loss in others]
    return listed_briefly(named, MAX_NAMED)


def _rules(loss: Loss) -> str:
    return f"It reads: “{loss.entry.text}” " if loss.entry.text else ""
