"""Timed captions, from any format, into one transcript."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from subtopic.document import Cue, Document, Layout
from subtopic.errors import InputError

_TIME = r"(?:\d{1,3}:)?\d{1,2}:\d{1,2}[,.]\d{1,3}"
_TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}")
_MEANT_AS_TIMING = re.compile(r"\s*\d+:[\d:,.]+ *-+>|\S{0,20}\s?-->\s*\d+:\d")
# Styles, voices, word times and SubStation's overrides. Anything else in brackets was said.
_MARKUP = re.compile(
    r"</?(?:[bciuv]|s|font|lang|ruby)(?:[ .][^<>]*)?>|<rt>[^<>]*(?:</rt>)?|<\d[\d:.]*>|\{\\[^{}]*\}",
    re.IGNORECASE,
)


class Caption(NamedTuple):
    start: float
    end: float
    text: str


def to_transcript(captions: Iterable[Caption], name: str) -> Document:
    """Set each caption on a line. Those line breaks end neither sentences nor paragraphs."""
    spoken = sorted((c for c in captions if c.text), key=lambda caption: caption.start)
    starts = accumulate((len(caption.text) + 1 for caption in spoken), initial=0)
    cues = [Cue(at, c.start, max(c.start, c.end)) for at, c in zip(starts, spoken, strict=False)]
    text = "\n".join(caption.text for caption in spoken)
    return Document(text, id=name, layout=Layout(paragraphs=(), cues=cues))


def subtitle_transcript(captions: Iterable[Caption], name: str) -> Document:
    """Return what subtitles say, without their markup and with rolling lines read once."""
    captions = sorted(captions, key=lambda caption: caption.start)
    shown = [_lines(caption.text) for caption in captions]
    said = zip(captions, _unrolled(shown), strict=True)
    return to_transcript((c._replace(text="\n".join(lines)) for c, lines in said), name)


def checked_lines(text: str) -> str:
    """Return subtitles with plain line ends, or name a timing that a parser would drop unsaid."""
    lines = re.split(r"\r\n?|\n", text)
    for number, line in enumerate(lines, 1):
        if _MEANT_AS_TIMING.match(line) and not _TIMING.match(line):
            raise InputError(
                f"line {number}: cannot read the times in {line[:60]!r}. "
                "Write them like 00:01:02.500 --> 00:01:05.000."
            )
    return "\n".join(lines)


def _lines(text: str) -> list[str]:
    lines = html.unescape(_MARKUP.sub("", text)).split("\n")
    return [" ".join(words) for line in lines if (words := line.split())]


def _unrolled(shown: Sequence[list[str]]) -> Iterator[list[str]]:
    """Yield the lines that each caption adds to those still on the screen from the one before."""
    carried = [_carried(before, after) for before, after in pairwise([[], *shown])]
    # In ordinary subtitles a repeated line is rare, and was really said twice.
    rolling = 4 * sum(map(bool, carried)) >= len(shown) and any(len(s) > 1 for s in shown)
    for lines, count in zip(shown, carried, strict=True):
        yield lines[count:] if rolling else lines


def _carried(before: list[str], after: list[str]) -> int:
    most = min(len(before), len(after), 10)  # no screen holds more
    return next((n for n in range(most, 0, -1) if before[-n:] == after[:n]), 0)
