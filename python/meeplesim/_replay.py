"""Playing a record again."""

from __future__ import annotations

from meeplesim._core import IllegalActionError, InputError, PackError
from meeplesim._files import PathLike
from meeplesim._game import restore
from meeplesim._record import Record
from meeplesim._state import State, begin


def replay(record: PathLike | Record) -> State:
    """The last state of a record, or of the record in a file, with its history.

    If the steps no longer lead to the recorded scores, InputError names the cause.
    """
    label = "record" if isinstance(record, Record) else str(record)
    record = record if isinstance(record, Record) else Record.load(record)
    try:
        game = restore(record.game, record.players, record.pack)
        state = begin(game, record.start)
    except (InputError, PackError) as error:
        raise type(error)(f"{label}: {error}") from None
    revision = game._engine.rules_revision
    cause = (
        "the record has been edited or damaged"
        if record.rules_revision == revision
        else f"it was played under rules revision {record.rules_revision}, and this is {revision}"
    )
    for number, step in enumerate(record.steps, 1):
        try:
            state.apply(step)
        except IllegalActionError as error:
            raise InputError(f"{label}: step {number} fails, as {cause}: {error}") from None
    if state.scores() != record.scores:
        raise InputError(f"{label}: the scores are {state.scores()}, not {record.scores}: {cause}")
    return state
