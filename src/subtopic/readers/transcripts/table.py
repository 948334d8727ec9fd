"""Whisper's TSV and whisper.cpp's CSV: a caption on each line, with its start and end.

Whisper never quotes its text, so the csv module would join lines at a spoken quotation mark.
"""

import re
from collections.abc import Iterator

from subtopic.document import Document
from subtopic.errors import InputError
from subtopic.readers.source import Source, line_place
from subtopic.readers.transcripts.services import from_pieces

_TIME = r'"?(\d{1,11}(?:\.\d+)?)"?'


def read(source: Source) -> Iterator[Document]:
    lines = re.split(r"\r\n?|\n", source.text())
    header = next(filter(None, map(str.strip, lines)), "")
    tab = next((mark for mark in ",;" if mark in header and "\t" not in header), "\t")
    speaker = f'(?:{tab}"?([^{tab}"]*)"?)' if "speaker" in header.lower() else "()"
    row = re.compile(f"{_TIME}{tab}{_TIME}{speaker}(?:{tab}(.*))?")
    pieces = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if cells := row.fullmatch(line):
            start, end, name, text = cells.groups("")
            if (tab != "\t" or '"' in header) and text[:1] == text[-1:] == '"':
                text = text[1:-1].replace('""', '"')
            pieces.append({"start": start, "end": end, "speaker": name, "text": text})
        elif line.strip(f"{tab} ") and line != header:
            raise InputError(
                "bad_time",
                "a row needs its start and end in seconds or milliseconds, then its text. "
                "For a table of separate texts, use {--input-format:csv}.",
                place=line_place(number),
            )
    yield from_pieces(pieces, source.name)
