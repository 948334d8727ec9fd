"""The times and raw text of each cue in SubRip, WebVTT and SBV, however loosely it was saved.

pysubs2 would lose WebVTT's speakers and word times, and take a cue with a mistyped time for speech.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from subtopic.errors import InputError
from subtopic.readers.source import line_place
from subtopic.text.speakers import seconds

_UNROUNDED = r"\d{1,3}\.\d{1,20}(?:e-\d\d)?"  # milliseconds, as in 04,560.0000000000009
_TIME = rf"\d{{1,4}}:\d\d?(?::\d\d?)?(?:,{_UNROUNDED}|[.,]\d{{1,20}}|(?<=:\d\d:\d\d):\d{{3}})?"
_EDGE = rf"{_TIME}|\d\d?\.\d{{3}}"  # some programs leave out the minutes while they are zero
_TIMES = re.compile(rf"({_EDGE})\s*[-–—]+\s?>\s*({_EDGE})(?:\s+[\w-]+:\S+)*")
_SBV_TIMES = re.compile(r"(\d{1,4}:\d\d:\d\d\.\d{1,3}),\s?(\d{1,4}:\d\d:\d\d\.\d{1,3})")
_MISTYPED = re.compile(
    r"\S{0,20}\d:\S{1,20}\s*-+>|\S{0,20}\s?-->\s*\d+:\d|\d+:\w+:[\w.]+,\w+:\w+:[\w.]+$"
)
_ASIDE = re.compile(r"NOTE(?:\s|$)|(?:STYLE|REGION)$")
_HEADER = re.compile(r"WEBVTT(?:\s|$)")
_LOCAL_TIME = re.compile(rf"X-TIMESTAMP-MAP=.*LOCAL:({_TIME})")
_STREAM_TIME = re.compile(r"X-TIMESTAMP-MAP=.*MPEGTS:(-?\d{1,15})")
_TICKS = 90_000  # in a second of an MPEG stream
_IDENTIFIER = re.compile(r"\d+|[\da-f-]{36}\S*")  # a number, or Teams' own


class RawCue(NamedTuple):
    start: float
    end: float
    text: str  # with its markup
    piece: int = 0  # in a live stream's pieces that were joined, each with a header
    zero: float = 0  # the stream's time at which that piece's own times start


def read_cues(text: str) -> tuple[list[RawCue], list[str]]:
    """Return the cues in the order of the file, and any lines of text before the first."""
    lines = [line.strip("\ufeff") for line in re.split(r"\r*\n|\r", text)]
    headers = [number for number in range(len(lines)) if _is_header(lines, number)]
    is_vtt = bool(headers)
    timings = list(_timings(lines))
    edges = [-1, *(number for number, _ in timings), len(lines)]
    bodies, is_numbered = [], False
    for above, below in pairwise(edges):
        body = _without_asides(lines, above + 1, below) if is_vtt else range(above + 1, below)
        kept = [number for number in body if lines[number].strip()]
        if kept and below < len(lines):
            is_first = above < 0
            if _names_next_cue(lines, kept, below, is_vtt, is_numbered or is_first):
                is_numbered |= is_first
                kept.pop()
        _check(lines, kept, has_times=above >= 0)
        bodies.append([lines[number] for number in kept])
    zeros = [0, *(_zero("\n".join(lines[number : number + 5])) for number in headers)]
    cues = []
    for (number, times), said in zip(timings, bodies[1:], strict=True):
        piece = bisect_left(headers, number)
        start, end = map(_seconds, times.groups())
        cues.append(RawCue(start, end, "\n".join(said), piece, zeros[piece]))
    return cues, bodies[0]


def _is_header(lines: Sequence[str], number: int) -> bool:
    """Joined pieces may lack the blank line above a header. Speech is right under its times."""
    line = lines[number].strip()
    if not _HEADER.match(line):
        return False
    above = lines[number - 1].strip() if number else ""
    return not above or (line == "WEBVTT" and not _TIMES.fullmatch(above))


def _zero(header: str) -> float:
    local, stream = _LOCAL_TIME.search(header), _STREAM_TIME.search(header)
    return int(stream[1]) / _TICKS - _seconds(local[1]) if local and stream else 0


def _timings(lines: Sequence[str]) -> Iterator[tuple[int, re.Match[str]]]:
    """Yield the lines of times. Speech can look like one, but is not set apart as they are."""
    last, has_speech = -1, True
    for number, line in enumerate(lines):
        if times := _TIMES.fullmatch(line := line.strip()) or _SBV_TIMES.fullmatch(line):
            is_exact = not times[1].replace(":", "").isdecimal()
            is_under_times = last == number - 1 and last >= 0
            if not is_under_times if is_exact else has_speech and _opens_block(lines, number):
                yield number, times
                last, has_speech = number, False
                continue
        has_speech |= bool(line)


def _opens_block(lines: Sequence[str], number: int) -> bool:
    """Is there a blank line above it, or above its cue's number?"""
    if number and _IDENTIFIER.fullmatch(lines[number - 1].strip()):
        number -= 1
    return number == 0 or not lines[number - 1].strip()


def _without_asides(lines: Sequence[str], first: int, end: int) -> Iterator[int]:
    """Yield the lines of WebVTT that are not in its header, a note, a style or a region."""
    is_aside = False
    for number in range(first, end):
        line = lines[number].strip()
        if not line:
            is_aside = False
        elif _is_header(lines, number):
            is_aside = True
        elif number == 0 or not lines[number - 1].strip():
            is_aside = bool(_ASIDE.match(line)) or line.startswith("X-TIMESTAMP-MAP=")
        if not is_aside:
            yield number


def _names_next_cue(
    lines: Sequence[str], body: list[int], times: int, is_vtt: bool, is_numbered: bool
) -> bool:
    """Is the body's last line the number or name of the cue whose `times` follow?"""
    last = body[-1]
    is_apart, is_attached = last == 0 or not lines[last - 1].strip(), last == times - 1
    if _IDENTIFIER.fullmatch(lines[last].strip()):
        return (is_apart and is_attached) or (is_numbered and (is_apart or is_attached))
    follows_speech = len(body) > 1 or is_numbered or not _follows_times(lines, last)
    return is_vtt and is_apart and is_attached and follows_speech


def _follows_times(lines: Sequence[str], number: int) -> bool:
    return number > 1 and bool(_TIMES.fullmatch(lines[number - 2].strip()))


def _check(lines: Sequence[str], body: list[int], *, has_times: bool) -> None:
    """Refuse mistyped times, whose cue would pass for the end of the one before."""
    for number in body[has_times:]:
        if _MISTYPED.match(lines[number].strip()) and _opens_block(lines, number):
            raise InputError(
                "bad_time",
                "cannot read a caption's times. Write them like 00:01:02.500 --> 00:01:05.000.",
                place=line_place(number + 1),
            )


def _seconds(time: str) -> float:
    if unrounded := re.fullmatch(rf"(.*),({_UNROUNDED})", time):
        return round(seconds(unrounded[1]) + float(unrounded[2]) / 1000, 3)
    return seconds(re.sub(r":(?=\d{3}$)", ".", time))
