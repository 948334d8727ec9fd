"""From a class's essays to the report."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import mode

from subtopic.document import Document, as_document, check_several
from subtopic.encoders import Encoder
from subtopic.errors import InputError, UsageError
from subtopic.evaluation.leakage import warn_if_learned
from subtopic.feedback.essays import Essay
from subtopic.feedback.findings import Evidence
from subtopic.feedback.measures import measure
from subtopic.feedback.prompts import subject_of
from subtopic.feedback.report import ClassReport, EssayReport, Finding
from subtopic.feedback.strays import strayings
from subtopic.feedback.task import relevance
from subtopic.feedback.unread import Unread
from subtopic.model import Model
from subtopic.search.tree import Node
from subtopic.segmenter import Segmenter
from subtopic.text.prose import find_prose
from subtopic.text.report_language import report_language
from subtopic.titles import find_titles


def check(
    documents: Iterable[str | Document | Unread],
    model: Model | None = None,
    *,
    prompt: str | None = None,
    lang: str | None = None,
    encoder: Encoder | None = None,
) -> ClassReport:
    """Outline, measure and annotate each essay, and list whatever could not be read."""
    check_several(documents, "check")
    if not isinstance(prompt, str | None):
        raise UsageError(f"The prompt must be a string, not a {type(prompt).__name__}.")
    entries = [each if isinstance(each, Unread) else as_document(each) for each in documents]
    if not any(isinstance(entry, Document) for entry in entries):
        raise InputError("There are no essays to check. Give at least one.")
    essays = {
        place: essay
        for place, entry in enumerate(entries)
        if isinstance(entry, Document) and (essay := Essay.of(entry, lang))
    }
    evidence = weigh([*essays.values()], model, prompt, lang, encoder) if essays else []
    checked = dict(zip(essays, map(_report, evidence), strict=True))
    listed = tuple(
        checked.get(place) or _blank_report(entry)
        for place, entry in enumerate(entries)
        if isinstance(entry, Document) or entry.is_essay
    )
    passed_over = tuple(e for e in entries if isinstance(e, Unread) and not e.is_essay)
    written = [Document(report.text, lang=report.lang) for report in checked.values()]
    return ClassReport(report_language(written), listed, passed_over, prompt)


def weigh(
    essays: Sequence[Essay],
    model: Model | None = None,
    prompt: str | None = None,
    lang: str | None = None,
    encoder: Encoder | None = None,
) -> list[Evidence]:
    """Gather the evidence on each essay of a class.

    Nothing is learned from their breaks: a class's habits are what is being judged, so they must
    not become the standard.
    """
    blind = [essay.gold.blind for essay in essays]
    warn_if_learned(model, blind)
    scale = "auto" if model and model.breaks in ("given", "paragraphs") else "paragraph"
    segmenter = Segmenter(model, lang=lang, unit="sentence", scale=scale, encoder=encoder)
    usual_lang = mode(essay.analysis.lang for essay in essays)
    asked = subject_of(prompt, usual_lang) if prompt and prompt.strip() else None
    task = relevance(essays, asked)
    suggested, strays = segmenter.segment_many(blind), strayings(essays, asked)
    rows = zip(essays, suggested, strays, task.likeness, task.is_off, strict=True)
    return [Evidence(*row, model) for row in rows]


def _report(evidence: Evidence) -> EssayReport:
    essay, text = evidence.essay, evidence.essay.document.text
    prose, tree = find_prose(essay.gold.blind, essay.analysis), [Node(*p) for p in essay.paragraphs]
    titles = find_titles(essay.gold.blind, essay.analysis, prose, tree)
    return EssayReport(
        id=essay.document.id,
        lang=essay.analysis.lang,
        text=text,
        paragraphs=tuple(pairwise([*map(essay.offset, essay.edges[:-1]), len(text)])),
        sentences=len(essay.analysis),
        findings=tuple(evidence.findings()),
        titles=tuple(titles.values()),
        measures=measure(essay, evidence.relevance),
    )


def _blank_report(entry: Document | Unread) -> EssayReport:
    if isinstance(entry, Unread):
        return EssayReport(entry.name, "", "", unread=entry)
    return EssayReport(entry.id, "", entry.text, findings=(Finding("empty"),))
