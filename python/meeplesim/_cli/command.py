"""The class of every command, which drops no flag in silence."""

from __future__ import annotations

from typing import Any

from typer.core import TyperCommand, TyperOption

from meeplesim._core import InputError


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """By itself, the parser would keep only the last value of a repeated flag."""
        options = [param for param in self.params if isinstance(param, TyperOption)]
        singles = [option for option in options if not (option.multiple or option.is_flag)]
        parser = self.make_parser(ctx)
        for option in singles:
            parser.add_option(obj=option, opts=option.opts, dest=option.name, action="append")
        given, _, _ = parser.parse_args(list(args))
        for option in singles:
            values = list(dict.fromkeys(given.get(str(option.name), [])))
            if len(values) > 1:
                both = f"{values[0]!r} and {values[1]!r}"
                raise InputError(f"{option.opts[0]} takes one value, but is given {both}")
        return super().parse_args(ctx, args)
