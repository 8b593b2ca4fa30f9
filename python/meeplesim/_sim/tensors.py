"""The shapes of a pack's tensors. The engine writes them as flat arrays."""

from __future__ import annotations

from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from meeplesim import _core

if TYPE_CHECKING:
    from numpy.typing import NDArray

Tensors: TypeAlias = "dict[str, NDArray[Any]]"
# The planes, the bytes of the components, and the numbers.
Flat: TypeAlias = "tuple[NDArray[np.uint8], NDArray[np.uint8], NDArray[np.int16]]"

NO_CELL = (-1, -1)
INT16 = np.iinfo(np.int16)


class TensorLayout:
    """The names, the shape and the type of each tensor of one position."""

    def __init__(self, engine: _core.TensorShapes) -> None:
        self.names = MappingProxyType(
            {
                "planes": tuple(engine.planes),
                "components": tuple(engine.columns),
                "numbers": tuple(engine.numbers),
            }
        )
        self.rows = tuple(engine.rows)
        self.shapes: dict[str, tuple[int, ...]] = {
            "planes": (len(engine.planes), *engine.board),
            "components": (len(engine.rows), len(engine.columns)),
            "numbers": (len(engine.numbers),),
        }
        self.types: dict[str, type[np.integer]] = {
            "planes": np.uint8,
            "components": np.int16 if engine.is_int16 else np.uint8,
            "numbers": np.int16,
        }
        self.table = np.array(engine.table).clip(INT16.min, INT16.max).astype(np.int16)
        self.action_cells = np.array([cell or NO_CELL for cell in engine.action_cells], np.int32)

    def shaped(self, flat: Flat, *rows: int) -> Tensors:
        """The tensors of one position, or else of so many rows."""
        arrays: tuple[NDArray[Any], ...] = flat
        return {
            key: values.view(self.types[key]).reshape(*rows, *shape)
            for (key, shape), values in zip(self.shapes.items(), arrays, strict=True)
        }


def flattened(tensors: Tensors) -> Flat:
    """Views of contiguous tensors, for the engine to write into."""
    components = tensors["components"].ravel().view(np.uint8)
    return tensors["planes"].ravel(), components, tensors["numbers"].ravel()
