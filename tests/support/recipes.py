"""The recipes of the manual: under each heading, lines that go below `extends`."""

import openpyxl
import pytest

import meeplesim as ms
from tests.support.helpers import ROOT
from tests.support.manual import code_blocks

WAYS = [False, pytest.param(True, marks=pytest.mark.slow)]


def recipes(game_id):
    """The lines of each recipe, by its heading."""
    blocks = code_blocks(ROOT / "docs" / f"recipes-{game_id}.md")
    return {block.heading: block.code for block in blocks if block.language == "toml"}


class Checks:
    """A function for each recipe of one game, which gets the game that the recipe makes."""

    def __init__(self, game_id):
        self.game_id = game_id
        self.by_heading = {}

    def __call__(self, heading):
        def register(check):
            self.by_heading[heading] = check
            return check

        return register

    def as_test(self):
        """It fails for a recipe without a check, and for a check without a recipe."""

        @pytest.mark.parametrize("by_workbook", WAYS, ids=["text", "workbook"])
        @pytest.mark.parametrize("heading", list(recipes(self.game_id) | self.by_heading))
        def test(heading, by_workbook, tmp_path):
            game = load_recipe(self.game_id, heading, 2, tmp_path, by_workbook=by_workbook)
            assert game.pack.check()["warnings"] == []
            self.by_heading[heading](game)

        return test


def load_recipe(game_id, heading, players, folder, *, by_workbook):
    path = folder / "recipe.toml"
    path.write_text(f'extends = "{game_id}"\n{recipes(game_id)[heading]}', encoding="utf-8")
    if by_workbook:
        path = typed_into_a_workbook(ms.load(game_id, players, pack=path).pack, folder)
    return ms.load(game_id, players, pack=path)


def typed_into_a_workbook(pack, folder):
    """Without its hidden copy of the pack, a workbook has only what a designer could have typed."""
    path = folder / "recipe.xlsx"
    pack.save(path)
    workbook = openpyxl.load_workbook(path)
    del workbook["meeplesim_original"]
    workbook.save(path)
    return path
