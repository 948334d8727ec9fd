"""The report as plain records: what `check --format json` writes and `subtopic.check` returns."""

from collections.abc import Callable, Iterable
from typing import Any

from subtopic.document import Document
from subtopic.encoders import Encoder
from subtopic.feedback import checking
from subtopic.feedback.features import MEASURES
from subtopic.feedback.report import ClassReport, EssayReport, Finding
from subtopic.feedback.wording import WORDING, Wording
from subtopic.methods import DEFAULT
from subtopic.model import Model

Record = dict[str, Any]


def check(
    essays: Iterable[str | Document],
    model: Model | None = None,
    *,
    prompt: str | None = None,
    lang: str | None = None,
    encoder: Encoder | None = None,
    method: str = DEFAULT,
    llm: str | Callable[[str], str] | None = None,
    llm_model: str | None = None,
    llm_context: int | None = None,
) -> list[Record]:
    """Check how a class's essays are organised.

    Args:
        essays: The whole class: texts, or Documents as from `subtopic.read`.
        model: One trained on other, well-paragraphed essays.
        prompt: The task that the essays answer. Without it, the class's common theme stands in.
        lang: The essays' language, such as "zh". Detected unless given.
        encoder: A sentence-embedding model, as for `Segmenter`.
        method: "llm" takes the suggested breaks and the outline from a language model.
        llm: That model: the address of an OpenAI-compatible server, or a function.
        llm_model: The name of the model that the server is to run.
        llm_context: The tokens that the model can read at once.

    Returns:
        A dict for each essay, in order, with its `id`, `attention`, `notes`, `outline` and
        `measures`.
    """
    options: Record = {"lang": lang, "encoder": encoder, "method": method, "llm": llm}
    options |= {"llm_model": llm_model, "llm_context": llm_context}
    return records(checking.check(essays, model, prompt=prompt, **options))


def records(report: ClassReport) -> list[Record]:
    essays = zip(report.essays, report.attention, strict=True)
    return [_essay(essay, attention, WORDING[report.lang]) for essay, attention in essays]


def _essay(essay: EssayReport, attention: int, wording: Wording) -> Record:
    paragraphs = enumerate(zip(essay.titles, essay.paragraphs, strict=True), 1)
    record = {
        "id": essay.id,
        "attention": attention,
        "notes": [_note(essay, finding, wording) for finding in essay.findings],
        "outline": [
            {"paragraph": number, "title": title, "start": start, "end": end}
            for number, (title, (start, end)) in paragraphs
        ],
        "measures": {name: essay.measures.get(name, 0.0) for name in MEASURES},
    }
    if essay.unread:
        record["error"] = essay.unread.detail or WORDING["en"].cause(essay.unread)
    return record


def _note(essay: EssayReport, finding: Finding, wording: Wording) -> Record:
    note: Record = {"kind": finding.kind}
    if finding.paragraph is not None:
        note |= {
            "paragraph": finding.paragraph,
            "start": essay.paragraphs[finding.paragraph - 1][0],
        }
    if places := [place._asdict() for place in finding.places]:
        note |= max(places, key=lambda place: place["probability"] or 0)
    if finding.kind == "two_subjects":
        note["breaks"] = places
    if finding.kind in wording.kinds:
        note["strong"] = finding.strong
    return note | {"message": wording.claim(essay, finding)}
