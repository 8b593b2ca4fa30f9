"""The examples in each release's manual still run as they stand. Never edit one."""

import doctest

import pytest

import meeplesim as ms
from tests.conftest import LACKS_OPENSPIEL
from tests.promises import released_examples as examples
from tests.support import manual


def release_and_name(path):
    return f"{path.parent.name}-{path.name}"


def skip_if_unchanged(path):
    if not LACKS_OPENSPIEL and path.read_text(encoding="utf-8") == examples.todays().get(path.name):
        pytest.skip("the tests of today's manual run the same examples")


def test_this_version_has_its_examples():
    assert (examples.STORED / ms.__version__ / examples.DOCSTRINGS).exists()


@pytest.mark.parametrize("page", sorted(examples.STORED.glob("*/*.md")), ids=release_and_name)
def test_the_examples_of_a_page_run(page, tmp_path, monkeypatch):
    skip_if_unchanged(page)
    monkeypatch.chdir(tmp_path)
    manual.run_examples(page)


@pytest.mark.skipif(LACKS_OPENSPIEL, reason="some of them are of the adapter to OpenSpiel")
@pytest.mark.parametrize(
    "path", sorted(examples.STORED.glob(f"*/{examples.DOCSTRINGS}")), ids=release_and_name
)
def test_the_examples_of_the_reference_run(path, tmp_path, monkeypatch):
    """Each paragraph was a program of its own, so it gets a folder of its own."""
    skip_if_unchanged(path)
    runner = doctest.DocTestRunner()
    for number, paragraph in enumerate(path.read_text(encoding="utf-8").split("\n\n")):
        (tmp_path / str(number)).mkdir()
        monkeypatch.chdir(tmp_path / str(number))
        runner.run(doctest.DocTestParser().get_doctest(paragraph, {"ms": ms}, path.name, None, 0))
    assert runner.tries > 100
    assert runner.failures == 0
