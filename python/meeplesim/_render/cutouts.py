"""What is printed and cut out for one component. Lengths are in millimetres."""

from __future__ import annotations

from dataclasses import dataclass

from meeplesim._render.drawing import Drawing, Size


@dataclass(frozen=True, kw_only=True)
class Cutout:
    name: str
    size: Size
    ground: Drawing
    """It is stretched over the whole of it."""
    text: str = ""
    """It is set below the name, as large as fits. Without it, the name is not printed either."""
    footer: str = ""
    """What matters only for the set-up, such as its deck."""
    copies: int = 1

    @property
    def face(self) -> tuple[object, ...]:
        """All that it shows but for its name."""
        return self.text, self.footer, self.ground.svg_without_text, self.ground.labels
