"""A method's signature gives both the check of its parameters and its published schema."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from enum import IntEnum
from typing import Any

import msgspec

from meeplesim._base.formats import convert
from meeplesim._core import InputError

# The version of our protocol, and that of the format which describes it.
PROTOCOL = 1
OPENRPC = "1.3.2"


class ErrorCode(IntEnum):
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
    ErrorCode.ILLEGAL_STEP: "The step is illegal, the seat is not to move, or the game moved on.",
    ErrorCode.BAD_PACK: "The pack or a change is not valid.",
    ErrorCode.BAD_PARAMS: "Another parameter is wrong, or the game is not open.",
    ErrorCode.INTERNAL: "The server has a bug.",
}

# A parameter means the same in every method.
_MEANINGS = {
    "id": "A game, from `new`, `follow`, `load` or `sample_world`.",
    "seat": "The seat that asks or acts, from 0.",
    "steps": "Refuse unless the status has so many `steps`.",
    "game": "A game's id, as `hello` lists them.",
    "players": "The number of players; 2 unless given.",
    "pack": "A whole pack as TOML; the built-in one unless given.",
    "changes": "Values to set in the pack, by dotted key.",
    "seed": "Below 2**53; drawn unless given.",
    "deal": "Which of the seed's games; 0 unless given.",
    "position": "A whole position to start from.",
    "view": "This seat's view to start from.",
    "step": "A step, or its action id or name.",
    "agent": "A built-in agent's spec, such as `search:200`.",
    "games": "Playouts for each step; none unless given.",
    "format": "The kind of picture; text unless given.",
    "narrow": "Lay an SVG picture out for a phone.",
    "columns": "Lay an SVG picture out in two columns, for a laptop.",
    "words": "Give each step its `words`, for a person.",
    "saved": "What `save` gave.",
    "names": "Ids, in order.",
    "index": "A place in the log, from 0.",
    "entry": "A step's name, or an answer's ids.",
}


class Method:
    """One thing that a client can ask."""

    def __init__(self, call: Callable[..., object]) -> None:
        """``call`` takes the client's connection, and then the parameters by name."""
        signature = inspect.signature(call, eval_str=True)
        _connection, *parameters = signature.parameters.values()
        self.call = call
        self.result = signature.return_annotation
        self.params = msgspec.defstruct(
            call.__name__, map(_field_of, parameters), forbid_unknown_fields=True
        )

    def arguments(self, params: object) -> dict[str, Any]:
        """The arguments for ``call``, in which a null counts as left out.

        It raises InputError for a parameter that is unknown, missing or of the wrong type.
        """
        # Some clients write no parameters as an empty list.
        if params == []:
            params = {}
        if not isinstance(params, dict):
            raise InputError("params must be an object, with each parameter by its name")
        given = {name: value for name, value in params.items() if value is not None}
        try:
            return msgspec.structs.asdict(convert(given, self.params))
        except InputError as cause:
            names = ", ".join(self.params.__struct_fields__) or "none"
            raise InputError(f"{cause}; the parameters are {names}") from None


def _field_of(parameter: inspect.Parameter) -> tuple[str, Any, Any]:
    is_required = parameter.default is parameter.empty
    default = msgspec.NODEFAULT if is_required else parameter.default
    return parameter.name, parameter.annotation, default


def document(methods: Mapping[str, Method]) -> dict[str, Any]:
    """The published schema, in the OpenRPC format."""
    results, shapes = msgspec.json.schema_components(
        [method.result for method in methods.values()], ref_template="#/components/schemas/{name}"
    )
    errors = {code.name: {"code": code.value, "message": words} for code, words in _ERRORS.items()}
    return {
        "openrpc": OPENRPC,
        "info": {"title": "meeplesim", "version": str(PROTOCOL)},
        "methods": list(map(_describe_method, methods, methods.values(), results)),
        "components": {"schemas": shapes, "errors": errors},
    }


def _describe_method(name: str, method: Method, result: dict[str, Any]) -> dict[str, Any]:
    return {
        "name": name,
        "description": inspect.getdoc(method.call),
        "paramStructure": "by-name",
        "params": list(map(_describe_parameter, msgspec.structs.fields(method.params))),
        "result": {"name": "result", "schema": result},
        "errors": [{"$ref": f"#/components/errors/{code.name}"} for code in _ERRORS],
    }


def _describe_parameter(field: msgspec.structs.FieldInfo) -> dict[str, Any]:
    return {
        "name": field.name,
        "description": _MEANINGS[field.name],
        "required": field.required,
        "schema": msgspec.json.schema(field.type if field.required else field.type | None),
    }
