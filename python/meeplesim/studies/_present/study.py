"""Words the top of a whole study."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from meeplesim._base.text import counted

# The summary repeats the sentences of these questions.
HEADLINES = ("seats", "strength", "levels")
QUICK = "This is a quick look, with wide intervals."


def study_title(pack_name: str, players: int) -> str:
    return f"Balance study: {pack_name}, {counted(players, 'player')}"


def study_sentences(by_question: Mapping[str, Sequence[str]], *, quick: bool) -> list[str]:
    sentences = [sentence for name in HEADLINES for sentence in by_question[name]]
    if quick:
        sentences.append(QUICK)
    return sentences
