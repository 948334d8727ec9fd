"""What the search finds: spans of units, each of which may hold smaller ones."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from subtopic.document import Span

T = TypeVar("T")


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


def fold(nodes: Sequence[Node], make: Callable[[Node, tuple[T, ...]], T]) -> tuple[T, ...]:
    """Make something of each node, given what was made of its children."""
    return tuple([make(node, fold(node.children, make) if node.children else ()) for node in nodes])
