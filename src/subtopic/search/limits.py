"""What the user's options tell the search."""

from dataclasses import dataclass

import numpy as np

from subtopic.arrays import Flags, Ints


@dataclass(frozen=True)
class Limits:
    """Which spans may be segments. Each array is indexed by a span's end, from 0 to n.

    `earliest` always holds. The other two give way, as seldom as they can, to it and to a
    requested count. Neither `earliest` nor `latest` falls as the end moves on.
    """

    earliest: Ints  # a span that starts before this is too long, or crosses a forced cut
    latest: Ints  # a span that starts after this is too short
    no_cut: Flags  # no span should end here

    @classmethod
    def none(cls, units: int) -> "Limits":
        size = units + 1
        return cls(np.zeros(size, np.int64), np.arange(-1, units), np.zeros(size, np.bool_))
