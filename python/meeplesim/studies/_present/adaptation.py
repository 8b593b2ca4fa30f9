"""Words what came of adapting the agents. A finding opens with this, since all else rests on it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from meeplesim._base.text import counted
from meeplesim.studies._measured import Adaptation, Trial
from meeplesim.studies._present.answer import Topic
from meeplesim.studies._present.words import listed_briefly

MOST_NAMED = 5
PRACTISED = "The agents practised on the pack"
# What the agents have not understood matters most.
ORDER_OF_OUTCOMES = ("not understood", "out of reach", "weak")


def opening_topics(about: Mapping[str, Any]) -> list[Topic]:
    """A sentence for each changed component that the adapted agents almost never use."""
    sentences = [side + text for side, each in _sides(about) for text in _sentences(each)]
    return [Topic("Your edits that the agents hardly use", sentences)] if sentences else []


def adaptation_notes(about: Mapping[str, Any]) -> list[str]:
    return [side + _note(each) for side, each in _sides(about)]


def _sides(about: Mapping[str, Any]) -> list[tuple[str, Adaptation]]:
    """Each adaptation of a finding, with the words that say which pack it is for."""
    sides = [("", about["adaptation"])]
    if "variant" in about:
        sides = [("Before: ", about["adaptation"]), ("After: ", about["variant"]["adaptation"])]
    return [(side, adaptation) for side, adaptation in sides if adaptation is not None]


def _sentences(adaptation: Adaptation) -> list[str]:
    trials = sorted(adaptation["trials"], key=lambda each: ORDER_OF_OUTCOMES.index(each["outcome"]))
    sentences = [_sentence(trial) for trial in trials]
    if untried := adaptation["untried"]:
        sentences.append(
            f"The agents also hardly use {listed_briefly(untried, MOST_NAMED)}. We did not check "
            "whether they are right in that."
        )
    return sentences


def _note(adaptation: Adaptation) -> str:
    practised = f"{PRACTISED} for {counted(adaptation['games'], 'game')}"
    if adaptation["is_done"]:
        return f"{practised}, until they had all but stopped improving."
    return f"{practised}, and might have improved with more."


def _sentence(trial: Trial) -> str:
    name = trial["name"]
    taken = f"{trial['taken']:.1%} of the players who could take it did"
    lead = trial["lead"]["mean"]
    forced = (
        f"wins {trial['win_share']:.0%} of games instead of {trial['even_share']:.0%}, and ends "
        f"{abs(lead):.1f} VP {'ahead' if lead > 0 else 'behind'}"
    )
    if trial["outcome"] == "not understood":
        return (
            f"The agents have not understood {name}, so do not trust this report on it. Only "
            f"{taken}, yet a player who is made to use it {forced}."
        )
    if trial["outcome"] == "out of reach":
        return (
            f"The agents almost never get to use {name}: even a player who takes it whenever a "
            f"turn allows does so in {trial['used_if_forced']:.1%} of games. We did not check "
            "whether saving up for it would pay."
        )
    return (
        f"The changed {name} is really weak. Only {taken}, and being made to use it does not "
        f"pay: such a player {forced}."
    )
