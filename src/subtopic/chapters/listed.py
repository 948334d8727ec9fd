"""A list of chapters that a person has edited: lines of `M:SS title`."""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from subtopic.arrays import Floats
from subtopic.errors import InputError, Message, warn
from subtopic.limits.durations import SLACK, Timeline
from subtopic.readers import read
from subtopic.search.tree import Node

_TIME = r"[\[(（【]?((?:\d{1,2}[:：])?\d{1,3}[:：][0-5]\d(?:[.,]\d{1,3})?)[\])）】]?"
_BULLET = r"(?:[-*•] *|\d{1,3}[.)、] +)?"
_DASH = r"(?:\s*[-–—|:：]\s+|\s*[–—|：]|\s+[-:]$)?"
_TIME_FIRST = re.compile(rf"{_BULLET}{_TIME}(?![\d:.]?\d)(?: ?[-–] ?{_TIME})?{_DASH}(.*)")
_TIME_LAST = re.compile(rf"{_BULLET}(.*?\S){_DASH}\s+{_TIME}")


class ListedChapter(NamedTuple):
    seconds: float
    title: str
    place: Message


def read_chapters(path: str | os.PathLike[str]) -> tuple[ListedChapter, ...]:
    text = "".join(document.text for document in read(path, input_format="text"))
    return parse_chapters(text, os.fspath(path))


def parse_chapters(text: str, source: str) -> tuple[ListedChapter, ...]:
    """Read the list, as `--format chapters` writes it or a video's description holds it."""
    chapters: list[ListedChapter] = []
    for number, line in enumerate(map(str.strip, text.lstrip("\ufeff").splitlines()), 1):
        place = Message("line", "line {line}", line=number)
        if match := _TIME_FIRST.fullmatch(line):
            chapters.append(ListedChapter(_seconds(match[1]), match[3].strip(), place))
        elif match := _TIME_LAST.fullmatch(line):
            chapters.append(ListedChapter(_seconds(match[2]), match[1], place))
        elif line and not chapters and not line[0].isdigit():
            template = "{text!r:.60} was passed over, since it has no time."
            warn("chapters_heading", template, source=source, place=place, text=line)
        elif line:
            template = "{text!r:.60} has no time. Start each line with one, as in 1:05 Title."
            raise InputError("chapter_untimed", template, source=source, place=place, text=line)
        if len(chapters) > 1 and chapters[-1].seconds <= chapters[-2].seconds:
            template = "its time is not after that of the line before. Correct it, or move it."
            raise InputError("chapter_order", template, source=source, place=place)
    if not chapters:
        template = "it lists no chapters. Write one a line, as in 1:05 Title."
        raise InputError("no_chapters_listed", template, source=source)
    return tuple(chapters)


def place_chapters(
    chapters: Sequence[ListedChapter], timeline: Timeline, probabilities: Floats | None
) -> list[Node]:
    """Open each chapter at the unit that starts nearest to its time.

    A list holds whole seconds, and several units can start in one: the likeliest is then taken.
    """
    seconds, end = timeline.opens[:-1] + SLACK, timeline.opens[-1]
    likelihood = np.append(
        1, np.zeros(len(seconds) - 1) if probabilities is None else probabilities
    )
    titles: dict[int, str] = {}
    free = 0  # the first unit that opens no chapter yet
    for time, title, place in chapters:
        if time >= end or free == len(seconds):
            raise InputError(
                "chapter_too_late",
                "the chapter on {line} of the list starts after the last sentence. "
                "Correct its time, or check that the list is this recording's.",
                line=place,
            )
        starts = seconds[free:] if time % 1 else seconds[free:].astype(int)
        nearest = np.lexsort((-likelihood[free:], np.abs(starts - time)))[0]
        titles[free + int(nearest)] = title
        free += int(nearest) + 1
    titles = {0: ""} | titles
    ends = [*titles, len(seconds)][1:]
    return [Node(at, end, titles[at] or None) for at, end in zip(titles, ends, strict=True)]


def _seconds(time: str) -> float:
    parts = re.split("[:：]", time.replace(",", "."))
    return sum(float(part) * 60.0**power for power, part in enumerate(reversed(parts)))
