"""Playing a record again."""

from __future__ import annotations

from meeplesim import _core
from meeplesim._base.checks import check_int
from meeplesim._base.files import PathLike
from meeplesim._core import IllegalActionError, InputError, PackError
from meeplesim._model.record import Record
from meeplesim._model.rules import Rules, restore_rules
from meeplesim._sim import positions


def replay_record(record: PathLike | Record) -> tuple[Rules, _core.State]:
    """The rules and the last state of a record, or of the record in a file."""
    if isinstance(record, Record):
        label = "record"
    else:
        label = str(record)
        record = Record.load(record)
    try:
        revision = check_int(record.rules_revision, "rules_revision", 1)
        rules = restore_rules(record.game, record.players, record.pack, revision)
        handle = positions.from_start(rules, record.start)
    except (InputError, PackError) as error:
        raise type(error)(f"{label}: {error}") from None
    cause = _why_it_would_differ(record, rules)
    for number, step in enumerate(record.steps, 1):
        try:
            handle.apply(step)
        except IllegalActionError as error:
            raise InputError(f"{label}: step {number} fails, as {cause}: {error}") from None
    if handle.scores() != record.scores:
        raise InputError(f"{label}: the scores are {handle.scores()}, not {record.scores}: {cause}")
    return rules, handle


def _why_it_would_differ(record: Record, rules: Rules) -> str:
    revision = rules.revision
    if record.rules_revision == revision:
        return "the record has been edited or damaged"
    return f"it was played under rules revision {record.rules_revision}, and this is {revision}"
