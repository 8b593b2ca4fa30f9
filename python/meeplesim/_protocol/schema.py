"""The messages' shapes. One table gives both the published schema and the checks of parameters."""

from __future__ import annotations

import inspect
import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, TypeAlias

from meeplesim._base.checks import short_repr
from meeplesim._core import InputError

# The version of our protocol, and that of the format which describes it.
PROTOCOL = 1
OPENRPC = "1.3.2"
# An error quotes at most so much of a wrong value.
QUOTED_CHARACTERS = 60

# The shape of a value, in JSON Schema.
Schema: TypeAlias = dict[str, Any]

# What each type of parameter is in Python, once it has been decoded.
_PYTHON_TYPES = {"integer": int, "string": str, "object": dict, "array": list, "boolean": bool}


class Code(IntEnum):
    """The code of an error. The negative ones are JSON-RPC's own."""

    NOT_JSON = -32700
    BAD_REQUEST = -32600
    UNKNOWN_METHOD = -32601
    BAD_PARAMS = -32602
    INTERNAL = -32603
    ILLEGAL_STEP = 1
    BAD_PACK = 2


# These are the errors that a method can give. The others come before any method is called.
_ERRORS = {
    Code.ILLEGAL_STEP: "The step is not legal, the seat is not to move, or the game has moved on.",
    Code.BAD_PACK: "The pack or a change is not valid.",
    Code.BAD_PARAMS: "Another parameter is wrong, or the game is not open.",
    Code.INTERNAL: "The server has a bug.",
}


def of_type(*types: str, **keywords: object) -> Schema:
    """A value of any of these JSON types, with further keywords of JSON Schema."""
    return {"type": types[0] if len(types) == 1 else list(types), **keywords}


def list_of(items: Schema) -> Schema:
    return of_type("array", items=items)


def _object_with(*, optional: Collection[str] = (), **properties: Schema) -> Schema:
    required = [name for name in properties if name not in optional]
    return of_type("object", properties=properties, required=required)


# A parameter means the same in every method, so each is declared once, by its name.
PARAMETERS = {
    "id": of_type("integer", description="A game, from `new`, `follow`, `load` or `sample_world`."),
    "seat": of_type("integer", description="The seat that asks or acts, from 0."),
    "steps": of_type("integer", description="Refuse unless the status has so many `steps`."),
    "game": of_type("string", description="A game's id, as `hello` lists them."),
    "players": of_type("integer"),
    "pack": of_type("string", description="A whole pack as TOML; the built-in one unless given."),
    "changes": of_type("object", description="Values to set in the pack, by dotted key."),
    "seed": of_type("integer", description="Below 2**53; drawn unless given."),
    "deal": of_type("integer", description="Which of the seed's games; 0 unless given."),
    "position": of_type("object", description="A whole position to start from."),
    "view": of_type("object", description="This seat's view to start from."),
    "step": of_type("integer", "string", "object", description="A step, or its action id or name."),
    "agent": of_type("string", description="A built-in agent's spec, such as `search:200`."),
    "games": of_type("integer", description="Playouts for each step; none unless given."),
    "format": of_type("string", enum=["text", "svg"]),
    "narrow": of_type("boolean", description="Lay an SVG picture out for a phone."),
    "words": of_type("boolean", description="Give each step its `words`, for a person."),
    "saved": of_type("object", description="What `save` gave."),
    "names": of_type("array", "string", description="Ids, in order."),
    "index": of_type("integer", description="A place in the log, from 0."),
    "entry": of_type("array", "string", description="A step's name, or an answer's ids."),
}

# A method that only shows something may have a `seat` of the type `Viewer`, which has this shape.
VIEWER = of_type(
    "integer", "string", pattern="^spectator$", description="The seat that looks, or `spectator`."
)

