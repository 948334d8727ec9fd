"""Items in batches of about the same amount of text."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any

from subtopic.document import Document

_LEAST_WEIGHT = 512  # even an empty text costs as much as this many characters


class Share(ABC):
    """Documents that are yet to be read."""

    size: int  # in bytes

    @abstractmethod
    def documents(self) -> Iterator[Document]: ...


def items_in(items: Iterable[Any]) -> Iterator[Any]:
    """Yield the items, with each share replaced by its documents."""
    for item in items:
        if isinstance(item, Share):
            yield from item.documents()
        else:
            yield item


def batches(items: Iterable[Any], *, first: int, largest: int) -> Iterator[list[Any]]:
    """Yield at least one batch. They grow, so that a small input too is spread over workers."""
    batch: list[Any] = []
    limit, filled, total = first, 0, 0
    try:
        for item in items:
            batch.append(item)
            filled += max(weight(item), _LEAST_WEIGHT)
            if filled >= limit:
                yield batch
                total += filled
                batch, filled, limit = [], 0, min(max(first, total // 8), largest)
    except Exception:
        if batch:
            yield batch  # The items before one that cannot be read are still done.
        raise
    if batch or not total:
        yield batch


def weight(item: Any) -> int:
    match item:
        case str():
            return len(item)
        case Document():
            return len(item.text)
        case Share():
            return item.size
        case tuple():
            return sum(map(weight, item))
        case _:
            return 0
