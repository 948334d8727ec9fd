"""Subtitles in any format: what is said in them, by whom, and in what order."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from subtopic.document import Document
from subtopic.errors import InputError, warn
from subtopic.readers import limits
from subtopic.readers.documents import notation
from subtopic.readers.source import Source
from subtopic.readers.transcripts.captions import (
    Caption,
    Word,
    lines_of,
    shifted,
    speaker_name,
    to_transcript,
    with_named_speakers,
    with_running_times,
)
from subtopic.readers.transcripts.cues import RawCue, read_cues
from subtopic.readers.transcripts.repeats import Highlight, unrolled, without_highlights
from subtopic.readers.transcripts.substation import substation_cues
from subtopic.readers.transcripts.ttml import ttml_cues
from subtopic.text.speakers import seconds

LONGEST_GAP = 600  # seconds between two pieces of a live stream; past it their clocks differ

_CLASSES = r"(?:\.[^\s<>]*+)?"
_VOICE = re.compile(rf"<v{_CLASSES}\s([^<>]*)>", re.IGNORECASE)
_NUMBERED_VOICE = re.compile(r"\A\s*[(\[](speaker\s(?:\d+|\?))[)\]](?!:)")  # whisper.cpp, Deepgram
_WORD_TIME = re.compile(r"<(\d{1,4}:\d\d(?::\d\d)?[.,]\d{1,3})>")
_READING = re.compile(
    rf"<r[tp]{_CLASSES}>(?:[^<]|<(?!/?r(?:[tp]|uby)\b))*+(?:</r[tp]>)?", re.IGNORECASE
)
_SHIFTED = re.compile(r"<su([bp])>([^<>]*)</su\1>", re.IGNORECASE)
# Styles, SubStation's overrides and invisible marks. Anything else in brackets was said.
_MARKUP = re.compile(
    rf"""</?(?:[bcisuv]|em|strong|su[bp]|r[bt]|ruby){_CLASSES}\s*> | </?(?:font|lang|span)\b[^<>]*>
       | \{{\\[^{{}}]*\}} | [\u200e\u200f] | &(?:lrm|rlm); | [\u200b-\u200d]{{3,}}""",
    re.IGNORECASE | re.VERBOSE,
)
_STYLED = re.compile(r"(?:<(?![vr/\d])[^<>]*>|\{\\[^{}]*\})([^<{]+)(?=</|\{\\)", re.IGNORECASE)
_LINE_BREAK = re.compile(r"<br\s*/?>|\[br\]", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,32};")


def read(source: Source) -> Iterator[Document]:
    text, name = source.text(), source.name
    limits.check_pieces(max(map(text.count, "\r\n<")), limits.MARKUP_PIECES)
    if source.format in ("ass", "ttml"):
        cues = substation_cues(text) if source.format == "ass" else ttml_cues(text)
        cues.sort(key=lambda cue: cue.start)
        untimed = [text] if text.strip() and not cues and source.format == "ass" else []
    else:
        cues, untimed = read_cues(text)
    if untimed and not cues:
        raise InputError(
            "no_text", "no timed caption was found. For plain text, use {--input-format:text}."
        )
    if untimed:
        warn(
            "untimed_text",
            "the text before the first times was left out: {text!r}.",
            source=name,
            text=untimed[0][:60],
        )
    if any(_READING.search(cue.text) for cue in cues):
        warn("ruby", "the readings above its characters (ruby) were left out.", source=name)
    captions = without_highlights(_in_order(cues, name))
    yield to_transcript(unrolled(with_named_speakers(captions)), name)


def _caption(cue: RawCue) -> Caption:
    unnamed, *voiced = _VOICE.split(_NUMBERED_VOICE.sub(r"<v \1>", cue.text))
    lines = lines_of(_said(unnamed))
    for speaker, text in zip(voiced[::2], voiced[1::2], strict=True):
        lines += lines_of(_said(text), speaker_name(_said(speaker)))
    return Caption(cue.start, cue.end, lines, _timed_words(cue))


def _timed_words(cue: RawCue) -> list[Word]:
    """The word before the first time is said as the cue appears."""
    first, *rest = _WORD_TIME.split(cue.text)
    if not rest:
        return []
    texts = [first.rpartition("\n")[2], *rest[1::2]]
    times = [cue.start, *map(seconds, rest[::2])]
    said = (_said(_VOICE.sub("", text)).strip() for text in texts)
    return [Word(text, time) for text, time in zip(said, times, strict=True) if text]


def _highlight(cue: RawCue) -> Highlight | None:
    """Return the shortest stretch that has a style of its own."""
    styled = [match for match in _STYLED.finditer(cue.text) if match[1].strip()]
    if not styled:
        return None
    match = min(styled, key=lambda match: len(match[1]))
    return Highlight(len(_said(cue.text[: match.end()])), _said(match[1]).strip())


def _said(text: str) -> str:
    text = _READING.sub("", _WORD_TIME.sub("", text))
    text = _SHIFTED.sub(lambda m: notation.shifted(m[2], "^" if m[1] in "pP" else "_"), text)
    text = _LINE_BREAK.sub("\n", _MARKUP.sub("", text))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _in_order(cues: Sequence[RawCue], name: str) -> list[tuple[Caption, Highlight | None]]:
    """Sort the captions as a player does, unless the file is several joined end to end."""
    captions, highlights = list(map(_caption, cues)), list(map(_highlight, cues))
    if cues and cues[0].piece != cues[-1].piece:
        captions = _of_live_stream(cues, captions, name)
    elif _are_joined(cues):
        captions = with_running_times(captions, lambda a, b: b.start < a.start, name)
    shown = sorted(zip(captions, highlights, strict=True), key=lambda pair: pair[0].start)
    # A caption may be drawn twice at once, as for an outline.
    again = (a == b and a.start < a.end and x == y for (a, x), (b, y) in pairwise(shown))
    return [pair for pair, is_copy in zip(shown, [False, *again], strict=False) if not is_copy]


def _are_joined(cues: Sequence[RawCue]) -> bool:
    """Whether the times go back to the start, so that sorting would lay speech over speech."""
    returns = [after for before, after in pairwise(cues) if after.start < before.start]
    if not returns or any(cue.start >= 60 for cue in returns):
        return False
    collisions = sum(after.start < before.end for before, after in pairwise(sorted(cues)))
    in_the_file = sum(a.start <= b.start < a.end for a, b in pairwise(cues))
    return collisions - in_the_file >= max(len(returns), len(cues) / 10, 2)


def _of_live_stream(cues: Sequence[RawCue], captions: list[Caption], name: str) -> list[Caption]:
    """Time each piece by its header's clock, or else from the end of the piece before."""
    timed, offset, end = captions[:1], 0.0, cues[0].end
    for before, cue, caption in zip(cues, cues[1:], captions[1:], strict=False):
        if cue.piece != before.piece:
            step = cue.zero - before.zero
            start = round(cue.start + step, 3)
            goes_on = start > before.start or (start == before.start and cue.text == before.text)
            is_in_step = goes_on and (not step or start - before.end < LONGEST_GAP)
            offset = offset + step if is_in_step else end
        timed.append(shifted(caption, offset))
        end = max(end, timed[-1].end)
    if any(a.start != b.start for a, b in zip(timed, captions, strict=True)):
        warn(
            "joined_pieces",
            "it is {count} pieces joined end to end, each with its own clock. They were read in "
            "the file's order, and their times counted on.",
            source=name,
            count=len({cue.piece for cue in cues}),
        )
    # A caption that is on the screen as one piece ends is in the next piece too.
    edges = zip(pairwise(cues), pairwise(timed), strict=True)
    return timed[:1] + [
        b._replace(lines=())
        if x.piece != y.piece and a.lines == b.lines and b.start <= a.end
        else b
        for (x, y), (a, b) in edges
    ]
