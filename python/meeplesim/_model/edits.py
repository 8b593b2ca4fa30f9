"""How two packs differ, in the words that every output uses: a line for each component or rule."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from meeplesim._base.text import as_toml, capitalised, listed
from meeplesim._model.differences import Difference
from meeplesim._render.pictures import picture_of
from meeplesim._render.scene import PackScene

Change = Literal["added", "changed", "removed", "renamed"]
ORDER: tuple[Change, ...] = ("added", "changed", "removed", "renamed")
# With more changed values than this, a component's new text says it better.
MAX_VALUES_NAMED = 3
NAMED_RULES = ("rules.abilities.", "rules.arrivals.", "rules.round_parts.")
# The end of a value's key, and what a designer calls that value.
VALUE_NAMES = {
    r"(gain|reward)\.points": "reward in VP",
    r"(gain|reward)\.(\w+)": r"gain of \2",
    r"cost\.(\w+)": r"cost in \1",
    r"pay\.(\w+)": r"payment of \1",
    r"own\.(\w+)": r"need for \1",
    r"goal_points": "VP as a goal",
    r"end_points": "VP at the end",
    r"points": "VP",
    r"count": "copies",
}


class Edit(TypedDict):
    """A component or a rule in which two packs differ."""

    key: str
    change: Change
    before: Any
    after: Any
    words: str


def edits_between(
    old: PackScene, new: PackScene, values: Sequence[Difference], renames: Mapping[str, str]
) -> list[Edit]:
    """Components come before rules, and what is new before what is changed."""
    by_subject: dict[str, list[Difference]] = defaultdict(list)
    for difference in values:
        by_subject[_subject_of(difference.key, new)].append(difference)
    kept = [f"{section}.{id}" for section in picture_of(new).NOUNS for id in new.values[section]]
    # A new good may have no value at all.
    for key in kept:
        if key not in old.values and key not in renames.values():
            by_subject.setdefault(key, [])
    edits = [edit for key, own in by_subject.items() if (edit := _edit(old, new, key, own))]

    same = {key: key for key in kept if key in old.values and key not in by_subject}
    for old_key, key in {**same, **renames}.items():
        if old_key != key or old.name_of(key) != new.name_of(key):
            words = f"Renamed {_noun(new, key)}, {old.name_of(old_key)} is now {new.name_of(key)}."
            edits.append(Edit(key=key, change="renamed", before=old_key, after=key, words=words))

    def place(edit: Edit) -> tuple[bool, int]:
        return _noun(new, edit["key"]) == "rule", ORDER.index(edit["change"])

    return sorted(edits, key=place)


def _subject_of(key: str, pack: PackScene) -> str:
    """The component or the rule that a value belongs to."""
    parts = re.sub(r"\[.*", "", key).split(".")
    if parts[0] == "rules":
        # The keys of an amount, such as `per`, mean nothing by themselves.
        return ".".join(parts[: 2 if parts[1] == "penalty" else 3])
    return ".".join(parts[:2]) if parts[0] in picture_of(pack).NOUNS else parts[0]


def _noun(pack: PackScene, key: str) -> str:
    return picture_of(pack).NOUNS.get(key.partition(".")[0], "rule")


def _is_a_table(key: str) -> bool:
    """Whether a rule is a table of its own, such as an ability, and not one value."""
    return "." not in key or key.startswith(NAMED_RULES)


def _has(pack: PackScene, key: str) -> bool:
    """Whether the pack plays with it. A printed good is there without an entry."""
    section, _, id = key.partition(".")
    if (entry := pack.values.get(key)) is None:
        return id in pack.facts.get(section, ())
    return bool(entry.get("enabled", True) and entry.get("count", 1))


def _edit(old: PackScene, new: PackScene, key: str, values: list[Difference]) -> Edit | None:
    """It is None for a component that neither pack plays with."""
    before, after = old.values.get(key), new.values.get(key)
    noun = _noun(new, key)
    change: Change = "changed"
    if noun == "rule" and not _is_a_table(key):
        said = picture_of(new).full_text(new, key) or f"{_instead(before, after)}."
        words = f"Changed rule, {_rule_name(new, key)}: {said}"
    elif _has(old, key) and _has(new, key):
        words = f"Changed {noun}, {new.name_of(key)}. {_what_has_changed(old, new, key, values)}"
    elif _has(new, key):
        change = "added"
        text = picture_of(new).full_text(new, key) or _values_in_words(key, values)
        words = f"New {noun}, {new.name_of(key)}. {text}"
    elif _has(old, key):
        change = "removed"
        words = f"Removed {noun}, {old.name_of(key)}."
    else:
        return None
    return Edit(key=key, change=change, before=before, after=after, words=words)


def _rule_name(pack: PackScene, key: str) -> str:
    _, rule, *detail = key.split(".")
    names = picture_of(pack).RULE_NAMES
    if (whole := ".".join([rule, *detail])) in names:
        return names[whole]
    return " ".join([names.get(rule, rule.replace("_", " ")), *map(_detail, detail)])


def _detail(word: str) -> str:
    if word == "1p":
        return "in a solo game"
    return f"with {word[0]} players" if re.fullmatch(r"\dp", word) else f"of {word}"


def _what_has_changed(old: PackScene, new: PackScene, key: str, values: list[Difference]) -> str:
    old_text, text = (picture_of(pack).full_text(pack, key) for pack in (old, new))
    are_numbers = all(type(value) is int for it in values for value in (it.before, it.after))
    if text == old_text or (are_numbers and len(values) <= MAX_VALUES_NAMED):
        renamed = f" It was called {old.name_of(key)}." * (old.name_of(key) != new.name_of(key))
        return _values_in_words(key, values) + renamed
    return f"Now: {text}"


def _values_in_words(key: str, values: list[Difference]) -> str:
    phrases = [
        f"{value_name(it.key.removeprefix(key))}: {_instead(it.before, it.after)}" for it in values
    ]
    return f"{capitalised('; '.join(phrases))}."


def value_name(key: str) -> str:
    """What a value is called, such as "cost in wood", from its key within its component."""
    key = re.sub(r"\[\d+\]|\.times$", "", key)
    for pattern, name in VALUE_NAMES.items():
        if found := re.search(rf"\.{pattern}$", key):
            return found.expand(name).replace("_", " ")
    return re.sub(r"[._]", " ", key.removeprefix(".effect")).strip()


def _instead(before: object, after: object) -> str:
    if before is None:
        return _shown(after)
    return f"{_shown(after)} instead of {_shown(before)}"


def _shown(value: object) -> str:
    if isinstance(value, list) and value:
        return listed(map(_shown, value))
    if isinstance(value, Mapping) and value:
        return ", ".join(f"{key} {_shown(item)}" for key, item in value.items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, [], {}) else as_toml(value).strip('"')
