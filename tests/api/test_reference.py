"""What the manual takes from the product is up to date: the API reference and the sizes."""

import re

import pytest

import meeplesim as ms
from docs.tools import reference
from tests.support.helpers import ROOT, SETUPS


def test_the_reference_is_up_to_date():
    written = reference.PAGE.read_text(encoding="utf-8")
    assert written == reference.page_text(), "run `make reference`"


def test_the_reference_has_every_name_of_the_package_and_every_method_of_a_state():
    names = [*ms.__all__, *(f"State.{name}" for name in dir(ms.State) if name[0] != "_")]
    written = reference.PAGE.read_text(encoding="utf-8")
    headings = re.findall(r"^#+ (?:class )?`ms\.(.+)`$", written, re.MULTILINE)
    assert set(names) <= set(headings)


def test_a_public_name_without_a_docstring_is_refused(monkeypatch):
    docstring_of = reference.docstring_of

    def all_but_that_of_clone(documented):
        return "" if documented.name == "clone" else docstring_of(documented)

    monkeypatch.setattr(reference, "docstring_of", all_but_that_of_clone)
    with pytest.raises(reference.MissingDocstrings, match=r"ms\.State\.clone"):
        reference.page_text()


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_the_table_of_sizes_has_a_true_row_for_each_game(setup):
    game = ms.load(*setup)
    sizes = [
        game.players,
        game.num_actions,
        len(game.observation_names),
        game.simulate(10_000, "random", seed=1).steps.mean(),
        game.simulate(200, "greedy", seed=1).steps.mean(),
        game.max_steps,
    ]
    cells = " | ".join(f"{size:,.0f}" for size in sizes)
    page = (ROOT / "docs/rl.md").read_text(encoding="utf-8")
    assert f"| `{game.id}` | {cells} |" in page.splitlines()
