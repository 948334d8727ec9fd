"""What `check` tells a teacher. Paragraphs are numbered from 1; positions are text offsets."""

from dataclasses import dataclass
from typing import Literal

from subtopic.document import Span

Kind = Literal["two_subjects", "same_subject"]


@dataclass(frozen=True)
class Finding:
    """A place to read again.

    `two_subjects`: the subject seems to change at `offset`, inside the paragraph.
    `same_subject`: the paragraph starts at `offset`, but the subject seems not to change.
    """

    kind: Kind
    paragraph: int
    offset: int
    probability: float  # that the subject changes at `offset`
    strong: bool  # the evidence is well past what it takes to be reported
    sentence: str  # the one that starts at `offset`
    keywords_before: tuple[str, ...]
    keywords_after: tuple[str, ...]


@dataclass(frozen=True)
class EssayReport:
    id: str | int
    lang: str
    text: str
    paragraphs: tuple[Span, ...]  # the author's; they tile the text
    sentences: int
    findings: tuple[Finding, ...]  # in the order of the text

    def count(self, kind: Kind) -> int:
        return sum(finding.kind == kind for finding in self.findings)


@dataclass(frozen=True)
class ClassReport:
    lang: str  # of the report's own wording: en, zh-Hans or zh-Hant
    essays: tuple[EssayReport, ...]  # in the order given

    def count(self, kind: Kind) -> int:
        return sum(essay.count(kind) for essay in self.essays)
