"""Markdown: each segment's text under its title."""

import re
from collections.abc import Iterator, Sequence

from subtopic.chapters.paragraphs import Paragraph, Transcript
from subtopic.results import Segment, Segmentation
from subtopic.writers.labels import clock, name_of, title
from subtopic.writers.safe import one_line, printable

# Only what could be read as markup is escaped, so that ordinary prose comes out as it went in.
# Lists and tables are left to render: they hide nothing and load nothing.
_MARKUP = re.compile(
    r"""
      [\\`*\[] | ~(?=~) | <(?=[^\s\d]|[\w.+-]{1,64}@) | &(?=\#?\w{1,32};)
    | (?<![^\W_])_ | _(?![^\W_])            # not inside a word
    | (?<![\w#])\#(?=\#{0,5}(?:\s|$))       # opens or closes a heading
    | ^> | ^[=-](?=[=\s-]*$)                # a quotation, an underline
    """,
    re.VERBOSE,
)
_HEADING = re.compile(r"#{1,6} +(\S.*)")
_LIST_MARK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+](?: |$)))")
_FENCE = re.compile(r"(`{3,}|~{3,})[\w+#. -]*")


def markdown(result: Segmentation) -> str:
    """Return a document's section. Nested segments get deeper headings."""
    name = one_line(name_of(result))
    parts = [f"# {escaped(name)}"] if name else []
    parts.extend(_sections(result.segments, result.lang, Transcript.of(result), level=2))
    return "".join(f"{part}\n\n" for part in parts if part)


def _sections(
    segments: Sequence[Segment], lang: str, transcript: Transcript | None, level: int
) -> Iterator[str]:
    for number, segment in enumerate(segments, 1):
        name = escaped(title(segment, lang, number))
        place = _place(segment, is_first=bool(transcript) and not segment.start)
        yield f"{'#' * min(level, 6)} {name}{place}"
        if segment.children:
            yield from _sections(segment.children, lang, transcript, level + 1)
        elif transcript:
            yield from map(_speech, transcript.paragraphs_of(segment))
        else:
            yield "\n".join(_body(segment)).strip("\n")


def _place(segment: Segment, *, is_first: bool) -> str:
    """A recording's first chapter starts at zero, as in the list."""
    if segment.start_time is not None:
        return f" ({clock(0 if is_first else segment.start_time)})"
    if not segment.pages:
        return ""
    first, last = segment.pages[0], segment.pages[-1]
    return f" (p. {first})" if first == last else f" (pp. {first}–{last})"


def _speech(paragraph: Paragraph) -> str:
    """Return `**Ann** (1:05): words`. A dash or a number that was said opens no list."""
    lines = printable(paragraph.text).split("\n")
    text = "  \n".join(_LIST_MARK.sub(r"\1\\", escaped(line)) for line in lines)
    if paragraph.is_heading:
        return f"**{text}**"
    time = "" if paragraph.time is None else f"({clock(paragraph.time)})"
    if paragraph.speaker:
        return f"**{escaped(one_line(paragraph.speaker))}** {time}".rstrip() + f": {text}"
    return f"{time} {text}".lstrip()


def _body(segment: Segment) -> Iterator[str]:
    """Yield lines that show as the user's text. Fenced code stays fenced, where it is inert."""
    fence = ""
    lines = re.split(r"\r\n?|\n", segment.text.rstrip())
    if segment.headings and segment.title in (lines[0].strip(), lines[0].lstrip("#").strip()):
        del lines[0]  # the source's heading, which stands above as the title
    for line in map(printable, lines):
        bare = line.strip(" \t")
        if fence and bare.startswith(fence) and not bare.strip(fence[0]):
            yield fence
            fence = ""
        elif fence:
            yield line
        elif opening := _FENCE.fullmatch(bare):
            fence = opening[1]
            yield bare
        elif segment.headings and (heading := _HEADING.fullmatch(bare)):
            yield f"**{escaped(heading[1])}**"  # the source's own, which must not open a section
        else:
            yield escaped(bare)  # indented, it would be code
    if fence:
        yield fence


def escaped(line: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", line)
