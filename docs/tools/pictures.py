"""Makes the manual's pictures with the product itself: ``python -m docs.tools.pictures``.

The pages quote figures from these pictures, so read them again when a picture changes.
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib as mpl
from PIL import Image
from playwright.sync_api import sync_playwright

import meeplesim as ms
from meeplesim import studies

PICTURES = Path(__file__).parents[1] / "pictures"
SEED = 1
# At this share of its steps, each game has things both on offer and in the players' hands.
SHARE_PLAYED = 0.4
REPORT_WIDTH = 1020


def draw_game_under_way(game_id: str) -> None:
    """Draw a game between two ``greedy`` agents, part of the way through."""
    game = ms.load(game_id)
    steps = game.simulate(1, "greedy", SEED).replay(0).history
    state = game.new_state(SEED)
    for action in steps[: round(len(steps) * SHARE_PLAYED)]:
        state.apply(action)
    (PICTURES / f"{game_id}.svg").write_text(state.svg(), encoding="utf-8")


def chart_rooms() -> None:
    """Chart what a seat loses without each room of Cave vs Cave."""
    rooms = studies.strength(ms.load("cave-vs-cave"), components="rooms.*", training=0, seed=SEED)
    # With a fixed salt and no date, the same chart gives the same file.
    with mpl.rc_context({"svg.hashsalt": "rooms"}):
        rooms.plot().savefig(PICTURES / "rooms.svg", metadata={"Date": None})


def photograph_report(chromium: str) -> None:
    """Photograph a quick study's report, from its top to the end of its summary."""
    study = studies.study(ms.load("cave-vs-cave"), quick=True, seed=SEED)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder, "report.html")
        photograph = Path(folder, "report.png")
        study.save(report)

        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": REPORT_WIDTH, "height": REPORT_WIDTH})
        page.goto(report.as_uri())
        height = page.evaluate("document.querySelector('h2').offsetTop")
        page.screenshot(
            path=photograph,
            full_page=True,
            clip={"x": 0, "y": 0, "width": REPORT_WIDTH, "height": height},
        )
        browser.close()

        # A palette of 256 colours keeps the file small.
        with Image.open(photograph) as image:
            with_palette = image.quantize(method=Image.Quantize.MAXCOVERAGE)
            with_palette.save(PICTURES / "report.png", optimize=True)


def main() -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        sys.exit("The picture of a report needs Chromium, which is not installed.")
    for game_id in ms.games():
        draw_game_under_way(game_id)
    photograph_report(chromium)
    chart_rooms()


if __name__ == "__main__":
    main()
