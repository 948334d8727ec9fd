"""What counting a corpus gives: whole numbers, so that parts add up exactly."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from subtopic.arrays import Floats, Ints
from subtopic.model.pairs import Associations, Pairs
from subtopic.model.passages import Passages
from subtopic.rows import distinct, starts_of
from subtopic.text import vocabulary_kernel
from subtopic.text.words import Words

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True, eq=False, repr=False)
class Counts:
    """A corpus's keywords, how often they occur, and how often near each other."""

    terms: Sequence[str]  # sorted; a term's position is its row in every array
    frequency: Ints
    unit_frequency: Ints
    document_frequency: Ints
    documents: int
    units: int
    pairs: Pairs
    passages: Passages | None = None

    @classmethod
    def of(
        cls, documents: Iterable[Words], *, window: int = 3, keep_passages: bool = False
    ) -> "Counts":
        """Count documents that fit in memory together. `merge` adds up larger corpora."""
        documents = [words for words in documents if len(words)]
        terms = sorted({term for words in documents for term in words.terms})
        index = _index(terms)
        keywords = _flat(_rows(index, words.terms)[words.keywords] for words in documents)
        starts = starts_of(_flat(np.diff(words.keyword_starts) for words in documents))
        document_starts = starts_of(np.array([len(words) for words in documents], np.int64))
        passages = Passages(*distinct(keywords, starts), document_starts)

        def rows_holding(row_starts: Ints) -> Ints:
            return np.bincount(distinct(keywords, row_starts, None)[0], minlength=len(terms))

        return cls(
            terms=terms,
            frequency=np.bincount(keywords, minlength=len(terms)),
            unit_frequency=rows_holding(starts),
            document_frequency=rows_holding(starts[document_starts]),
            documents=len(documents),
            units=len(starts) - 1,
            pairs=Pairs.count(passages, len(terms), window),
            passages=passages if keep_passages else None,
        )

    def merge(self, other: "Counts") -> "Counts":
        """Return the counts of both corpora together."""
        terms = list(dict.fromkeys(sorted([*self.terms, *other.terms])))
        index = _index(terms)
        ours, theirs = _rows(index, self.terms), _rows(index, other.terms)

        def added(first: Ints, second: Ints) -> Ints:
            total = np.zeros(len(terms), np.int64)
            total[ours] = first
            total[theirs] += second
            return total

        passages = None
        if self.passages and other.passages:
            passages = self.passages.join(ours, other.passages, theirs)
        return Counts(
            terms=terms,
            frequency=added(self.frequency, other.frequency),
            unit_frequency=added(self.unit_frequency, other.unit_frequency),
            document_frequency=added(self.document_frequency, other.document_frequency),
            documents=self.documents + other.documents,
            units=self.units + other.units,
            pairs=self.pairs.merge(ours, other.pairs, theirs, len(terms)),
            passages=passages,
        )

    def rows(self, terms: Sequence[str]) -> Ints:
        """Return each term's row, or -1 if the corpus lacks it."""
        return vocabulary_kernel.find(self._table, list(terms))

    @cached_property
    def _table(self) -> Ints:
        return vocabulary_kernel.table_of(list(self.terms))

    @cached_property
    def associations(self) -> Associations:
        """All of r, unpacked on first use. Each row's partners ascend."""
        return self.pairs.unpack(np.arange(len(self.terms)))

    @cached_property
    def self_associations(self) -> Floats:
        """The diagonal of r."""
        starts, partners, strengths = self.associations
        rows = np.repeat(np.arange(len(self.terms), dtype=np.int32), np.diff(starts))
        on_diagonal = np.flatnonzero(rows == partners)
        diagonal = np.zeros(len(self.terms))
        diagonal[rows[on_diagonal]] = strengths[on_diagonal]
        return diagonal

    def cooccurrence(self, rows: Ints | None = None) -> "csr_array":
        """Return the symmetric r, or its part among some distinct terms, in their order."""
        from scipy.sparse import csr_array  # slow to import, and segmenting can do without

        rows = np.arange(len(self.terms)) if rows is None else rows
        starts, partners, strengths = self.pairs.unpack(rows)
        # With wide starts scipy would copy the partners to match.
        narrow = starts.astype(np.int32) if len(partners) < 1 << 31 else starts
        matrix = csr_array((strengths, partners, narrow), shape=(len(rows), len(rows)))
        matrix.sort_indices()
        return matrix

    def __getstate__(self) -> dict[str, Any]:
        """Leave out what is cached: it is far larger than the counts."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __repr__(self) -> str:
        return f"Counts({self.documents} documents, {self.units} units, {len(self.terms)} terms)"


def _index(terms: Sequence[str]) -> dict[str, int]:
    return dict(zip(terms, range(len(terms)), strict=True))


def _rows(index: Mapping[str, int], terms: Sequence[str]) -> Ints:
    return np.fromiter(map(index.__getitem__, terms), np.int64, len(terms))


def _flat(arrays: Iterable[Ints]) -> Ints:
    return np.concatenate([np.empty(0, np.int64), *arrays])
