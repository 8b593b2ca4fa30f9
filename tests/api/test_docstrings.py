"""The examples in docstrings run as they stand. Each may use `ms`, as the manual imports it."""

import doctest
import pkgutil
from importlib import import_module
from pathlib import Path

import pytest

import meeplesim as ms
from tests.conftest import LACKS_OPENSPIEL


def modules_with_examples():
    for module in pkgutil.walk_packages(ms.__path__, "meeplesim."):
        source = Path(module.module_finder.path, module.name.rpartition(".")[2])
        source = source / "__init__.py" if module.ispkg else source.with_suffix(".py")
        if ">>> " in source.read_text(encoding="utf-8"):
            yield module.name


@pytest.mark.parametrize("name", list(modules_with_examples()))
def test_the_examples_in_a_module_run(name, tmp_path, monkeypatch):
    if LACKS_OPENSPIEL and name.endswith("openspiel"):
        pytest.skip("it needs OpenSpiel")
    monkeypatch.chdir(tmp_path)
    outcome = doctest.testmod(import_module(name), extraglobs={"ms": ms})
    assert outcome.attempted > 0
    assert outcome.failed == 0
