"""The shapes of a transcript's labels: a speaker's name, a time, or both."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from subtopic.text.characters import lazy_pattern

_TIME = r"\d{1,3}:(?:\d\d?:\d\d?|\d\d)(?:[.,]\d{1,7})?(?:[ ]?[AP]M\b|[ ]?[ap]m\b)?"
_TIMES = rf"{_TIME} (?: [ ]? (?:-+>|[-–]) [ ]? {_TIME} )?"
_LINK = r"\( [^\s()]{0,300} [/#] [^\s()]{0,300} \)"
# "[1:05]", "(1:05)", and as Markdown has them: "\[1:05\]", "[(1:05)](address)", "([1:05](address))"
_BRACKETED = rf"(?:\\?[\[(（【]){{1,2}} {_TIMES} (?:\\?[\])）】]){{1,2}}+ (?: {_LINK} \)? )?+"
_STAMP = rf"(?: {_BRACKETED} | {_TIMES} )"
_NAME = r"""[^\W_] [^\r\n:：。，；！？“”"*\[\]【】]{0,59}?"""
_GAP = r"[^\S\r\n]{0,8}+"
_BOLD = r"(?:\*\*)?"
_COLON = r"(?: ： | : (?=[\s*]|[^\0-\x7f]) )"
_LABEL = lazy_pattern(
    rf"""(?<![^\r\n]) {_GAP} (?P<label>
        # Older Teams, Word, Fathom and HappyScribe: the time, the name, then a line of speech.
          (?: {_TIME} [ ] --> [ ] {_TIME} \s{{1,4}} | {_TIME} [ ] (?:-[ ])? | {_BRACKETED} [ ]-[ ] )
          (?P<below>{_NAME}) {_GAP} (?= [\r\n]{{1,4}}+ {_GAP} (?!{_TIME}[ ]) \S )
        # whisper.cpp
        | (?: {_STAMP} {_GAP} )? \( (?P<numbered> speaker [ ] \d+ ) \)
        # "0:12 **Ann** words", "Ann (0:12) words"
        | {_STAMP} {_GAP} \*\* (?P<bold>{_NAME}) \*\* (?=\s)
        | {_BOLD} (?P<beside>{_NAME}) {_BOLD} {_GAP} {_BRACKETED} {_BOLD} (?=[ ]+[^\s:：])
        # "Ann: ", "[0:12] Ann: ", "**Ann** (0:12): ", "安："
        | (?: (?:>>|-) [ ] )? {_BOLD} (?: {_STAMP} {_BOLD} {_GAP} (?:-[ ])? )?+
          {_BOLD} [\[【]? (?P<before>{_NAME}) [\]】]? {_BOLD} (?: {_GAP} (?<!\d) {_STAMP} )? [ ]?
          {_BOLD} {_COLON} {_BOLD}
        # Teams, Otter and Feishu: a line with the name and the time.
        | {_BOLD} \[? (?P<above>{_NAME}) \]? {_BOLD} (?=[\s(（]) {_GAP} (?:[-–|][ ])?
          {_BOLD} {_STAMP} {_BOLD} {_GAP} (?=[\r\n])
    )""",
    re.VERBOSE,
)
# A time that opens a line or a heading, or follows a name's colon.
_OPENING_TIME = rf"""(?P<label> (?:\#{{1,6}}[ ])? {_BOLD} {_STAMP} {_BOLD}
    (?: [ ][-–] | : | [ ]\{{\#[^{{}}\r\n]{{1,40}}\}} )? )
    (?: (?P<alone> {_GAP} [\r\n] ) | \s | (?<=[\]】])(?=\w) ) \s*"""
_AFTER_NAME = lazy_pattern(_OPENING_TIME, re.VERBOSE)
_ON_A_LINE = lazy_pattern(rf"(?<![^\r\n]) {_GAP} {_OPENING_TIME}", re.VERBOSE)
_IN_A_LINE = lazy_pattern(r"\\?\[\d\d:\d\d:\d\d(?:\.\d{1,3})?\\?\](?![(:])\s*")  # Descript
_CLOSING = lazy_pattern(  # Google Meet
    rf"""(?<![^\r\n]) [\#* ]{{0,8}} (?:Transcription|Meeting) [ ]ended[ ]after[ ] ({_TIME})
    \W{{0,40}} (?: This[ ]editable[ ]transcript[ ]was[ ]computer[ ]generated [^\r\n]* \W* )? \Z""",
    re.VERBOSE,
)
_AT_AN_EDGE = lazy_pattern(rf"^ {_BRACKETED} [ :–-]* | [ ]? {_BRACKETED} $", re.VERBOSE)
_A_TIME = lazy_pattern(_TIME)
_A_LINK = lazy_pattern(rf"(?<=\]) {_LINK} | \{{\#.*", re.VERBOSE)
# Up to a label's first colon, or its time's.
_LABEL_HEAD = re.compile(r'[^\r\n:：。，；！？“”"]{0,99}+[:：]|[^\r\n(]{0,99}+\(speaker')
_SPACE = re.compile(r"\s*")
_DIGITS = re.compile(r"\d[\d:.,]*")


class Label(NamedTuple):
    start: int
    speech: int  # where the words after it begin
    name: str  # "" for a time alone
    times: tuple[str, ...] = ()  # as typed: none, the start, or the start and the end
    form: str = ""  # the punctuation around it, which one program writes alike throughout


# The forms of a name's label. Speech itself can only have the first, as in "TCP: it resends".
PLAIN, BOLD, NO_COLON = "name:", "**name:**", "name 0:00"


def named_labels(text: str) -> Iterator[Label]:
    """Yield whatever has the shape of a speaker's label: "Note: " as well as "Ann: "."""
    reached = 0
    for line in accumulate(map(len, text.splitlines(keepends=True)), initial=0):
        may_be_one = line >= reached and _LABEL_HEAD.match(text, line)  # far quicker than `_LABEL`
        if not (may_be_one and (match := _LABEL.match(text, line))):
            continue
        reached = match.end()
        groups = match.group("before", "above", "beside", "below", "bold", "numbered")
        name = " ".join(next(filter(None, groups)).replace("\\", "").split())  # Markdown's escapes
        space = _SPACE.match(text, reached)
        yield Label(
            match.start("label"),
            space.end() if space else reached,
            name.capitalize() if match["numbered"] else name,
            _times_in(match[0]),
            (BOLD if "**" in match[0] else PLAIN) if match["before"] else NO_COLON,
        )


def opening_times(text: str) -> Iterator[Label]:
    """Yield the times that open lines."""
    return map(_time_label, _ON_A_LINE.finditer(text))


def time_after(text: str, label: Label) -> Label | None:
    """Return a time that stands where the label's speech would begin. It may be that speech."""
    match = None if label.times else _AFTER_NAME.match(text, label.speech)
    return _time_label(match) if match else None


def inline_times(text: str) -> Iterator[Label]:
    """Yield the times like "[00:01:00]", which may stand anywhere in a line."""
    for match in _IN_A_LINE.finditer(text):
        yield Label(*match.span(), "", _times_in(match[0]))


def closing_line(text: str) -> Label | None:
    """Return the note with which a program ends its transcript, and the time that it states."""
    match = _CLOSING.search(text, max(len(text) - 400, 0))
    return Label(match.start(), len(text), "", (match[1],)) if match else None


def without_time(title: str) -> str:
    """Return a heading's title without the time at its start or end."""
    return _AT_AN_EDGE.sub("", title) or title


def seconds(clock: str) -> float:
    """Read M:SS or H:MM:SS, with any fraction after a full stop or a comma."""
    parts = reversed(clock.replace(",", ".").split(":"))
    return round(sum(float(part) * 60.0**place for place, part in enumerate(parts)), 3)


def _time_label(match: re.Match[str]) -> Label:
    label = _A_LINK.sub("", match["label"])
    form = _DIGITS.sub("0", _A_TIME.sub("0", label)) + "\n" * bool(match["alone"])
    return Label(match.start("label"), match.end(), "", _times_in(label), form)


def _times_in(label: str) -> tuple[str, ...]:
    return tuple(_A_TIME.findall(_A_LINK.sub("", label)))
