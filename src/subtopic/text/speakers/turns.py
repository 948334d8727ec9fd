"""Whether a text's labels make it a transcript, and if so its turns and their times.

Labels are left out of what is read as speech, so they count only on clear evidence.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import mode

from subtopic.document import Document, Layout, Part, Span, Turn
from subtopic.text.characters import CLOSERS, QUOTES, TERMINATORS, lazy_pattern
from subtopic.text.speakers.labels import (
    BOLD,
    NO_COLON,
    PLAIN,
    Label,
    closing_line,
    inline_times,
    named_labels,
    opening_times,
    time_after,
)
from subtopic.text.speakers.names import is_field, is_generic, is_name, is_screen_name
from subtopic.text.speakers.times import clock_seconds, cues_of, divided, runs_forward

FEWEST_LABELS = 3
MANY_RETURNS = 6  # of a speaker after another
MANY_TIMES = 10
DENSE = 0.8  # the share of lines with a label, where a program such as Zoom wrote them
PARAGRAPHS_PER_LABEL = 4  # at most, on average
SHORTEST_SPEECH = 30  # bytes, where a line has no stop
LONG_SPEECH = 200  # characters
LONGEST_PREAMBLE = 0.4  # of the text
LONGEST_HEADER = 1000  # characters
FIRST_TIME_WITHIN = 4000  # characters, where no speaker is named

_A_TIME = lazy_pattern(r":\d\d")
_STOP = rf"[{TERMINATORS}][{CLOSERS}{QUOTES} ]{{0,4}}"
_PARAGRAPH_END = lazy_pattern(rf"{_STOP}(?:[\r\n]|\Z)")
_FINISHED = lazy_pattern(rf"(?:{_STOP}|[,，—] *)\Z")
_LINE = lazy_pattern(r"[^\r\n]{0,200}")
_SOUNDS = lazy_pattern(r"(?:[\[(（【♪][^\n]*[\])）】♪]\n)*")


def with_turns(document: Document) -> Document:
    """Return the document with the turns, and any times, that labels in its text give."""
    text, layout = document.text, document.layout
    if layout.turns or layout.cues or not _may_have_labels(text):
        return document
    headings = [heading[:2] for heading in layout.headings]
    solid = sorted([*layout.blocks, *headings])
    possible = [label for label in named_labels(text) if not _is_within(solid, label.start)]
    possible = _of_one_program(text, possible)
    named = _of_speakers(text, possible)
    sections = [span for span in headings if not _A_TIME.search(text, *span)]
    if not _is_conversation(text, named, len(possible), sections):
        named = []
    labels = _with_bare_times(text, layout, named)
    if any(not label.name for label in labels) and not _are_clear_in_speech(text, labels):
        labels = _with_bare_times(text, layout, [])
    if not labels:
        return document
    if (end := closing_line(text)) and end.start < labels[-1].speech:
        end = None
    turns = list(_turns([*labels, end] if end else labels))
    timed = [label for label in labels if label.times]
    layout = replace(_without_labels(layout, turns), turns=turns)
    if len(timed) > 1 and runs_forward(timed):
        cues = cues_of(text, labels, end, document.id)
        spoken = text[: end.start] if end else text
        layout = replace(_with_header(layout), cues=divided(spoken, cues, turns))
    return replace(document, layout=layout)


def speaker_labels(text: str, cues: int) -> list[Label]:
    """Return the speakers' labels in the text of so many captions, which is known to be speech."""
    labels = _of_speakers(text, [label for label in named_labels(text) if not label.times], cues)
    sounds = _SOUNDS.match(text)
    opens = bool(labels and sounds and labels[0].start <= sounds.end())
    if _take_turns(text, labels, cues, opens):
        return _with_speech(text, labels)
    return [label for label in labels if is_generic(label.name)]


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


# Names


def _of_one_program(text: str, labels: list[Label]) -> list[Label]:
    """A program writes all its labels alike, so what is written otherwise was said.

    Under "Ann 0:05", "DNA:" is Ann's first word. In "Bo: 10:30" the time is Bo's answer, unless
    nearly every label has one. A lone "Platform Two 10:30" is no label.
    """
    no_colon = [label for label in labels if label.form == NO_COLON and label.times]
    if len(no_colon) > 1 and 3 * len(no_colon) >= len(labels) and runs_forward(no_colon):
        return no_colon
    after = [time_after(text, label) for label in labels]
    found = [time for time in after if time]
    if len(found) >= DENSE * len(labels) and runs_forward(found):
        return [
            label._replace(speech=time.speech, times=time.times) if time else label
            for label, time in zip(labels, after, strict=True)
        ]
    counts = Counter(label.name for label in labels)
    is_timed = 2 * sum(bool(label.times) for label in labels) >= len(labels)
    return [label for label in labels if is_timed or not label.times or counts[label.name] > 1]


