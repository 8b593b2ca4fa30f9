"""Writes docs/reference.md from the docstrings: ``python -m docs.tools.reference``.

griffe reads the source, so signatures stand as they were written, and the docstrings of attributes
are found too.
"""

import inspect
import pkgutil
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import griffe

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs/reference.md"
PACKAGE = "meeplesim"
ENGINE = "meeplesim._core"
ADAPTERS = "meeplesim.adapters"
MODULES = [
    "meeplesim",
    "meeplesim.studies",
    "meeplesim.adapters.gymnasium",
    "meeplesim.adapters.pettingzoo",
    "meeplesim.adapters.openspiel",
]
LINE_WIDTH = 100
INTRODUCTION = """\
# API reference

<!-- `make docs` writes this page from the docstrings. Edit those, and not this page. -->

This page has every public name. [Python and the command](python.md) is the introduction, and the
[glossary](glossary.md) defines the words. The examples assume `import meeplesim as ms`.

In the signatures, `AgentLike` is an agent, its spec or a Python callable. `Agents` is one of those
for all seats, or a list with one for each. `PathLike` is a string or a path."""

Documented = griffe.Object | griffe.Alias


class MissingDocstrings(Exception):
    """Some public names have no docstring."""


@dataclass(frozen=True)
class Entry:
    """One section of the page: a module, a name in it, or a member of a class."""

    level: int
    title: str
    """The heading, in Markdown."""
    signature: str | None
    docstring: str
    listed: tuple[str, ...] = ()
    """The titles of the entries that this one links to, as a table of contents."""


def page_text() -> str:
    """The whole page. It raises MissingDocstrings if a public name has no docstring."""
    package = griffe.load(PACKAGE, search_paths=[ROOT / "python"], allow_inspection=False)
    modules = package.modules_collection
    entries = [entry for name in MODULES for entry in module_entries(modules[name])]
    missing = [entry.title for entry in entries if not entry.docstring]
    if missing:
        raise MissingDocstrings("These public names have no docstring: " + ", ".join(missing))
    contents = "\n".join(f"- {link(code(name))}" for name in MODULES)
    return "\n\n".join([INTRODUCTION, contents, *map(section, entries)]) + "\n"


# Finding the public names.


def module_entries(module: griffe.Module) -> Iterator[Entry]:
    """The module itself, and then all that its ``__all__`` names, with the functions first."""
    public = [module[str(name)] for name in module.exports or []]
    public.sort(key=lambda member: (member.is_class, member.name))
    prefix = "ms" if module.path == PACKAGE else module.path.removeprefix(f"{PACKAGE}.")
    titles = tuple(title_of(member, prefix) for member in public)
    yield Entry(2, code(module.path), None, docstring_of(module), titles)
    for member in public:
        yield entry_of(member, prefix, level=3)
        if member.is_class:
            for part in class_members(member):
                yield entry_of(part, f"{prefix}.{member.name}", level=4)


def class_members(cls: Documented) -> Iterator[Documented]:
    """The public members, with those that the class inherits from a class of ours."""
    is_adapter = cls.canonical_path.startswith(ADAPTERS)
    for name, member in cls.all_members.items():
        # An adapter sets attributes that its framework documents, such as `action_space`.
        is_plain_attribute = member.is_attribute and "property" not in member.labels
        is_the_frameworks = is_adapter and is_plain_attribute and not member.has_docstring
        if not name.startswith("_") and not is_the_frameworks:
            yield member


def entry_of(documented: Documented, prefix: str, level: int) -> Entry:
    title = title_of(documented, prefix)
    return Entry(level, title, signature_of(documented), docstring_of(documented))


def title_of(documented: Documented, prefix: str) -> str:
    # Anchors ignore case, so the word "class" keeps `Agent` apart from `agent`.
    name = code(f"{prefix}.{documented.name}")
    return f"class {name}" if documented.is_class else name


def docstring_of(documented: Documented) -> str:
    # The engine's docstrings are in its Rust source, and its stub has only their first sentences.
    if documented.canonical_path.startswith(ENGINE):
        return inspect.getdoc(pkgutil.resolve_name(documented.canonical_path)) or ""
    return documented.docstring.value if documented.docstring else ""


# Signatures.


def signature_of(documented: Documented) -> str | None:
    target = documented.final_target if isinstance(documented, griffe.Alias) else documented
    match target:
        case griffe.Function():
            return call_signature(target.name, target.parameters, target.returns)
        # Only an adapter's constructor is public. The other classes come from functions.
        case griffe.Class() if target.path.startswith(ADAPTERS):
            return call_signature(target.name, target.parameters, returns=None)
        case griffe.Attribute() if target.annotation is not None:
            return f"{target.name}: {target.annotation}"
    return None


def call_signature(name: str, parameters: griffe.Parameters, returns: object) -> str:
    """The signature on one line, or with a line for each parameter if that is too long."""
    parts = list(parameter_texts(parameters))
    arrow = "" if returns is None else f" -> {returns}"
    one_line = f"{name}({', '.join(parts)}){arrow}"
    if len(one_line) <= LINE_WIDTH:
        return one_line
    lines = "".join(f"    {part},\n" for part in parts)
    return f"{name}(\n{lines}){arrow}"


def parameter_texts(parameters: griffe.Parameters) -> Iterator[str]:
    has_star = False
    for parameter in parameters:
        if parameter.name in ("self", "cls"):
            continue
        text = parameter.name
        if parameter.annotation is not None:
            text += f": {parameter.annotation}"

        if parameter.kind is griffe.ParameterKind.var_keyword:
            yield f"**{text}"
        elif parameter.kind is griffe.ParameterKind.var_positional:
            has_star = True
            yield f"*{text}"
        else:
            if parameter.kind is griffe.ParameterKind.keyword_only and not has_star:
                has_star = True
                yield "*"
            yield text if parameter.default is None else f"{text} = {default_of(parameter)}"


def default_of(parameter: griffe.Parameter) -> str:
    """A default that is a private constant is shown as its value."""
    is_a_constant = isinstance(parameter.default, griffe.ExprName | griffe.ExprAttribute)
    if is_a_constant and parameter.function is not None:
        return repr(pkgutil.resolve_name(f"{parameter.function.module.path}:{parameter.default}"))
    return str(parameter.default)


# Markdown.


def section(entry: Entry) -> str:
    blocks = [f"{'#' * entry.level} {entry.title}"]
    if entry.signature:
        blocks.append(fenced("py", entry.signature))
    blocks.extend(map(markdown, entry.docstring.split("\n\n")))
    if entry.listed:
        blocks.append(",\n".join(map(link, entry.listed)))
    return "\n\n".join(blocks)


def markdown(paragraph: str) -> str:
    """Turn a paragraph of a docstring into Markdown."""
    # The docstrings' own test runs the examples, and the manual's test leaves `pycon` alone.
    if paragraph.startswith(">>>"):
        return fenced("pycon", paragraph)
    text = paragraph.replace("``", "`")
    return re.sub(r"\bdocs/([\w-]+\.md)", r"[\1](\1)", text)


def code(text: str) -> str:
    return f"`{text}`"


def fenced(language: str, text: str) -> str:
    return f"```{language}\n{text}\n```"


def link(title: str) -> str:
    anchor = re.sub("[`.]", "", title).lower().replace(" ", "-")
    return f"[{title}](#{anchor})"


def main() -> None:
    try:
        PAGE.write_text(page_text(), encoding="utf-8")
    except MissingDocstrings as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
