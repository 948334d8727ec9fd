"""What the search finds: spans of units, each of which may hold smaller ones."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from subtopic.document import Span


class Node(NamedTuple):
    start: int  # in units
    end: int
    title: str | None = None  # if a person or the method gave it one
    fuzzy_score: tuple[float, float, float] | None = None
    children: Sequence["Node"] = ()

    @property
    def span(self) -> Span:
        return self.start, self.end


def walk(nodes: Sequence[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        yield from walk(node.children)
