"""SubRip subtitles."""

from collections.abc import Iterator

from subtopic.document import Document
from subtopic.errors import InputError, import_extra
from subtopic.readers.captions import Caption, checked_lines, subtitle_transcript
from subtopic.readers.source import Source


def read(source: Source) -> Iterator[Document]:
    pysubs2 = import_extra("pysubs2", extra="formats", purpose="Reading subtitles")
    text = checked_lines(source.text())
    events = pysubs2.SSAFile.from_string(text, format_="srt", keep_html_tags=True)
    if not events and text.strip():
        raise InputError("no timed caption was found. For plain text, use --input-format text.")
    captions = (Caption(e.start / 1000, e.end / 1000, e.text.replace(r"\N", "\n")) for e in events)
    yield subtitle_transcript(captions, source.name)
