"""The page of `check`: a class overview, then each essay with its notes in place."""

from collections import defaultdict
from dataclasses import dataclass

from subtopic.feedback.report import ClassReport, EssayReport, Finding
from subtopic.writers.html.page import render
from subtopic.writers.wording import WORDING


@dataclass(frozen=True)
class Paragraph:
    """One of the author's paragraphs: `opening`, then each finding with the text that follows."""

    opening: str
    marked: list[tuple[Finding, str]]


def feedback_page(report: ClassReport) -> str:
    """Return the teacher's report, in the report's own language."""
    return render(
        "feedback.html",
        report.lang,
        report=report,
        wording=WORDING[report.lang],
        essays=[(essay, _paragraphs(essay)) for essay in report.essays],
    )


def _paragraphs(essay: EssayReport) -> list[Paragraph]:
    findings = defaultdict(list)
    for finding in essay.findings:
        findings[finding.paragraph].append(finding)
    paragraphs = []
    for number, (start, end) in enumerate(essay.paragraphs, 1):
        cuts = [finding.offset for finding in findings[number]]
        pieces = [essay.text[a:b] for a, b in zip([start, *cuts], [*cuts, end], strict=True)]
        pieces[-1] = pieces[-1].rstrip()
        marked = list(zip(findings[number], pieces[1:], strict=True))
        paragraphs.append(Paragraph(pieces[0].lstrip(), marked))
    return paragraphs
