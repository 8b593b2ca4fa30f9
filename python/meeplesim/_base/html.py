"""HTML from our templates, in which all values are escaped."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache

import jinja2


@cache
def _templates() -> jinja2.Environment:
    loader = jinja2.PackageLoader("meeplesim._base", "templates")
    templates = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return templates


def render(template: str, /, **values: object) -> str:
    """Fill in one of the files in ``templates``. A value that it lacks is an error."""
    return _templates().get_template(template).render(values)


def table_html(
    caption: str, header: Sequence[str], rows: Iterable[Sequence[str]], notes: Iterable[str] = ()
) -> str:
    """A table for a notebook to show."""
    return render("table.html", caption=caption, header=header, rows=rows, notes=notes)