# These are the shapes of results.
HELLO = _object_with(
    protocol=of_type("integer"), version=of_type("string"), games=of_type("object")
)
RULES = _object_with(
    game=of_type("string"),
    players=of_type("integer"),
    pack=of_type("object"),
    actions=list_of(of_type("string")),
)
QUESTION = _object_with(
    what=of_type("string"), count=of_type("integer"), options=list_of(of_type("string"))
)
STATUS = _object_with(
    id=of_type("integer"),
    current_player=of_type("integer", "null"),
    over=of_type("boolean"),
    steps=of_type("integer"),
    turned_up=of_type("boolean"),
    scores=list_of(of_type("integer")),
    win_shares=list_of(of_type("number")),
    question=QUESTION,
    optional=("turned_up", "scores", "win_shares", "question"),
)
STEP = _object_with(
    action=of_type("integer", "null"), name=of_type("string"), verb=of_type("string")
)
SEEN_STEP = _object_with(
    seat=of_type("integer"),
    action=of_type("integer", "null"),
    name=of_type("string"),
    turned_up=list_of(of_type("string")),
)
TURN = _object_with(
    seat=of_type("integer"),
    round=of_type("integer"),
    steps=list_of(_object_with(words=of_type("string"), gains=list_of(of_type("string")))),
    points=of_type("object"),
)


@dataclass(frozen=True)
class Method:
    """One thing that a client can ask."""

    call: Callable[..., object]
    """It takes the client's connection, and then the parameters by name."""
    result: Schema
    shapes: Mapping[str, Schema]
    """The shape of each parameter."""
    parameters: Mapping[str, tuple[type, ...]]
    """The Python types that each parameter may have."""
    required: frozenset[str]

    @classmethod
    def of(cls, call: Callable[..., object], result: Schema) -> Method:
        """Read a method's parameters from its signature. Each must be in ``PARAMETERS``."""
        _connection, *declared = inspect.signature(call).parameters.values()
        shapes = {
            each.name: VIEWER if each.annotation == "Viewer" else PARAMETERS[each.name]
            for each in declared
        }
        return cls(
            call=call,
            result=result,
            shapes=shapes,
            parameters={name: _python_types(shape) for name, shape in shapes.items()},
            required=frozenset(each.name for each in declared if each.default is each.empty),
        )

    def check(self, params: object) -> dict[str, Any]:
        """The arguments for ``call``, in which a null counts as left out.

        It raises InputError for a parameter that is unknown, missing or of the wrong type.
        """
        # Some clients write no parameters as an empty list.
        if params == []:
            params = {}
        if not isinstance(params, dict):
            raise InputError("params must be an object, with each parameter by its name")
        given = {name: value for name, value in params.items() if value is not None}
        for name, value in given.items():
            if name not in self.parameters:
                known = ", ".join(self.parameters)
                raise InputError(f"unknown parameter {short_repr(name)}; there are {known}")
            # The type is compared exactly, since Python counts true and false as integers.
            if type(value) not in self.parameters[name]:
                raise _wrong_type(name, value, self.parameters[name])
        if missing := self.required.difference(given):
            raise InputError(f"missing: {', '.join(sorted(missing))}")
        return given


def _python_types(shape: Schema) -> tuple[type, ...]:
    names = shape["type"] if isinstance(shape["type"], list) else [shape["type"]]
    return tuple(_PYTHON_TYPES[name] for name in names)


def _wrong_type(parameter: str, value: object, allowed: tuple[type, ...]) -> InputError:
    wanted = " or ".join(name for name, each in _PYTHON_TYPES.items() if each in allowed)
    quoted = json.dumps(value)[:QUOTED_CHARACTERS]
    return InputError(f"{parameter} must be {wanted}, not {quoted}")


def document(methods: Mapping[str, Method]) -> dict[str, Any]:
    """The published schema, in the OpenRPC format."""
    return {
        "openrpc": OPENRPC,
        "info": {"title": "meeplesim", "version": str(PROTOCOL)},
        "methods": [_describe(name, method) for name, method in methods.items()],
        "components": {
            "errors": {
                code.name: {"code": code.value, "message": words} for code, words in _ERRORS.items()
            }
        },
    }


def _describe(name: str, method: Method) -> dict[str, Any]:
    return {
        "name": name,
        "description": inspect.getdoc(method.call),
        "paramStructure": "by-name",
        "params": [
            _describe_parameter(each, shape, is_required=each in method.required)
            for each, shape in method.shapes.items()
        ],
        "result": {"name": "result", "schema": method.result},
        "errors": [{"$ref": f"#/components/errors/{code.name}"} for code in _ERRORS],
    }


def _describe_parameter(name: str, shape: Schema, *, is_required: bool) -> dict[str, Any]:
    schema = shape if is_required else {"anyOf": [shape, of_type("null")]}
    return {"name": name, "required": is_required, "schema": schema}
