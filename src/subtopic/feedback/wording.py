"""What `check` says, in each of its languages. All of its formats share this."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files

from subtopic.feedback.report import ClassReport, EssayReport, Finding, Kind, Unread

_SIGNATURE_LENGTH = 40
_QUOTED = 50  # bytes of a sentence, which are enough to find it
_CAUSES = {"unclear_column": "no_column", "no_file": "missing"}  # codes that share their words


@dataclass(frozen=True)
class Wording:
    """One of the files in languages/."""

    labels: Mapping[str, str]
    kinds: Mapping[Kind, str]  # short names of the notes that are counted
    needs: Mapping[str, str]
    claims: Mapping[str, str]  # the notes, for the teacher
    questions: Mapping[str, str]  # the same, for the student
    measures: Mapping[str, Sequence[str]]  # a name, and what it means
    causes: Mapping[str, str]  # why a file was not read, and what to do

    def summary(self, report: ClassReport) -> str:
        needs = [essay.need for essay in report.essays]
        counts = {
            "checked": len(needs) - needs.count("no_attempt") - needs.count("unreadable"),
            "no_attempt": needs.count("no_attempt"),
            "unreadable": needs.count("unreadable"),
        }
        parts = [self.labels[f"total_{name}"].format(n) for name, n in counts.items() if n]
        return self.labels["total"].format(len(needs), self.labels["comma"].join(parts))

    def columns(self) -> tuple[str, ...]:
        """The headers of the class's table."""
        names = ("essay", "paragraphs", "sentences")
        return *(self.labels[name] for name in names), *self.kinds.values()

    def row(self, essay: EssayReport) -> tuple[str | int, ...]:
        """An essay's cells under `columns`."""
        return essay.id, len(essay.paragraphs), essay.sentences, *map(essay.count, self.kinds)

    def state(self, essay: EssayReport) -> str:
        """A word in place of the figures of an essay that was not checked, or else ""."""
        if essay.need == "no_attempt":
            return self.labels[essay.findings[0].kind]
        return self.labels["unreadable"] if essay.unread else ""

    def reason(self, essay: EssayReport) -> str:
        """Why to read an essay first."""
        return self.needs.get(essay.need) or self.claim(essay, essay.strongest)

    def cause(self, unread: Unread) -> str:
        """Why a file was not read. What has no words of its own gets the reader's."""
        words = self.causes.get(_CAUSES.get(unread.cause, unread.cause))
        return words or self.labels["unread"].format(unread.detail)

    def claim(self, essay: EssayReport, finding: Finding) -> str:
        """What seems to be the matter."""
        return _worded(self.claims, essay, finding)

    def question(self, essay: EssayReport, finding: Finding) -> str:
        """What to ask the student."""
        question = _worded(self.questions, essay, finding)
        has_signs = finding.kind == "two_subjects" and finding.places
        return self.labels["try_signs"].format(question) if has_signs else question

    def details(self, essay: EssayReport, finding: Finding) -> Iterator[str]:
        """How sure the note is, unless it is a plain fact, and where to look."""
        labels = self.labels
        if finding.kind in self.kinds and _case(essay, finding) != "no_paragraphs":
            yield labels["sure" if finding.strong else "unsure"]
        if finding.kind == "two_subjects" and finding.places:
            quotations = (labels["quotation"].format(_opening(p.sentence)) for p in finding.places)
            yield labels["breaks"].format(labels["comma"].join(quotations))
        if finding.keywords:
            yield labels["about"].format(labels["comma"].join(finding.keywords))

    @cached_property
    def signatures(self) -> list[list[str]]:
        """Sets of phrases, without their spaces, that only our reports and handouts hold."""
        sets = [
            [self.kinds["two_subjects"], self.kinds["needless_break"]],
            *([self.labels[name][:_SIGNATURE_LENGTH]] for name in ("caution", "no_grade")),
        ]
        return [["".join(phrase.split()) for phrase in phrases] for phrases in sets]


def _worded(templates: Mapping[str, str], essay: EssayReport, finding: Finding) -> str:
    number = finding.paragraph or 0
    return templates[_case(essay, finding)].format(paragraph=number, previous=number - 1)


def _case(essay: EssayReport, finding: Finding) -> str:
    """Return the key of a finding's words."""
    if finding.kind == "two_subjects" and len(essay.paragraphs) == 1:
        return "no_paragraphs"
    if len(finding.places) > 1:
        return "several_subjects"
    if finding.kind == "off_topic" and finding.paragraph is None:
        return "another_subject"
    return "short_paragraphs" if finding.is_habit else finding.kind


def _opening(sentence: str) -> str:
    start = sentence.encode(errors="replace")[:_QUOTED].decode(errors="ignore")
    if len(start) == len(sentence):
        return sentence
    return (start.rpartition(" ")[0] if start.count(" ") > 2 else start) + "…"


def _load(lang: str) -> Wording:
    path = files("subtopic.feedback") / "languages" / f"{lang}.toml"
    return Wording(**tomllib.loads(path.read_text("utf-8")))


WORDING = {lang: _load(lang) for lang in ("en", "zh-Hans", "zh-Hant")}
