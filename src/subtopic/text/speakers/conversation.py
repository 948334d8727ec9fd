"""Which labels name speakers. They are left out of the speech, so they need clear evidence."""

from bisect import bisect_right
from collections import Counter
from itertools import groupby, pairwise

from subtopic.document import Span
from subtopic.text.characters import CLOSERS, QUOTES, TERMINATORS, lazy_pattern, utf8_size
from subtopic.text.speakers.labels import (
    BOLD,
    NO_COLON,
    PLAIN,
    Label,
    named_labels,
    time_after,
)
from subtopic.text.speakers.names import is_field, is_generic, is_name, is_screen_name
from subtopic.text.speakers.times import clock_seconds, runs_forward

FEWEST_LABELS = 3
MANY_RETURNS = 6  # of a speaker after another
DENSE = 0.8  # the share of lines with a label, where a program such as Zoom wrote them
PARAGRAPHS_PER_LABEL = 4  # at most, on average
SHORTEST_SPEECH = 30  # bytes, where a line has no stop
LONG_SPEECH = 200  # characters
LONGEST_PREAMBLE = 0.4  # of the text

_STOP = rf"[{TERMINATORS}][{CLOSERS}{QUOTES} ]{{0,4}}"
PARAGRAPH_END = lazy_pattern(rf"{_STOP}(?:[\r\n]|\Z)")
_FINISHED = lazy_pattern(rf"(?:{_STOP}|[,，—] *)\Z")
_LINE = lazy_pattern(r"[^\r\n]{0,200}")
_PERSONAL = lazy_pattern(r"[?？我你您]|\b(?:I|[Ww]e|[Yy]ou)\b")
_NEW_LINE = lazy_pattern(
    rf"(?:{_STOP}[\r\n]|\n\r?\n|\r\r)[\W\d]{{0,20}}[^\W\d]"
)  # not a wrapped one
_SOUNDS = lazy_pattern(r"(?:[\[(（【♪][^\n]*[\])）】♪]\n)*")


def typed_speakers(text: str, possible: list[Label], headings: list[Span]) -> list[Label]:
    """Return the speakers' labels in a document, or none unless it is a conversation."""
    possible = _of_one_program(text, possible)
    named = _of_speakers(text, possible)
    is_clear = _is_conversation(text, named, len(possible), headings)
    return _with_speech(text, named) if is_clear else []


def speaker_labels(text: str, cues: int) -> list[Label]:
    """Return the speakers' labels in the text of so many captions, which is known to be speech."""
    labels = _of_speakers(text, [label for label in named_labels(text) if not label.times], cues)
    sounds = _SOUNDS.match(text)
    opens = bool(labels and sounds and labels[0].start <= sounds.end())
    if _take_turns(text, labels, cues, opens):
        return _with_speech(text, labels)
    return [label for label in labels if is_generic(label.name)]


def _of_one_program(text: str, labels: list[Label]) -> list[Label]:
    """A program writes all its labels alike, so what is written otherwise was said.

    Under "Ann 0:05", "DNA:" is Ann's first word. In "Bo: 10:30" the time is Bo's answer, unless
    nearly every label has one. A lone "Platform Two 10:30" is no label.
    """
    counts = Counter(label.name for label in labels)
    no_colon = [label for label in labels if label.form == NO_COLON and label.times]
    if len(no_colon) > 2:
        labels = _without_stray_times(labels, no_colon, counts)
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
    is_timed = 2 * sum(bool(label.times) for label in labels) >= len(labels)
    return [label for label in labels if is_timed or not label.times or counts[label.name] > 1]


def _without_stray_times(
    labels: list[Label], timed: list[Label], counts: Counter[str]
) -> list[Label]:
    """Drop a header's "2 April 14:24", or a spoken "Friday 10:30", which only end like a label."""
    times = [clock_seconds(label.times[0]) for label in timed]
    speech = {label.speech for label in timed}
    strays = {
        label
        for label, time, after in zip(timed, times, [*times[1:], times[-1]], strict=True)
        if counts[label.name] == 1 and (time > after or label.start in speech)
    }
    return [label for label in labels if label not in strays]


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
        if is_timed or is_bold:
            return is_marked and is_name(name, longest=10)
        if text[label.speech : label.speech + 1].islower() or (name.isupper() and not has_capitals):
            return False
        is_like_a_name = " " in name or name.isupper() or name in between or name == names[0]
        return is_name(name, longest=10 if is_dense else 4) and (is_marked or is_like_a_name)

    return [label for label in possible if label.name in regulars or is_guest(label)]


def _is_conversation(text: str, labels: list[Label], possible: int, headings: list[Span]) -> bool:
    if len(labels) < 2 or starts_late(text, labels):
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
    paragraphs = len(PARAGRAPH_END.findall(text))
    if len({label.name for label in labels}) == 1:
        return len(labels) >= max(paragraphs, FEWEST_LABELS, 2 * len(headings))
    # A report's fields also recur, but once under each heading, or between its paragraphs.
    edges = [start for start, _ in headings]
    if 10 * sum(bool(_PERSONAL.search(line)) for line in _first_lines(text, labels)) < len(labels):
        edges = [b.start for a, b in pairwise(labels) if _NEW_LINE.search(text, a.speech, b.start)]
    sections = groupby(labels, key=lambda label: bisect_right(edges, label.start))
    returns = sum(_returns([label.name for label in section]) for _, section in sections)
    takes_turns = 5 * returns >= sum(a.name != b.name for a, b in pairwise(labels)) > 0
    return takes_turns and _recur(labels) and len(labels) * PARAGRAPHS_PER_LABEL >= paragraphs


def are_clear_in_speech(text: str, labels: list[Label]) -> bool:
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
    if 2 * in_lower_case > len(labels) and not is_dense and PARAGRAPH_END.search(text):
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
    lines = _first_lines(text, labels)
    if 5 * lines.count("") > len(labels):  # left blank
        return True
    spoken = sum(
        utf8_size(line) >= SHORTEST_SPEECH or bool(_FINISHED.search(line)) for line in lines
    )
    changes = sum(a.name != b.name for a, b in pairwise(labels))
    is_all_labelled = sum(text.count("\n", a.speech, b.start) <= 2 for a, b in pairwise(labels))
    are_captions = 1 < changes < len(labels) / 2 and is_all_labelled >= DENSE * len(labels)
    return 5 * spoken < 2 * len(labels) and not are_captions


def _first_lines(text: str, labels: list[Label]) -> list[str]:
    ends = [*(label.start for label in labels[1:]), len(text)]
    found = (_LINE.match(text, label.speech, end) for label, end in zip(labels, ends, strict=True))
    return [line[0] for line in found if line]


def starts_late(text: str, labels: list[Label]) -> bool:
    return labels[0].start > max(LONGEST_PREAMBLE * len(text), 300)
