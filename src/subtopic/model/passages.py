"""A corpus reduced to the keywords of its units."""

from dataclasses import dataclass

import numpy as np

from subtopic.arrays import Ints
from subtopic.rows import gather, starts_of


@dataclass(frozen=True, eq=False)
class Passages:
    """Unit u holds `keywords[unit_starts[u]:unit_starts[u + 1]]`: distinct rows, ascending."""

    keywords: Ints
    unit_starts: Ints
    document_starts: Ints  # in units

    def join(self, places: Ints, other: "Passages", other_places: Ints) -> "Passages":
        """Append another corpus, moving both one's keywords to their joint vocabulary."""
        return Passages(
            np.concatenate([places[self.keywords], other_places[other.keywords]]),
            _joined(self.unit_starts, other.unit_starts),
            _joined(self.document_starts, other.document_starts),
        )

    def in_fixed_order(self) -> "Passages":
        """Sort the documents by content, so that the order in which they came leaves no trace."""
        sizes = np.diff(self.unit_starts)

        def content(document: int) -> tuple[bytes, bytes]:
            first, last = self.document_starts[document : document + 2]
            keywords = self.keywords[self.unit_starts[first] : self.unit_starts[last]]
            return keywords.tobytes(), sizes[first:last].tobytes()

        order = np.array(sorted(range(len(self.document_starts) - 1), key=content), np.int64)
        units, document_starts = gather(self.document_starts, order)
        keywords, unit_starts = gather(self.unit_starts, units)
        return Passages(self.keywords[keywords], unit_starts, document_starts)


def _joined(first: Ints, second: Ints) -> Ints:
    return starts_of(np.concatenate([np.diff(first), np.diff(second)]))
