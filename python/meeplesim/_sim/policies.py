"""``Policy``: a function that answers for many games in one call."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from meeplesim._base.checks import short_repr
from meeplesim._core import IllegalActionError, InputError
from meeplesim._sim.row_numbers import action_ids

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from meeplesim._sim.decision import Decision

# It takes some rows of observations or tensors, and their masks. It gives an action for each.
PolicyFunction: TypeAlias = Callable[[Any, "NDArray[np.int8]"], "ArrayLike"]


@dataclass(frozen=True)
class Policy:
    """It can also be called with one ``Decision``, as any Python agent is."""

    function: PolicyFunction
    sees_tensors: bool

    def __post_init__(self) -> None:
        if not callable(self.function) or not takes(self.function, 2):
            raise InputError(
                f"a policy takes observations and masks, and {short_repr(self.function)} does not; "
                "wrap a function of a decision in ms.agent()"
            )

    @property
    def __name__(self) -> str:
        return name_of(self.function)

    def actions(self, seen: object, masks: NDArray[np.int8]) -> NDArray[np.int64]:
        """A whole number for each row. Whether it is legal is left to the engine."""
        rows = len(masks)
        answer = self.function(seen, masks)
        try:
            return action_ids(answer, rows)
        except (InputError, IllegalActionError) as cause:
            raise type(cause)(f"the answer of {self.__name__}: {cause}") from None

    def __call__(self, decision: Decision) -> int:
        masks = decision._world.action_mask()[None]
        if self.sees_tensors:
            tensors = {key: values[None] for key, values in decision.tensors().items()}
            return int(self.actions(tensors, masks)[0])
        return int(self.actions(decision.observation()[None], masks)[0])


def name_of(function: object) -> str:
    return str(getattr(function, "__name__", type(function).__name__))


def takes(function: Callable[..., object], arguments: int) -> bool:
    """Whether it may be called with so many arguments."""
    try:
        inspect.signature(function).bind(*range(arguments))
    except TypeError:
        return False
    except ValueError:
        # A callable that is written in C may not tell its parameters.
        pass
    return True
