"""WebVTT subtitles."""

import re
from collections.abc import Iterator
from typing import Any

from subtopic.document import Document
from subtopic.errors import InputError, import_extra
from subtopic.readers.captions import Caption, checked_lines, subtitle_transcript
from subtopic.readers.source import Source

_TIMING = re.compile(r"^[ \t]*\d[\d:.,]* *-->", re.MULTILINE)


def read(source: Source) -> Iterator[Document]:
    webvtt = import_extra("webvtt", extra="formats", purpose="Reading subtitles")
    text = checked_lines(source.text()).lstrip() or "WEBVTT"
    if not text.startswith("WEBVTT"):
        raise InputError("it does not begin with WEBVTT. Add that line, or use --input-format.")
    cues = webvtt.from_string(text).captions
    if dropped := len(_TIMING.findall(text)) - len(cues):
        raise InputError(
            f"{dropped} of its captions have times that WebVTT does not allow. "
            "Write them like 00:01:02.500, or for times with commas use --input-format srt."
        )
    captions = (Caption(_seconds(c.start_time), _seconds(c.end_time), c.raw_text) for c in cues)
    yield subtitle_transcript(captions, source.name)


def _seconds(timestamp: Any) -> float:
    return float(timestamp.in_milliseconds() / 1000)