def _of_speakers(text: str, possible: list[Label], lines: int | None = None) -> list[Label]:
    """Keep the labels that name people. A name that comes once needs more to show for it."""
    if len(possible) < 2:
        return [label for label in possible if is_generic(label.name)]
    lines = lines or sum(bool(line.strip()) for line in text.splitlines())
    counts = Counter(label.name for label in possible)
    is_dense = len(possible) >= DENSE * lines
    regulars = {
        name
        for name, count in counts.items()
        if is_generic(name)
        or (count > 1 and not is_field(name) and is_name(name, longest=10))
        or (count >= FEWEST_LABELS and is_dense and not is_field(name))
    }
    usual = [label for label in possible if label.name in regulars]
    is_timed = 2 * sum(bool(label.times) for label in usual or possible) > len(usual or possible)
    is_bold = 2 * sum(label.form == BOLD for label in usual) > len(usual)
    has_capitals = any(label.name.isupper() and not is_generic(label.name) for label in usual)
    has_majority = 2 * len(usual) > len(possible)
    # Where a name is written only at a change of speaker, whoever is between two of Ann's spoke.
    names = [label.name for label in possible]
    between = {b for a, b, c in zip(names, names[1:], names[2:], strict=False) if a == c}
    between = set() if any(a == b for a, b in pairwise(names)) else between

    def is_guest(label: Label) -> bool:
        name = label.name
        is_marked = bool(label.times) if is_timed else label.form == BOLD if is_bold else is_dense
        if is_field(name):
            return False
        if has_majority and is_screen_name(name):
            return is_marked or counts[name] > 1
        if is_marked and (is_timed or is_bold):
            return is_name(name, longest=10)
        if text[label.speech : label.speech + 1].islower() or (name.isupper() and not has_capitals):
            return False
        is_like_a_name = " " in name or name.isupper() or name in between or name == names[0]
        return is_name(name, longest=10 if is_dense else 4) and (is_marked or is_like_a_name)

    return [label for label in possible if label.name in regulars or is_guest(label)]


def _is_conversation(text: str, labels: list[Label], possible: int, headings: list[Span]) -> bool:
    if len(labels) < 2 or _starts_late(text, labels):
        return False
    if all(is_generic(label.name) for label in labels):
        return True
    if 3 * (len(labels) + 2) < 2 * possible:  # a form has more fields than look like names
        return False
    if _are_values(text, labels) and not all(label.form == NO_COLON for label in labels):
        return False
    timed = [label for label in labels if label.times]
    if len(timed) >= DENSE * len(labels):
        return _recur(labels) or _are_few_long_turns(text, timed)
    paragraphs = len(_PARAGRAPH_END.findall(text))
    if len({label.name for label in labels}) == 1:
        return len(labels) >= max(paragraphs, FEWEST_LABELS, 2 * len(headings))
    # A report's fields also recur, but once under each heading.
    sections = groupby(labels, key=lambda label: bisect_right(headings, (label.start,)))
    returns = sum(_returns([label.name for label in section]) for _, section in sections)
    takes_turns = 5 * returns >= sum(a.name != b.name for a, b in pairwise(labels)) > 0
    return takes_turns and _recur(labels) and len(labels) * PARAGRAPHS_PER_LABEL >= paragraphs


def _are_clear_in_speech(text: str, labels: list[Label]) -> bool:
    """Where times also stand alone, they show that this is speech, but not who speaks."""
    named = [label for label in labels if label.name]
    if all(label.form != PLAIN or is_generic(label.name) for label in named):
        return True
    lines = sum(bool(line.strip()) for line in text[labels[0].speech :].splitlines())
    return _take_turns(text, named, min(lines, len(labels)), opens=bool(labels[0].name))


def _take_turns(text: str, labels: list[Label], lines: int, opens: bool) -> bool:
    """A program names the speakers from the first word. A lecture's "TCP:" does not."""
    names = [label.name for label in labels]
    is_dense = len(labels) >= DENSE * lines
    in_lower_case = sum(text[label.speech : label.speech + 1].islower() for label in labels)
    if 2 * in_lower_case > len(labels) and not is_dense and _PARAGRAPH_END.search(text):
        return False
    if opens:
        return _returns(names) > 0 or (_recur(labels) and (is_dense or len(set(names)) > 1))
    is_throughout = is_dense and len(labels) >= MANY_RETURNS and _recur(labels)
    return is_throughout or _returns(names) >= MANY_RETURNS


