"""Tries every way to play a last turn, with none of the agents' code."""

from meeplesim import _core

MOST_POSITIONS = 30_000


class TooHardError(Exception):
    """The turn has too many lines, or its mover's own score is not all that they decide."""


def final_scores(start):
    """Each final score that the player to move can reach."""
    seat = start.current_player
    ends = set()
    seen = {start.key()}
    waiting = [start]
    while waiting:
        state = waiting.pop()
        if state.is_terminal:
            ends.add(tuple(state.scores()))
        elif state.current_player != seat or len(seen) > MOST_POSITIONS:
            raise TooHardError
        for action in state.legal_actions():
            after = state.clone()
            if _core.apply_and_tell(after, action) and not after.is_terminal:
                raise TooHardError
            if (key := after.key()) not in seen:
                seen.add(key)
                waiting.append(after)
    if len({scores[:seat] + scores[seat + 1 :] for scores in ends}) > 1:
        raise TooHardError
    return {scores[seat] for scores in ends}
