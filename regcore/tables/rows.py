"""A row of cells, as the first rows of a file are examined."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from regcore.tables import cells
from regcore.tables.cells import Kind

SAMPLE_ROWS = 200


@dataclass
class Row:
    """A row that is not empty, with its line number in the file or sheet."""

    line: int
    cells: list[str]

    @cached_property
    def kinds(self) -> list[Kind]:
        return [cells.kind_of(cell) for cell in self.cells]

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def length(self) -> int:
        """Number of cells, not counting empty ones at the end."""
        return max(k + 1 for k, cell in enumerate(self.cells) if cell)

    def count(self, *kinds: Kind, among: list[int] | None = None) -> int:
        own, width = self.kinds, len(self.cells)
        chosen = own if among is None else [own[k] for k in among if k < width]
        return sum(chosen.count(kind) for kind in kinds)


def usual_width(rows: list[Row]) -> int:
    """The commonest number of cells. Later rows count for more, as preambles come first."""
    votes: Counter[int] = Counter()
    for position, row in enumerate(rows):
        share = row.count("number", "date") / len(row.filled)
        votes[len(row.cells)] += (len(rows) + position) * (1 + int(20 * share))
    return votes.most_common(1)[0][0]
