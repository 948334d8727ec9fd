"""A recording's chapters: for YouTube, as WebVTT, as Podcasting 2.0 JSON, and for ffmpeg."""

import html
import json
import re
from collections.abc import Iterable
from itertools import accumulate, islice
from typing import NamedTuple

from subtopic.chapters.pacing import YOUTUBE_CHAPTERS, YOUTUBE_SECONDS
from subtopic.errors import InputError, UsageError, warn
from subtopic.results import Segmentation
from subtopic.writers.labels import clock, title
from subtopic.writers.safe import one_line

PODCAST_VERSION = "1.2.0"
SHORTEST = 1  # second; two segments can start in the same cue

# YouTube refuses angle brackets in a description, and takes a time in a title for a chapter.
_NOT_ON_YOUTUBE = re.compile(r"[<>]|(?<=\d):(?=\d)")
_FFMPEG_SPECIAL = re.compile(r"[=;#\\]")


class Chapter(NamedTuple):
    start: float
    end: float
    title: str


def chapters_of(result: Segmentation) -> list[Chapter]:
    """Return a chapter for each top-level segment. They cover the recording from zero."""
    segments = result.segments
    if not segments or segments[0].start_time is None:
        raise InputError(
            "untimed",
            "chapters need timed text, and this has none. Give subtitles, a transcription "
            "tool's JSON or a transcript with times, or choose another {--format}.",
            source=result.id,
        )
    times = [0, *(segment.start_time or 0 for segment in segments[1:])]
    times.append(max(segment.end_time or 0 for segment in segments))
    times = [round(at, 3) for at in accumulate(times, lambda a, b: max(a + SHORTEST, b))]
    return [
        Chapter(times[place], times[place + 1], title(segment, result.lang, place + 1))
        for place, segment in enumerate(segments)
    ]


def youtube(result: Segmentation) -> tuple[str, str]:
    """Return the recording's name, and `M:SS title` lines for its description."""
    chapters = chapters_of(result)
    rule = {"source": result.id, "fewest": YOUTUBE_CHAPTERS, "seconds": YOUTUBE_SECONDS}
    if chapters[-1].end < YOUTUBE_CHAPTERS * YOUTUBE_SECONDS:
        raise InputError(
            "short_recording",
            "YouTube needs {fewest} chapters of {seconds} seconds or more, and these {length} "
            "are too short for that. Choose another {--format}.",
            length=clock(chapters[-1].end),
            **rule,
        )
    short = sum(int(end) - int(start) < YOUTUBE_SECONDS for start, end, _ in chapters)
    if len(chapters) < YOUTUBE_CHAPTERS:
        template = "YouTube shows chapters only if there are {fewest} or more. Add a cut."
        warn("few_chapters", template, **rule)
    elif short:
        warn(
            "short_chapters",
            "YouTube shows chapters only if each lasts {seconds} seconds or more, and "
            "{count:chapter is|chapters are} shorter. Remove a cut, or ask for fewer.",
            count=short,
            **rule,
        )
    lines = (f"{clock(start)} {_NOT_ON_YOUTUBE.sub(' ', name)}\n" for start, _, name in chapters)
    return one_line(str(result.id)), "".join(lines)


def webvtt(result: Segmentation) -> str:
    """Return a track for `<track kind="chapters">`."""
    cues = (
        f"\n{number}\n{_stamp(start)} --> {_stamp(end)}\n{html.escape(name, quote=False)}\n"
        for number, (start, end, name) in enumerate(chapters_of(result), 1)
    )
    return "WEBVTT\n" + "".join(cues)


def podcast(result: Segmentation) -> str:
    """Return the JSON that a feed's `<podcast:chapters>` links to."""
    chapters = [
        {"startTime": start, "endTime": end, "title": name}
        for start, end, name in chapters_of(result)
    ]
    record = {"version": PODCAST_VERSION, "chapters": chapters}
    return json.dumps(record, ensure_ascii=False, indent=2) + "\n"


def ffmetadata(result: Segmentation) -> str:
    """Return a file from which ffmpeg puts chapters into audio or video."""
    lines = [";FFMETADATA1"]
    for start, end, name in chapters_of(result):
        # ffmpeg takes a backslash at the end of a line, even an escaped one, to continue it.
        escaped = _FFMPEG_SPECIAL.sub(r"\\\g<0>", name) + " " * name.endswith("\\")
        times = f"START={round(start * 1000)}", f"END={round(end * 1000)}"
        lines += ["[CHAPTER]", "TIMEBASE=1/1000", *times, f"title={escaped}"]
    return "\n".join(lines) + "\n"


def named_lists(pieces: Iterable[tuple[str, str]]) -> list[str]:
    """One list is ready to paste. Several each get their recording's name above them."""
    lists = list(pieces)
    return [lists[0][1]] if len(lists) == 1 else [f"{name}\n{lines}\n" for name, lines in lists]


def only_file(pieces: Iterable[str]) -> list[str]:
    files = list(islice(pieces, 2))
    if len(files) > 1:
        template = "this {--format} holds one recording's chapters. Give one at a time."
        raise UsageError("one_recording", template)
    return files


def _stamp(seconds: float) -> str:
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
