"""Choi's gold format: a sentence on each line, and `==========` around each segment."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate

from subtopic.document import Document
from subtopic.errors import InputError
from subtopic.readers.source import Source


def read(source: Source) -> Iterator[Document]:
    yield gold_document(source, separator=r"={10}", example="==========")


def gold_document(
    source: Source, *, separator: str, example: str, left_out: Iterable[str] = ()
) -> Document:
    """Read sentences a line each, with a boundary wherever a line matches `separator`."""
    segments: list[list[str]] = [[]]
    for line in map(str.strip, re.split("[\r\n]", source.text())):
        if re.fullmatch(separator, line):
            segments.append([])
        elif line and line not in left_out:
            segments[-1].append(line)
    if len(segments) == 1:
        raise InputError(
            "no_separator",
            "no line is a separator such as {example}. Check {--input-format}.",
            example=example,
        )
    ends = list(accumulate(len(segment) for segment in segments if segment))
    sentences = [sentence for segment in segments for sentence in segment]
    return Document.from_sentences(sentences, id=source.name, boundaries=ends[:-1])
