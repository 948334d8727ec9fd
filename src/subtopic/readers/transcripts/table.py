"""Whisper's TSV and whisper.cpp's CSV: a caption on each line, timed in milliseconds.

Whisper never quotes its text, so the csv module would join lines at a spoken quotation mark.
"""

import re
from collections.abc import Iterator

from subtopic.document import Document
from subtopic.errors import InputError
from subtopic.readers.source import Source, line_place
from subtopic.readers.transcripts.captions import Caption, lines_of, speaker_name
from subtopic.readers.transcripts.services import recognised

_TIME = r'"?(\d{1,12})(?:\.0+)?"?'


def read(source: Source) -> Iterator[Document]:
    lines = re.split(r"\r\n?|\n", source.text())
    header = next(filter(None, map(str.strip, lines)), "")
    tab = next((mark for mark in ",;" if mark in header and "\t" not in header), "\t")
    speaker = f'(?:{tab}"?([^{tab}"]*)"?)' if "speaker" in header.lower() else "()"
    row = re.compile(f"{_TIME}{tab}{_TIME}{speaker}(?:{tab}(.*))?")
    captions = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if cells := row.fullmatch(line):
            start, end, name, text = cells.groups("")
            if (tab != "\t" or '"' in header) and text[:1] == text[-1:] == '"':
                text = text[1:-1].replace('""', '"')
            said = lines_of(text, speaker_name(name))
            captions.append(Caption(int(start) / 1000, int(end) / 1000, said))
        elif line.strip(f"{tab} ") and line != header:
            raise InputError(
                "bad_time",
                "a row needs its start and end in whole milliseconds, then its text. "
                "For a table of separate texts, use {--input-format:csv}.",
                place=line_place(number),
            )
    yield recognised(captions, None, source.name)