def _with_speech(text: str, labels: list[Label]) -> list[Label]:
    """A name that comes once and says nothing would vanish, so it stays a word of the text."""
    counts = Counter(label.name for label in labels)
    ends = [*(label.start for label in labels[1:]), len(text)]
    return [
        label
        for label, end in zip(labels, ends, strict=False)
        if label.speech < end or counts[label.name] > 1 or label.form != PLAIN
    ]


def _recur(labels: list[Label]) -> bool:
    """Speakers come back, as the terms of a glossary do not."""
    counts = Counter(label.name for label in labels)
    again = sum(count for name, count in counts.items() if count > 1 or is_generic(name))
    return len(labels) >= FEWEST_LABELS and 2 * again >= len(labels)


def _returns(names: list[str]) -> int:
    """Count the times that someone speaks again after someone else."""
    turns = [name for name, _ in groupby(names)]
    return len(turns) - len(set(turns))


def _are_few_long_turns(text: str, timed: list[Label]) -> bool:
    """A lecture and its introduction may have no speaker who comes back."""
    is_long = len(text) - timed[0].start > LONG_SPEECH * len(timed)
    starts_at_once = clock_seconds(timed[0].times[0]) < 60
    return len(timed) <= FEWEST_LABELS and is_long and starts_at_once and runs_forward(timed)


def _are_values(text: str, labels: list[Label]) -> bool:
    """A form's values are short and have no stop. So are captions, but a speaker has several."""
    ends = [*(label.start for label in labels[1:]), len(text)]
    found = (_LINE.match(text, label.speech, end) for label, end in zip(labels, ends, strict=True))
    lines = [line[0] for line in found if line]
    if 5 * lines.count("") > len(labels):  # left blank
        return True
    spoken = sum(
        len(line.encode(errors="replace")) >= SHORTEST_SPEECH or bool(_FINISHED.search(line))
        for line in lines
    )
    changes = sum(a.name != b.name for a, b in pairwise(labels))
    is_all_labelled = sum(text.count("\n", a.speech, b.start) <= 2 for a, b in pairwise(labels))
    are_captions = 1 < changes < len(labels) / 2 and is_all_labelled >= DENSE * len(labels)
    return 5 * spoken < 2 * len(labels) and not are_captions


def _starts_late(text: str, labels: list[Label]) -> bool:
    return labels[0].start > max(LONGEST_PREAMBLE * len(text), 300)


# Times with no name


def _with_bare_times(text: str, layout: Layout, named: list[Label]) -> list[Label]:
    named = _with_speech(text, named)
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
    is_enough = len(bare) >= (2 if named else FEWEST_LABELS)
    if not (is_enough and runs_forward(bare)) or _starts_late(text, bare):
        return []
    first = bare[0]
    # Where each time has a line of its own, the speech may start a few minutes in.
    latest = 4 if first.form.endswith("\n") and len(bare) >= MANY_TIMES else 0
    counts_from_zero = int(first.times[0].partition(":")[0]) <= latest
    is_throughout = bare[-1].start > len(text) / (3 if named else 2)
    paragraphs = 0 if named or inline else len(_PARAGRAPH_END.findall(text))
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


def _without_labels(layout: Layout, turns: list[Turn]) -> Layout:
    """Google Meet sets its times as headings, but they head nothing."""
    labels = [turn[:2] for turn in turns]
    return replace(
        layout,
        headings=[each for each in layout.headings if not _is_within(labels, each.start)],
        anchors=[each for each in layout.anchors if not _is_within(labels, each.start)],
    )


def _with_header(layout: Layout) -> Layout:
    """Mark the date, title and keywords above the first turn, which were not said."""
    end = layout.turns[0].start
    above = [part for part in layout.parts if part.start < end]
    start = max((part.end for part in above), default=0)
    if not 0 < end - start <= LONGEST_HEADER:
        return layout
    header = Part(start, end, "front_matter")
    return replace(layout, parts=[*above, header, *layout.parts[len(above) :]])


def _is_within(spans: Sequence[Span], offset: int) -> bool:
    passed = bisect_right(spans, offset, key=lambda span: span[0])
    return passed > 0 and offset < spans[passed - 1][1]
