"""All the open text, read once by the package's own text stage into flat arrays."""

import json
import lzma
import re
import zlib
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np

from subtopic.document import Document, Heading, Layout
from subtopic.readers.records.record import to_document
from subtopic.rows import starts_of
from subtopic.text import analyze

OPEN_FOLDERS = ("prose", "dialogues", "speech")
OPEN_CORPORA = ("en-meetings", "en-wiki", "ja-wiki", "zh-hant-wiki")
HELD_OUT = 25  # one document in this many is never fitted on

_HEADING = re.compile(r"(#{1,6}) +(.+)")
_STOPPED = re.compile(r"""[.!?。！？…]["'”’»)\]）」』]*$""")


class Text(NamedTuple):
    source: str  # its file's name
    lang: str
    start: int  # in the library's units
    end: int
    is_held_out: bool
    id: str


@dataclass
class Library:
    """The fields of `Words`, numbered across all texts, and the authors' breaks by unit."""

    folders: dict[str, set[str]]  # the sources in each
    texts: list[Text]
    forms: list[str]
    tokens: np.ndarray
    token_starts: np.ndarray
    terms: list[str]
    keywords: np.ndarray
    keyword_starts: np.ndarray
    opens: np.ndarray  # a paragraph, or a segment of a file that has given boundaries
    heading_levels: np.ndarray
    speakers: np.ndarray  # numbered within each text; -1 where they are not known


def open_files(data: Path) -> dict[str, Path]:
    packed = [path for name in OPEN_FOLDERS for path in sorted(data.glob(f"{name}/*.xz"))]
    files = {path.name.removesuffix(".jsonl.xz"): path for path in packed}
    return files | {name: data / "corpora" / name / "train.jsonl" for name in OPEN_CORPORA}


def records(path: Path):
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def read_library(data: Path) -> Library:
    texts, forms, terms, columns, units = [], {}, {}, [], 0
    files = open_files(data)
    for source, path in files.items():
        for record in records(path):
            document = _document(record)
            analysis = analyze(document)
            words, opens = analysis.words, analysis.opens_paragraph
            if len(words) < 3:
                continue
            if document.units:
                starts = [document.units[unit][0] for unit in document.boundaries]
                opens = np.isin(analysis.offsets[:-1], starts)
            whole = str(record["id"]).partition("#")[0]  # its parts stay on one side
            is_held_out = zlib.crc32(whole.encode()) % HELD_OUT == 0
            start, units = units, units + len(words)
            texts.append(Text(source, analysis.lang, start, units, is_held_out, str(record["id"])))
            columns.append((
                _numbers(forms, words.forms)[words.tokens],
                np.diff(words.token_starts),
                _numbers(terms, words.terms)[words.keywords],
                np.diff(words.keyword_starts),
                opens,
                analysis.heading_levels.astype(np.int8),
                np.full(len(words), -1) if analysis.speakers is None else analysis.speakers,
            ))  # fmt: skip
    tokens, token_counts, keywords, keyword_counts, *breaks = map(
        np.concatenate, zip(*columns, strict=True)
    )
    token_starts, keyword_starts = starts_of(token_counts), starts_of(keyword_counts)
    folders = {
        folder: {source for source, path in files.items() if path.parent.name == folder}
        for folder in OPEN_FOLDERS
    }
    return Library(
        folders, texts, [*forms], tokens, token_starts, [*terms], keywords, keyword_starts, *breaks
    )


def _numbers(known: dict[str, int], names: list[str]) -> np.ndarray:
    return np.array([known.setdefault(name, len(known)) for name in names], np.int32)


def _document(record: dict) -> Document:
    if "sentences" in record:
        return to_document(record, record["id"])
    lang = record["lang"]
    lines = [line for line in (_line(part, lang) for part in record["text"].split("\n\n")) if line]
    starts = list(accumulate((len(text) + 2 for _, text in lines), initial=0))[:-1]
    headings = [
        Heading(start, start + len(text), level, text)
        for start, (level, text) in zip(starts, lines, strict=True)
        if level
    ]
    text = "\n\n".join(text for _, text in lines)
    return Document(text, lang=lang, layout=Layout(paragraphs=starts, headings=headings))


def _line(paragraph: str, lang: str) -> tuple[int, str] | None:
    """Return a heading's level, or 0, and the text. A missing stop would give the break away."""
    paragraph = paragraph.strip()
    if heading := _HEADING.fullmatch(paragraph):
        return len(heading[1]), heading[2]
    if _STOPPED.search(paragraph):
        return 0, paragraph
    if len(paragraph.encode()) < 50:
        return None
    return 0, paragraph.rstrip(":：;；,，") + ("。" if lang in ("zh", "ja") else ".")
