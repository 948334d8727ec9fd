"""A transcript's times: those typed into its text, and those reckoned between them."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from subtopic.arrays import Ints
from subtopic.document import Cue, Turn
from subtopic.errors import warn
from subtopic.text.characters import CLOSERS, QUOTES, TERMINATORS, WIDE, lazy_pattern, utf8_size
from subtopic.text.speakers.labels import Label, seconds

HOUR = 3600
TIME_OF_DAY = 5 * HOUR  # a first time past this was read from a clock
EARLIEST_MEETING = 7 * 60  # "07:00", read as minutes and seconds
# Speech in bytes of UTF-8 a second, which is much the same in English and Chinese.
SLOWEST, USUAL, FASTEST = 6, 15, 80
FIRST_WIDE = 0x3000  # a character from here on takes about three letters' time
LONG_CUE = 10  # seconds
LONG_STRETCH, PIECE = 200, 60  # bytes: a stretch with no stop is divided into pieces

_SENTENCE_END = lazy_pattern(
    rf"[{TERMINATORS}][{CLOSERS}{QUOTES}]{{0,4}}+(?:\s++|(?:(?<=[{WIDE}])|(?=[{WIDE}]))(?=\w))"
)
_WORD_END = lazy_pattern(r"\s+|[，、；]")
_MERIDIEM = re.compile(r" ?([ap])m", re.IGNORECASE)


def cues_of(text: str, labels: Sequence[Label], end: Label | None, name: object) -> list[Cue]:
    """Return a cue for each timed label. One with no end of its own lasts until the next."""
    timed = [label for label in labels if label.times]
    in_hours = _is_hours_and_minutes(text, timed, name)
    starts = running([clock_seconds(label.times[0], in_hours) for label in timed])
    zero = starts[0] if in_hours or starts[0] > TIME_OF_DAY else 0
    last = (
        starts[-1]
        + utf8_size(" ".join(text[timed[-1].speech : end and end.start].split())) // USUAL
        + 1
    )
    if end and seconds(end.times[0]) > starts[-1]:
        last = seconds(end.times[0])
    cues = []
    if not labels[0].times:  # speech before the first time
        cues.append(Cue(labels[0].start, 0, starts[0] - zero))
    for label, start, until in zip(timed, starts, [*starts[1:], last], strict=True):
        if len(label.times) > 1:
            until = start + clock_seconds(label.times[1], in_hours)
            until -= clock_seconds(label.times[0], in_hours)
        cues.append(
            Cue(label.start, *(round(max(t - zero, 0), 3) for t in (start, max(start, until))))
        )
    return cues


def clock_seconds(time: str, in_hours: bool = False) -> float:
    """Read a typed time. `in_hours` reads one of two parts as H:MM, as "AM" or "PM" does."""
    digits, *meridiem = _MERIDIEM.split(time)
    value = seconds(digits) * (60 if (in_hours or meridiem) and digits.count(":") == 1 else 1)
    return value % (12 * HOUR) + 12 * HOUR * (meridiem[0] in "pP") if meridiem else value


def running(times: Sequence[float]) -> list[float]:
    """Count on past midnight, and past noon on a clock of twelve hours."""
    counted: list[float] = []
    for time in times:
        behind = counted[-1] - time if counted else 0
        counted.append(time + 12 * HOUR * max(round(behind / (12 * HOUR)), 0))
    return counted


def runs_forward(timed: Sequence[Label]) -> bool:
    """Whether the labels' times rise, but for a few: speakers who overlap step back."""
    for in_hours in (False, True):
        starts = running([clock_seconds(label.times[0], in_hours) for label in timed])
        steps = [after - before for before, after in pairwise(starts)]
        if sum(steps) > 0 and 10 * sum(not 0 <= s < 6 * HOUR for s in steps) <= len(starts):
            return True
    return False


