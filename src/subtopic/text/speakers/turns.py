"""A typed transcript's turns, times and header, from the labels in its text."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import mode

from subtopic.document import Cue, Document, Heading, Layout, Part, Span, Turn
from subtopic.text.characters import lazy_pattern
from subtopic.text.speakers.conversation import (
    FEWEST_LABELS,
    PARAGRAPH_END,
    PARAGRAPHS_PER_LABEL,
    are_clear_in_speech,
    starts_late,
    typed_speakers,
)
from subtopic.text.speakers.labels import (
    Label,
    closing_line,
    inline_times,
    named_labels,
    opening_times,
    without_time,
)
from subtopic.text.speakers.times import clock_seconds, cues_of, divided, runs_forward

MANY_TIMES = 10
LONGEST_HEADER = 1000  # characters
FIRST_TIME_WITHIN = 4000  # characters, where no speaker is named

_A_TIME = lazy_pattern(r":\d\d")


def with_turns(document: Document) -> Document:
    """Return the document with the turns, and any times, that labels in its text give."""
    text, layout = document.text, document.layout
    if layout.turns or layout.cues or not _may_have_labels(text):
        return document
    headings = [heading[:2] for heading in layout.headings]
    solid = sorted([*layout.blocks, *headings])
    possible = [label for label in named_labels(text) if not _is_within(solid, label.start)]
    if not (possible or _A_TIME.search(text, 0, FIRST_TIME_WITHIN)):
        return document
    sections = [span for span in headings if not _A_TIME.search(text, *span)]
    named = typed_speakers(text, possible, sections)
    labels = _with_bare_times(text, layout, named)
    if any(not label.name for label in labels) and not are_clear_in_speech(text, labels):
        labels = _with_bare_times(text, layout, [])
    return replace(document, layout=_laid_out(document, labels)) if labels else document


def speaker_changes(turns: Sequence[Turn]) -> list[Turn]:
    """Return the turns that are not by the speaker of the turn before. "" is anybody."""
    later = (
        b for a, b in pairwise(turns) if a.speaker != b.speaker or not (b.speaker or b.goes_on)
    )
    return [*turns[:1], *later]


def _may_have_labels(text: str) -> bool:
    """Most prose stops here, at next to no cost."""
    has_several = text.find(":") < text.rfind(":") or "：" in text or text.startswith("(speaker")
    return has_several and ("\n" in text or "\r" in text or "[00:0" in text)


# Times with no name


def _with_bare_times(text: str, layout: Layout, named: list[Label]) -> list[Label]:
    return list(_joined(sorted(named + _bare_times(text, layout, named))))


def _bare_times(text: str, layout: Layout, named: list[Label]) -> list[Label]:
    """Return the times that mark the progress of the speech, and not a timetable's or a verse's."""
    if not _A_TIME.search(text, 0, len(text) if named else FIRST_TIME_WITHIN):
        return []
    taken = sorted([*layout.blocks, *(label[:2] for label in named)])
    headings = [heading[:2] for heading in layout.headings]
    opening = [
        label
        for label in opening_times(text)
        if not _is_within(taken, label.start)
        and (label.form.endswith("\n") or not _is_within(headings, label.start))
    ]
    # A line of speech can also open with a time, but not in the form that the others have.
    usual = mode(label.form for label in opening) if opening else ""
    opening = [label for label in opening if label.form == usual]
    taken = sorted([*taken, *(label[:2] for label in opening)])
    inline = [
        label
        for label in inline_times(text)
        if not (_is_within(taken, label.start) or _is_within(headings, label.start))
    ]
    bare = _in_sequence(sorted([*opening, *inline, *(label for label in named if label.times)]))
    if named and (
        end := closing_line(text)
    ):  # Google Meet, which may give a time every five minutes
        return [label for label in bare if not label.name and label.start < end.start]
    is_enough = len(bare) >= (2 if named else FEWEST_LABELS)
    if not (is_enough and runs_forward(bare)) or (not named and starts_late(text, bare)):
        return []
    first = bare[0]
    # Where each time has a line of its own, the speech may start a few minutes in.
    latest = 4 if first.form.endswith("\n") and len(bare) >= MANY_TIMES else 0
    counts_from_zero = int(first.times[0].partition(":")[0]) <= latest
    is_throughout = bare[-1].start > len(text) / (3 if named else 2)
    paragraphs = 0 if named or inline else len(PARAGRAPH_END.findall(text))
    is_frequent = len(bare) * PARAGRAPHS_PER_LABEL >= paragraphs
    is_clear = (counts_from_zero or first.name) and is_throughout and is_frequent
    return [label for label in bare if not label.name] if is_clear else []


def _in_sequence(timed: list[Label]) -> list[Label]:
    """Drop a time that was said: it comes right after another, or is out of their order."""
    kept = timed[:1]
    for label in timed[1:]:
        is_answer = kept[-1].speech >= label.start and label.times[0].count(":") == 1
        kept += [label] * bool(label.name or label.form.startswith("[") or not is_answer)
    timed = kept
    times = [clock_seconds(label.times[0]) for label in timed]
    around = zip(timed, [0, *times], times, [*times[1:], float("inf")], strict=False)
    return [
        label
        for label, before, time, after in around
        if label.name or before <= time <= after or before > after or label.form.startswith("[")
    ]


# The layout


def _joined(labels: list[Label]) -> Iterator[Label]:
    """Make one label of a time and a name that have no words between them."""
    waiting = None
    for label in labels:
        if waiting and waiting.speech >= label.start and not (waiting.name and label.name):
            times = label.times or waiting.times
            named = waiting if waiting.name else label
            waiting = Label(waiting.start, label.speech, named.name, times, named.form)
            continue
        if waiting:
            yield waiting
        waiting = label
    if waiting:
        yield waiting


def _turns(labels: list[Label]) -> Iterator[Turn]:
    speaker = ""
    for label in labels:
        speaker = label.name or speaker
        yield Turn(label.start, label.speech, speaker, goes_on=not label.name)


def _laid_out(document: Document, labels: list[Label]) -> Layout:
    text, layout = document.text, document.layout
    if (end := closing_line(text)) and end.start < labels[-1].speech:
        end = None
    line = max(text.rfind(mark, 0, labels[0].start) for mark in "\r\n") + 1
    if text[line : labels[0].start].strip():  # the speech began before the first time
        labels = [Label(line, line, ""), *labels]
    turns = list(_turns([*labels, end] if end else labels))
    spans = [turn[:2] for turn in turns]
    # Google Meet sets its times as headings, but they head nothing.
    headings = [each for each in layout.headings if not _is_within(spans, each.start)]
    anchors = [each for each in layout.anchors if not _is_within(spans, each.start)]
    layout = replace(layout, turns=turns, headings=headings, anchors=anchors)
    timed = [label for label in labels if label.times]
    if not (timed and runs_forward([*timed, end] if end else timed)):
        return layout
    cues = cues_of(text, labels, end, document.id)
    cues = sorted([*cues, *_cues_of_headings(text, headings, cues)])
    return replace(
        layout,
        cues=divided(text[: end.start] if end else text, cues, turns),
        headings=[each._replace(title=without_time(each.title)) for each in headings],
        parts=_with_header(layout),
    )


def _cues_of_headings(text: str, headings: list[Heading], cues: list[Cue]) -> Iterator[Cue]:
    """A heading has the time of the speech under it, not of the speech above."""
    times = {cue.start: cue.start_time for cue in cues}
    for heading in reversed(headings):
        below = text[heading.end : heading.end + 100]
        start = heading.end + len(below) - len(below.lstrip())
        if start in times and heading.start > cues[0].start:
            times[heading.start] = times[start]
            yield Cue(heading.start, times[start], times[start])


def _with_header(layout: Layout) -> Sequence[Part]:
    """Mark the date, title and keywords above the first turn, which were not said."""
    end = layout.turns[0].start
    headings = [heading.start for heading in layout.headings]
    if headings and headings[0] < end < headings[-1]:  # the last of those above heads a chapter
        end = headings[bisect_right(headings, end) - 1]
    above = [part for part in layout.parts[:1] if part.role == "front_matter"]
    start = above[0].end if above else 0
    if not 0 < end - start <= LONGEST_HEADER:
        return layout.parts
    return [*above, Part(start, end, "front_matter"), *layout.parts[len(above) :]]


def _is_within(spans: Sequence[Span], offset: int) -> bool:
    passed = bisect_right(spans, offset, key=lambda span: span[0])
    return passed > 0 and offset < spans[passed - 1][1]
