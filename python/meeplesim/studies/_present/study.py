"""Words the top of a whole study."""

from __future__ import annotations

from collections.abc import Sequence

from meeplesim._base.text import counted
from meeplesim.studies._present.answer import Headline, Topic

QUICK = "This is a quick look. Without --quick, a study plays more games and decides more."
MAX_SENTENCES = 5


def study_title(pack_name: str, players: int) -> str:
    return f"Balance study: {pack_name}, {counted(players, 'player')}"


def study_topics(headlines: Sequence[Headline], full_study: str | None) -> list[Topic]:
    """A few sentences with the worst first, and the one command to run next.

    A quick study gives the command of the ``full_study``.
    """
    closing = [it for it in headlines if it.is_closing]
    others = sorted((it for it in headlines if not it.is_closing), key=lambda it: -it.gravity)
    told = others[: MAX_SENTENCES - len(closing)] + closing
    advice = [it.advice for it in told if it.gravity]
    if full_study is not None:
        advice.append(f"A full study decides more: {full_study}")
    # The user's own open questions come before any other.
    advice = [*filter(None, advice), *(it.advice for it in [*closing, *told] if it.advice)]
    return [Topic("", [it.sentence for it in told]), Topic("Next", advice[:1])]
