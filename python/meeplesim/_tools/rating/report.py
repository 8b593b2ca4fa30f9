"""A rating in words and as a table, for the terminal and for a notebook."""

from __future__ import annotations

from typing import Any

from meeplesim._base.text import INTERVAL, counted, estimate_cells


class RatingReport(dict[str, Any]):
    """The report, as a dict that a notebook shows as a table."""

    def headline(self) -> str:
        mean, low, high = (self["rating"][key] for key in ("mean", "low", "high"))
        if low is None:
            rating = f"at most {high:.0f}"
        elif high is None:
            rating = f"at least {low:.0f}"
        else:
            rating = f"{mean:.0f} ({low:.0f} to {high:.0f})"
        return f"{self['agent']} is rated {rating} on suite {self['suite']}, where random is 0."

    def played(self) -> str:
        return f"{self['games']:,} games, seed {self['seed']}"

    def table(self) -> tuple[list[str], list[list[str]]]:
        rows = [
            [row["opponent"], str(row["rating"]), *estimate_cells(row["ahead"], ".1%")]
            for row in self["rows"]
        ]
        return ["Opponent", "Its rating", "Finished ahead of it", INTERVAL], rows

    def sentences(self) -> list[str]:
        puzzles = self["puzzles"]
        sentences = [
            f"It solved {puzzles['solved']} of {puzzles['count']} endings, and gave away "
            f"{puzzles['points_given_away']} VP in all."
        ]
        if thinking := self["thinking"]:
            sentences.append(
                f"A decision took it {1000 * thinking['mean']:,.2f} ms on average, and at most "
                f"{1000 * thinking['longest']:,.2f} ms, on this machine."
            )
        if forfeits := self["forfeits"]:
            lost = counted(len(forfeits), "game")
            sentences.append(f"It forfeited {lost}, such as one because {forfeits[0]['cause']}.")
        return sentences

    def _repr_html_(self) -> str:
        from meeplesim._base.html import table_html

        caption = f"{self['game']}, {counted(self['players'], 'player')}: {self.headline()}"
        return table_html(caption, *self.table(), [*self.sentences(), *self["notes"]])
