"""Segment for the page, and keep the cuts that a person has corrected."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from subtopic.document import Document
from subtopic.errors import InputError
from subtopic.evaluation.gold import nearest_gaps
from subtopic.feedback.report import Unread
from subtopic.model import Model
from subtopic.readers import read_bytes
from subtopic.results import Segmentation
from subtopic.segmenter import Segmenter
from subtopic.server.jobs import segmenter_for
from subtopic.server.page.notices import Notices
from subtopic.server.page.request import PageRequest, Upload
from subtopic.writers.formats import FORMATS


@dataclass(frozen=True)
class _Shown:
    key: str  # the file's name and the document's number in it
    document: Document
    segmenter: Segmenter
    result: Segmentation

    def for_editor(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "name": str(self.result.id),
            "lang": self.result.lang,
            "units": [self.document.text[start:end] for start, end in self.result.units],
            "starts": [start for start, _ in self.result.units],
            "boundaries": self.result.boundaries,
            "is_corrected": self.segmenter.keep_breaks == "given",
        }


def segment_report(request: PageRequest, model: Model | None, notices: Notices) -> dict[str, Any]:
    """Return what `subtopic segment` writes in each format, and the documents for the editor."""
    documents = dict(_documents(request, notices))
    segmenter = replace(segmenter_for(request, model, list(documents.values())), titles=True)
    shown = [_segment(key, document, segmenter, request) for key, document in documents.items()]
    if not shown:
        return {}
    results = [each.result for each in shown]
    if all(len(result.units) < 2 for result in results):
        notices.say("warning", "one_sentence" if results[0].units else "no_text")
    return {
        **{name: FORMATS[name].write(results) for name in ("html", "markdown", "json")},
        "cuts": FORMATS["jsonl"].write(results),
        "chapters": _chapters(shown, notices),
        "documents": [each.for_editor() for each in shown],
    }


def _segment(key: str, document: Document, segmenter: Segmenter, request: PageRequest) -> _Shown:
    """A person's cuts come first, then those that the file holds, and then the suggested ones."""
    result = segmenter.segment(document)
    boundaries = document.boundaries
    if key in request.cuts:
        offsets = request.cuts[key]
        boundaries = None if offsets is None else sorted(nearest_gaps(result.units, offsets))
    if boundaries is not None and all(boundary < len(result.units) for boundary in boundaries):
        segmenter = replace(segmenter, keep_breaks="given", granularity=None, segments=None)
        document = replace(document, boundaries=boundaries)
        result = segmenter.segment(document)
    return _Shown(key, document, segmenter, result)


def _documents(request: PageRequest, notices: Notices) -> Iterator[tuple[str, Document]]:
    if not request.files:
        yield "#0", Document(request.text)
    for upload in request.files:
        if not upload.is_known:
            notices.unread(Unread(upload.name, "unknown"))
            continue
        documents, errors = _read(upload, request, boundaries=True)
        if errors:  # Faulty known breaks are no reason to refuse a text.
            documents, errors = _read(upload, request, boundaries=False)
        for error in errors:
            notices.unread(Unread.of(upload.name, error))
        if not documents and not errors:
            notices.say("warning", "empty_file", upload.name)
        yield from ((f"{upload.name}#{number}", each) for number, each in enumerate(documents))


def _read(
    upload: Upload, request: PageRequest, *, boundaries: bool
) -> tuple[list[Document], list[Exception]]:
    errors: list[Exception] = []
    options = vars(request.read_options(boundaries=boundaries))
    return list(read_bytes(upload.data, upload.name, on_error=errors.append, **options)), errors


def _chapters(shown: list[_Shown], notices: Notices) -> str:
    """Return the chapters of each timed text, under its name if there are several."""
    lists = []
    for each in shown:
        try:
            if each.result.layout.cues:
                lists.append(FORMATS["chapters"].render(each.result))
        except InputError:
            notices.say("warning", "no_chapters", each.result.id)
    return "".join(FORMATS["chapters"].join(lists))
