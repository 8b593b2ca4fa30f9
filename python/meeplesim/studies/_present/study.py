"""Words the top of a whole study."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from meeplesim._base.text import counted
from meeplesim.studies._present.answer import Topic, faults_first, without_heading

# The summary has the topics of these questions.
HEADLINES = ("seats", "strength", "combos", "levels", "playtests")
QUICK = "This is a quick look. Without `--quick`, a study plays more games and decides more."


def study_title(pack_name: str, players: int) -> str:
    return f"Balance study: {pack_name}, {counted(players, 'player')}"


def study_topics(by_question: Mapping[str, Sequence[Topic]], *, quick: bool) -> list[Topic]:
    topics = faults_first(topic for name in HEADLINES for topic in by_question.get(name, ()))
    return topics + without_heading(QUICK) if quick else topics
