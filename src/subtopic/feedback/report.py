"""What `check` tells a teacher. Paragraphs are numbered from 1; positions are text offsets."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from subtopic.document import Span
from subtopic.errors import Message, Option

Kind = Literal["two_subjects", "needless_break", "off_topic", "disordered", "empty", "too_short"]

# Why an essay needs the teacher, the gravest first.
NEEDS = ("no_attempt", "another_subject", "no_paragraphs", "unreadable", "notes", "none")
NO_ESSAY = ("unknown", "system", "shortcut", "report", "copy")  # causes that lose no student
STUDENT = "subtopic.student"  # in a document's metadata: the name for its handout

_FEW = 5  # essays to read first


@dataclass(frozen=True)
class Unread:
    """A file or a row that gave no essay."""

    name: str
    cause: str  # the code of a reader's error, or a reason to pass the file over
    error: Message | None = None
    student: str = ""

    @classmethod
    def of(cls, file: str, error: Message) -> "Unread":
        """Name the row too, if the error is about one."""
        place = error.fields.get("place")
        name = f"{file}, {place}" if place else file
        return cls(name, error.code, error, error.fields.get("student", ""))

    @property
    def is_essay(self) -> bool:
        return self.cause not in NO_ESSAY

    @property
    def detail(self) -> str:
        """The reader's own words, in English, without the name of the file."""
        if self.error is None:
            return ""
        return self.error.without_place().worded(Option.flag)


class Place(NamedTuple):
    """The start of a sentence."""

    start: int
    sentence: str
    probability: float | None  # that the subject changes here; none from a language model


@dataclass(frozen=True)
class Finding:
    """Something to read again, in one paragraph or, with no paragraph, in the whole essay.

    `two_subjects`: the subject seems to change inside the paragraph, at each of the `places`.
    `needless_break`: the paragraph seems to go on with the subject of the one before.
    `off_topic`: it seems to be about something else.
    `disordered`: the sentences seem not to follow one another.
    `empty`, `too_short`: there is nothing, or too little, to check.
    """

    kind: Kind
    paragraph: int | None = None
    strength: float = 1.0  # from 0 where it is just reported, to 1 or more where it is strong
    places: tuple[Place, ...] = ()
    keywords: tuple[str, ...] = ()  # of what is off the task
    is_habit: bool = False  # it is the clearest of many needless breaks

    @property
    def strong(self) -> bool:
        return self.strength >= 1


class Passage(NamedTuple):
    """A paragraph or, with no number, a heading or other text that was not checked."""

    number: int | None
    start: int
    end: int
    findings: Sequence[Finding] = ()


@dataclass(frozen=True)
class EssayReport:
    id: str | int
    student: str  # the name for a handout, which has no folder or extension
    lang: str = ""
    text: str = ""
    paragraphs: tuple[Span, ...] = ()
    sentences: int = 0
    findings: tuple[Finding, ...] = ()  # those on the whole essay, then in the order of the text
    titles: tuple[str, ...] = ()  # one for each paragraph
    measures: Mapping[str, float] = field(default_factory=dict, hash=False)  # none without a text
    unread: Unread | None = None

    @property
    def name(self) -> str:
        """The id, without the folders that the whole class shares."""
        stem, extension = os.path.splitext(str(self.id))
        return self.student + extension if stem.endswith(self.student) else str(self.id)

    def count(self, kind: Kind) -> int:
        return sum(finding.kind == kind for finding in self.findings)

    @property
    def whole_findings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.paragraph is None]

    @property
    def need(self) -> str:
        """One of `NEEDS`."""
        kinds = {finding.kind for finding in self.whole_findings}
        if kinds & {"empty", "too_short"}:
            return "no_attempt"
        if "off_topic" in kinds:
            return "another_subject"
        if len(self.paragraphs) == 1 and self.count("two_subjects"):
            return "no_paragraphs"
        return "unreadable" if self.unread else "notes" if self.findings else "none"

    @property
    def strongest(self) -> Finding:
        return max(self.findings, key=lambda finding: finding.strength)

    def passages(self) -> Iterator[Passage]:
        """Yield all of the text, in order."""
        noted: dict[int | None, list[Finding]] = {}
        for finding in self.findings:
            noted.setdefault(finding.paragraph, []).append(finding)
        reached = 0
        for number, (start, end) in enumerate(self.paragraphs, 1):
            if self.text[reached:start].strip():
                yield Passage(None, reached, start)
            yield Passage(number, start, end, noted.get(number, ()))
            reached = end
        if self.text[reached:].strip():
            yield Passage(None, reached, len(self.text))


@dataclass(frozen=True)
class ClassReport:
    lang: str  # of the report's own wording: en, zh-Hans or zh-Hant
    essays: tuple[EssayReport, ...]  # in the order given, with the empty and the unreadable
    passed_over: tuple[Unread, ...] = ()  # files that are no essays
    prompt: str | None = None

    @cached_property
    def reading_order(self) -> list[int]:
        """Indices into `essays`: by need, and within a need by the strongest notes."""

        def key(index: int) -> tuple[int, list[float], int]:
            essay = self.essays[index]
            strengths = sorted(-finding.strength for finding in essay.findings)
            is_attempt = essay.need != "no_attempt"
            return NEEDS.index(essay.need), [*strengths, 1], 0 if is_attempt else len(essay.text)

        return sorted(range(len(self.essays)), key=key)

    @cached_property
    def attention(self) -> list[int]:
        """Each essay's place in the order of reading, from 1."""
        places = {index: place for place, index in enumerate(self.reading_order, 1)}
        return [places[index] for index in range(len(self.essays))]

    def read_first(self) -> list[list[int]]:
        """Return all essays with a grave need, a group for each, then a few with strong notes."""
        grave: dict[str, list[int]] = {}
        strong = []
        for index in self.reading_order:
            essay = self.essays[index]
            if essay.need not in ("notes", "none"):
                grave.setdefault(essay.need, []).append(index)
            elif essay.findings and essay.strongest.strong:
                strong.append([index])
        return [*grave.values(), *strong[: max(2, _FEW - sum(map(len, grave.values())))]]
