"""From a class's essays to the report."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from statistics import median, mode
from typing import Any

from subtopic.document import Document, as_document, check_several
from subtopic.errors import InputError, UsageError
from subtopic.feedback.essays import Essay
from subtopic.feedback.features import Features
from subtopic.feedback.findings import Evidence
from subtopic.feedback.relevance import relevance, subject_of
from subtopic.feedback.report import STUDENT, ClassReport, EssayReport, Finding, Unread
from subtopic.methods import DEFAULT
from subtopic.model import Model
from subtopic.search.tree import Node
from subtopic.segmenter import Segmenter
from subtopic.segmenter.pipeline import Pipeline
from subtopic.text.report_language import report_language
from subtopic.titles import find_titles

# Too little to check, in bytes of UTF-8: about 25 words or 45 Chinese characters. In a class of
# long essays, so is anything under a share of the median, up to three times that size.
_SHORTEST, _SHORTEST_SHARE = 135, 0.15
_FEWEST_FORMS = 12  # distinct words, below which a long text only repeats itself


def check(
    documents: Iterable[str | Document | Unread],
    model: Model | None = None,
    *,
    prompt: str | None = None,
    **options: Any,
) -> ClassReport:
    """Outline, measure and annotate each essay, and list whatever could not be read."""
    check_several(documents, "check")
    if not isinstance(prompt, str | None):
        template = "{--prompt} must be a string, not a {kind}."
        raise UsageError("wrong_prompt", template, kind=type(prompt).__name__)
    pipeline, prompt = pipeline_for(model, **options), (prompt or "").strip() or None
    entries = [each if isinstance(each, Unread) else as_document(each) for each in documents]
    if not any(isinstance(entry, Document) for entry in entries):
        raise InputError("no_essays", "There are no essays to check. Give at least one.")
    essays = {
        place: Essay.of(entry, pipeline)
        for place, entry in enumerate(entries)
        if isinstance(entry, Document) and entry.text.strip()
    }
    evidence = weigh([*essays.values()], pipeline, prompt) if essays else []
    findings, titles = [each.findings() for each in evidence], [*map(_titles, evidence)]
    checked = dict(zip(essays, map(_report, evidence, findings, titles), strict=True))
    listed = tuple(
        checked.get(place) or _blank_report(entry)
        for place, entry in enumerate(entries)
        if isinstance(entry, Document) or entry.is_essay
    )
    passed_over = tuple(e for e in entries if isinstance(e, Unread) and not e.is_essay)
    lang = report_language(essay.blind.document for essay in essays.values())
    return ClassReport(lang, listed, passed_over, prompt)


def pipeline_for(model: Model | None = None, **options: Any) -> Pipeline:
    """Return the stages that suggest paragraphs. `options` are those of `Segmenter`."""
    scale = "auto" if model and model.breaks in ("given", "paragraphs") else "paragraph"
    if options.get("method", DEFAULT) not in (DEFAULT, "llm"):
        template = "Essays are checked by the default method, or with {--method:llm}."
        raise UsageError("essay_method", template)
    return Segmenter(model, unit="sentence", scale=scale, **options).pipeline


def weigh(essays: Sequence[Essay], pipeline: Pipeline, prompt: str | None) -> list[Evidence]:
    """Gather the evidence on each essay of a class.

    Nothing is learned from their breaks: a class's habits are what is being judged, so they must
    not become the standard.
    """
    if pipeline.model:
        from subtopic.evaluation.leakage import warn_if_learned

        warn_if_learned(pipeline.model, [essay.blind.document for essay in essays])
    asked = subject_of(prompt, mode(essay.analysis.lang for essay in essays)) if prompt else None
    usual = median(essay.size for essay in essays)
    shortest = min(max(_SHORTEST, _SHORTEST_SHARE * usual), 3 * _SHORTEST)
    # The whole class goes through each stage in turn, which keeps its tables in the cache.
    tasks = relevance(essays, asked)
    features = [Features.of(e, task.similarity) for e, task in zip(essays, tasks, strict=True)]
    scored = [pipeline.score(e.blind) if _is_attempt(e, shortest) else None for e in essays]
    return [*map(Evidence, essays, features, tasks, scored, repeat(pipeline))]


def _is_attempt(essay: Essay, shortest: float) -> bool:
    return essay.size >= shortest and len(essay.analysis.words.forms) >= _FEWEST_FORMS


def _report(evidence: Evidence, findings: Iterable[Finding], titles: Iterable[str]) -> EssayReport:
    essay, document = evidence.essay, evidence.essay.document
    return EssayReport(
        id=document.id,
        student=_student(document),
        lang=essay.analysis.lang,
        text=document.text,
        paragraphs=tuple((essay.spans[a][0], essay.spans[b - 1][1]) for a, b in essay.paragraphs),
        sentences=len(essay.analysis),
        findings=tuple(findings),
        titles=tuple(titles),
        measures=evidence.features.measures,
    )


def _titles(evidence: Evidence) -> Iterable[str]:
    """Title each paragraph. One that holds several of a language model's gets all their titles."""
    essay, pipeline = evidence.essay, evidence.pipeline
    tree = []
    for start, end in essay.paragraphs:
        titles = [
            title
            for first, last, title in evidence.model_titles or ()
            if 2 * (min(end, last) - max(start, first)) > min(end - start, last - first)
        ]
        tree.append(Node(start, end, title=" / ".join(titles) or None))
    llm = None if pipeline.method.asks_llm or not evidence.scored else pipeline.llm
    return find_titles(essay.blind.document, essay.analysis, essay.prose, tree, llm).values()


def _blank_report(entry: Document | Unread) -> EssayReport:
    if isinstance(entry, Unread):
        return EssayReport(entry.name, entry.student or entry.name, unread=entry)
    return EssayReport(entry.id, _student(entry), findings=(Finding("empty"),))


def _student(document: Document) -> str:
    return str(document.metadata.get(STUDENT, document.id))