def _is_hours_and_minutes(text: str, timed: Sequence[Label], name: object) -> bool:
    """Tell H:MM from M:SS by the first time, and by how fast people would have to speak."""
    times = [label.times[0] for label in timed]
    if _MERIDIEM.search(times[0]):
        return True
    if not all(re.fullmatch(r"([01]?\d|2[0-3]):\d\d", time) for time in times):
        return False
    first, last = seconds(times[0]), seconds(times[-1])
    if first < 60:
        return False
    spoken = sum(utf8_size(text[a.speech : b.start]) for a, b in pairwise(timed))
    if last <= first or spoken > FASTEST * (last - first):
        return True
    if first < EARLIEST_MEETING or spoken >= SLOWEST * (last - first):
        return False
    warn(
        "unclear_times",
        "its times, from {first} to {last}, may be hours and minutes or minutes and seconds. They "
        "were read as times of day. For minutes and seconds, write the first as 0:{first:0>5}.",
        source=name,
        first=times[0],
        last=times[-1],
    )
    return True


def divided(
    text: str, cues: Sequence[Cue], turns: Sequence[Turn], words: Sequence[tuple[int, float]] = ()
) -> list[Cue]:
    """Divide cues at their sentences, so that a cut inside a long one has a time of its own.

    `words` holds the offset and time of each word that the source times. Between known times,
    speech is taken to run at an even pace. A short cue with no timed words stays whole.
    """
    turn_starts, word_starts = [turn.start for turn in turns], [word[0] for word in words]
    pieces: list[Cue] = []
    said = _said_before(text, turns)
    for cue, (end, next_time, _) in pairwise([*cues, Cue(len(text), math.inf, math.inf)]):
        timed = words[bisect_right(word_starts, cue.start) : bisect_left(word_starts, end)]
        if not timed and cue.end_time - cue.start_time <= LONG_CUE:
            pieces.append(cue)
            continue
        within = turns[bisect_left(turn_starts, cue.start) : bisect_left(turn_starts, end)]
        opening = within[0].speech if within and within[0].start == cue.start else cue.start
        labels = [(opening, opening), *(turn[:2] for turn in within if turn.start > cue.start)]
        cuts: list[int] = []
        for (start, speech), (until, _) in pairwise([*labels, (end, end)]):
            cuts += [start] * (start > opening and speech < until)
            cuts += _breaks(text, speech, until)
        latest = max(min(cue.end_time, next_time), cue.start_time)
        known = np.array([(opening, cue.start_time), *timed, (max(end, opening), latest)])
        rising = np.maximum.accumulate(known[:, 1].clip(cue.start_time, latest))
        times = np.interp(said[cuts], said[known[:, 0].astype(int)], rising).round(3).tolist()
        spans = pairwise([cue.start_time, *times, cue.end_time])
        pieces += (Cue(at, *span) for at, span in zip([cue.start, *cuts], spans, strict=True))
    return pieces


def _said_before(text: str, turns: Sequence[Turn]) -> Ints:
    """Measure the speech before each offset. Spaces and labels take no time."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    sizes = (codes > ord(" ")).astype(np.uint8)
    sizes[codes > FIRST_WIDE] = 3
    for turn in turns:
        sizes[turn.start : turn.speech] = 0
    return np.append(0, sizes.cumsum(dtype=np.int64))


def _breaks(text: str, start: int, end: int) -> Iterator[int]:
    """Yield where sentences start between two offsets, and places within any that runs on."""
    ends = [match.end() for match in _SENTENCE_END.finditer(text, start, end)]
    for first, last in pairwise([start, *(at for at in ends if at < end), end]):
        if first > start:
            yield first
        if (size := utf8_size(text[first:last])) <= LONG_STRETCH:
            continue
        step = PIECE * (last - first) // size
        while (first := first + step) < last - step:
            gap = _WORD_END.search(text, first, first + step // 2)
            first = gap.end() if gap else first
            if text[first : first + 1].strip() and first < last:
                yield first
