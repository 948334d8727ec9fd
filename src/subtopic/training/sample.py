"""A bounded sample of a corpus, which is the same however the corpus is divided or ordered."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from subtopic.arrays import Ints
from subtopic.methods.base import MOST_UNITS
from subtopic.rows import even_parts, starts_of
from subtopic.text.analysis import Analysis
from subtopic.text.flow import Flow
from subtopic.training.breaks import Marked

SAMPLE_UNITS = 50_000
PIECE_UNITS = MOST_UNITS
_TOKENS_A_UNIT = 80  # longer units use up the sample faster, which bounds its memory


class Piece(NamedTuple):
    """A document, or part of a long one, with no layout."""

    analysis: Analysis
    boundaries: Ints | None


@dataclass(frozen=True)
class Sample:
    """The pieces with the lowest hashes, and sums over all the documents offered."""

    pieces: Mapping[bytes, Piece] = field(default_factory=dict)  # by hash
    documents: int = 0
    units: int = 0
    segments: int = 0
    squared_lengths: int = 0

    @classmethod
    def of(cls, analysis: Analysis, marked: Marked) -> "Sample":
        boundaries = [] if marked.boundaries is None else marked.boundaries.tolist()
        lengths = [end - start for start, end in pairwise([0, *boundaries, len(marked.units)])]
        return cls(
            pieces={_hash(piece): piece for piece in _pieces(analysis, marked)},
            documents=1,
            units=len(marked.units),
            segments=len(lengths),
            squared_lengths=sum(length * length for length in lengths),
        )

    @classmethod
    def merged(cls, samples: list["Sample"]) -> "Sample":
        offered = {key: piece for sample in samples for key, piece in sample.pieces.items()}
        kept, room = {}, SAMPLE_UNITS
        for key in sorted(offered):
            if room <= 0:
                break
            kept[key] = piece = offered[key]
            room -= max(len(piece.analysis), len(piece.analysis.words.tokens) // _TOKENS_A_UNIT)
        return cls(
            pieces=kept,
            documents=sum(sample.documents for sample in samples),
            units=sum(sample.units for sample in samples),
            segments=sum(sample.segments for sample in samples),
            squared_lengths=sum(sample.squared_lengths for sample in samples),
        )

    @property
    def has_breaks(self) -> bool:
        return self.segments > self.documents

    def segment_length(self) -> tuple[float, float]:
        """Return the mean and the standard deviation, in units."""
        spread = (self.squared_lengths * self.segments - self.units**2) ** 0.5
        return self.units / self.segments, spread / self.segments


def _pieces(analysis: Analysis, marked: Marked) -> Iterator[Piece]:
    for first, last in even_parts(len(marked.units), PIECE_UNITS):
        boundaries = marked.boundaries
        if boundaries is not None:
            boundaries = boundaries[(boundaries > first) & (boundaries < last)] - first
        yield Piece(_excerpt(analysis, marked.units[first:last]), boundaries)


def _excerpt(analysis: Analysis, units: Ints) -> Analysis:
    """Copy some units out, so that a piece does not keep a huge document in memory."""
    if len(units) == len(analysis):
        return analysis.without_layout()
    starts, ends = analysis.offsets[units], analysis.offsets[units + 1]
    text = "".join(analysis.text[start:end] for start, end in zip(starts, ends, strict=True))
    return Analysis(
        text=text,
        flow=Flow(text),
        lang=analysis.lang,
        offsets=starts_of(ends - starts),
        words=analysis.words.take(units),
        opens_paragraph=np.zeros(len(units), np.bool_),
        heading_levels=np.zeros(len(units), np.int64),
        speakers=None if analysis.speakers is None else analysis.speakers[units],
    )


def _hash(piece: Piece) -> bytes:
    analysis, words = piece.analysis, piece.analysis.words
    # Words rather than text, so that line endings and wrapping do not change the model.
    digest = blake2b(json.dumps([analysis.lang, list(words.forms), list(words.terms)]).encode())
    arrays = words.tokens, words.token_starts, words.keywords, words.keyword_starts
    for array in (*arrays, piece.boundaries, analysis.speakers):
        digest.update(b"" if array is None else array.tobytes())
    return digest.digest()
