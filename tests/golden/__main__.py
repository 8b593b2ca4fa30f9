import meeplesim as ms
from tests.golden import path, render
from tests.helpers import SETUPS

for setup in SETUPS:
    game = ms.load(*setup)
    path(game).write_text(render(game), encoding="utf-8")
