"""The messages' shapes. One table gives both the published schema and the checks of parameters."""

from __future__ import annotations

import inspect
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from meeplesim._base.checks import short_repr
from meeplesim._core import InputError

PROTOCOL = 1
Schema = dict[str, Any]

_TYPES = {"integer": int, "string": str, "object": dict, "array": list}


def of(*types: str, **more: object) -> Schema:
    return {"type": types[0] if len(types) == 1 else list(types), **more}


def shape(*optional: str, **properties: Schema) -> Schema:
    required = [name for name in properties if name not in optional]
    return of("object", properties=properties, required=required)


def list_of(items: Schema) -> Schema:
    return of("array", items=items)


PARAMETERS = {
    "id": of("integer", description="A game, from `new`, `follow`, `load` or `sample_world`."),
    "seat": of("integer", description="The seat that asks or acts, from 0."),
    "game": of("string", description="A game's id, as `hello` lists them."),
    "players": of("integer"),
    "pack": of("string", description="A whole pack as TOML; the built-in one unless given."),
    "changes": of("object", description="Values to set in the pack, by dotted key."),
    "seed": of("integer", description="Below 2**53; drawn unless given."),
    "deal": of("integer", description="Which of the seed's games; 0 unless given."),
    "position": of("object", description="A whole position to start from."),
    "view": of("object", description="This seat's view to start from."),
    "step": of("integer", "string", "object", description="A step, or its action id or name."),
    "agent": of("string", description="A built-in agent's spec, such as `search:200`."),
    "games": of("integer", description="Playouts for each step; none unless given."),
    "format": of("string", enum=["text", "svg"]),
    "saved": of("object", description="What `save` gave."),
    "names": of("array", "string", description="Ids, in order."),
    "index": of("integer", description="A place in the log, from 0."),
    "entry": of("array", "string", description="A step's name, or an answer's ids."),
}
QUESTION = shape(what=of("string"), count=of("integer"), options=list_of(of("string")))
STATUS = shape(
    "scores",
    "win_shares",
    "question",
    id=of("integer"),
    current_player=of("integer", "null"),
    over=of("boolean"),
    scores=list_of(of("integer")),
    win_shares=list_of(of("number")),
    question=QUESTION,
)
STEP = shape(action=of("integer", "null"), name=of("string"), verb=of("string"))


@dataclass(frozen=True)
class Method:
    call: Callable[..., object]
    result: Schema
    # By name: the Python types that it may have.
    types: Mapping[str, tuple[type, ...]]
    required: frozenset[str]

    @classmethod
    def of(cls, call: Callable[..., object], result: Schema) -> Method:
        parameters = list(inspect.signature(call).parameters.values())[1:]
        kinds = {each.name: PARAMETERS[each.name]["type"] for each in parameters}
        types = {
            name: tuple(_TYPES[each] for each in ([kind] if isinstance(kind, str) else kind))
            for name, kind in kinds.items()
        }
        required = frozenset(each.name for each in parameters if each.default is each.empty)
        return cls(call, result, types, required)

    def check(self, params: object) -> dict[str, Any]:
        """A null is a parameter left out."""
        if not isinstance(params, dict):
            raise InputError("params must be an object, with each parameter by its name")
        given = {name: value for name, value in params.items() if value is not None}
        for name, value in given.items():
            if name not in self.types:
                raise InputError(
                    f"unknown parameter {short_repr(name)}; there are {', '.join(self.types)}"
                )
            if type(value) not in self.types[name]:
                wanted = " or ".join(key for key in _TYPES if _TYPES[key] in self.types[name])
                raise InputError(f"{name} must be {wanted}, not {json.dumps(value):.60}")
        if not self.required <= given.keys():
            raise InputError(f"missing: {', '.join(sorted(self.required - given.keys()))}")
        return given


def document(methods: Mapping[str, Method]) -> dict[str, Any]:
    """In the OpenRPC format, whose shapes are JSON Schema."""
    return {
        "openrpc": "1.3.2",
        "info": {"title": "meeplesim", "version": str(PROTOCOL)},
        "methods": [
            {
                "name": name,
                "description": inspect.getdoc(method.call),
                "paramStructure": "by-name",
                "params": [
                    {"name": each, "required": each in method.required, "schema": PARAMETERS[each]}
                    for each in method.types
                ],
                "result": {"name": "result", "schema": method.result},
            }
            for name, method in methods.items()
        ],
    }
