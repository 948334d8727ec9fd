"""Read the page's texts, and suggest their cuts."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from subtopic.chapters.listed import parse_chapters
from subtopic.chapters.paragraphs import Transcript
from subtopic.describe.provenance import Provenance
from subtopic.document import Document
from subtopic.errors import InputError, SubtopicError, log, warn
from subtopic.readers import read_bytes
from subtopic.readers.formats import detect_format
from subtopic.results import Segmentation
from subtopic.segmenter import Segmenter
from subtopic.server.jobs import Models
from subtopic.server.page.copies import File, newer_copies
from subtopic.server.page.notices import Notices, page_job
from subtopic.server.page.request import PageRequest, Upload
from subtopic.server.page.written import IMPLIED, written
from subtopic.text.structure import read_structure
from subtopic.writers.labels import clock

# The name under which the page saves a list of chapters, as a browser may number it.
_LIST_NAME = re.compile(r"\bchapters( ?\(\d+\))*\.txt$", re.IGNORECASE)


class _Source(NamedTuple):
    key: str  # the file's name, "#", and the document's number in it
    document: Document
    upload: Upload
    chapters: Upload | None = None  # a list that gives its cuts and titles


def _segment_texts(request: PageRequest, models: Models, notices: Notices) -> dict[str, Any]:
    sources, replaced = _to_show(request)
    files: list[File] = [(upload, []) for upload in request.files if upload.name not in replaced]
    if copies := newer_copies(files):
        return {"copies": copies}

    suggesting = Segmenter(models.trained, **request.options(models) | IMPLIED)
    keeping = keeper(request.depth, models)
    results, documents = {}, []
    for key, document, _, chapters in sources:
        if key in request.afresh:
            result = None
        elif chapters:
            result = _as_listed(document, chapters, keeping, request)
        else:
            result = _as_given(document, keeping)
        results[key] = result or suggesting.segment(document)
        documents.append(_for_editor(results[key]) | {"key": key, "is_given": bool(result)})
    if not results:
        return {}
    if not any(result.units for result in results.values()):
        warn("nothing_to_cut", "There is no text to cut. Give a text of several sentences.")
    elif all(len(result.units) < 2 for result in results.values()):
        warn("one_sentence", "A single sentence has no place to cut. Give a longer text.")
    # Warnings about the chapters are kept apart, since a correction may mend them.
    reply = {"documents": documents, "replaced": replaced, "source_notices": notices.take()}
    return reply | written(results)


segment_texts = partial(page_job, PageRequest, _segment_texts)


def keeper(depth: int | None, models: Models) -> Segmenter:
    """Return a segmenter that keeps a document's own cuts and titles."""
    return Segmenter(models.trained, keep_breaks="given", depth=depth or 1, **IMPLIED)


def _as_given(document: Document, keeping: Segmenter) -> Segmentation | None:
    try:
        return None if document.boundaries is None else keeping.segment(document)
    except InputError:  # Faulty known breaks are no reason to refuse a text.
        return None


def _as_listed(
    document: Document, chapters: Upload, keeping: Segmenter, request: PageRequest
) -> Segmentation:
    files = read_bytes(chapters.data, chapters.name, input_format="text", encoding=request.encoding)
    listed = parse_chapters("".join(file.text for file in files), chapters.name)
    return replace(replace(keeping, keep_breaks=None).pipeline, chapters=listed).run(document)


def _to_show(request: PageRequest) -> tuple[list[_Source], dict[str, str]]:
    """Return the documents, and the files that are replaced, each with the one that replaces it."""
    if not request.files:
        return _pasted(request.text), {}
    lists = [upload for upload in request.files if _LIST_NAME.search(upload.name)]
    others = [upload for upload in request.files if upload not in lists]
    sources, replaced = _latest(list(_sources(others, request)))
    timed = [source for source in sources if source.document.layout.cues]
    if not lists or len(timed) != 1:
        return [*sources, *_sources(lists, request)], replaced
    (recording,) = timed
    cutters = [*lists, recording.upload] if recording.document.saved else lists
    last = max(cutters, key=lambda upload: upload.drop)
    if last is not recording.upload:
        # Under the list's key, it is free of the corrections that were made before the list came.
        listed = recording._replace(key=f"{last.name}#0", chapters=last)
        sources = [listed if source is recording else source for source in sources]
    return sources, replaced | {upload.name: last.name for upload in lists if upload is not last}


def _pasted(text: str) -> list[_Source]:
    """Captions are read as they would be from a text file. Anything else stays as it is."""
    data, documents = text.encode(errors="replace"), [Document(text)]
    if (kind := detect_format("pasted.txt", data)) != "text":
        documents = list(read_bytes(data, "", input_format=kind, encoding="utf-8"))
    upload = Upload(name="", data=b"")
    return [_Source(f"#{number}", each, upload) for number, each in enumerate(documents)]


def _sources(uploads: Sequence[Upload], request: PageRequest) -> Iterator[_Source]:
    for upload in uploads:
        if not upload.is_known:
            template = "passed over, since it is of an unknown kind. Drop it by itself to try it."
            warn("unknown_kind", template, source=upload.name)
            continue
        documents, errors = _read(upload, request, boundaries=True)
        if errors:  # which may lie in its known breaks alone
            documents, errors = _read(upload, request, boundaries=False)
        for error in errors:
            log.error(error)
        if not documents and not errors:
            warn("empty_file", "the file is empty.", source=upload.name)
        for number, document in enumerate(documents):
            yield _Source(f"{upload.name}#{number}", document, upload)


def _read(
    upload: Upload, request: PageRequest, *, boundaries: bool
) -> tuple[list[Document], list[SubtopicError]]:
    errors: list[SubtopicError] = []
    options = vars(request.read_options(boundaries=boundaries))
    return list(read_bytes(upload.data, upload.name, on_error=errors.append, **options)), errors


def _latest(sources: Sequence[_Source]) -> tuple[list[_Source], dict[str, str]]:
    """Let the last saved result of a text stand for its source, and for earlier ones."""
    by_drop = sorted(sources, key=lambda source: source.upload.drop)
    saved = {each.document.text: each.upload.name for each in by_drop if each.document.saved}
    shown, replaced = [], {}
    for source in sources:
        name = source.upload.name
        if (latest := saved.get(source.document.text, name)) == name:
            shown.append(source)
        else:
            replaced[name] = latest
    standing = {source.upload.name for source in shown}
    return shown, {old: new for old, new in replaced.items() if old not in standing}


def _for_editor(result: Segmentation) -> dict[str, Any]:
    """Return the units, where each lies in the source, and those that open a paragraph."""
    text = "".join(segment.text for segment in result.segments)
    document = Document(text, layout=result.layout)
    starts = [start for start, _ in result.units]
    provenance = Provenance(document)
    places = [provenance.fields(*unit) for unit in result.units]
    if transcript := Transcript.of(result):
        openings = {paragraph.start: paragraph.speaker for paragraph in transcript.paragraphs}
    else:
        openings = dict.fromkeys(read_structure(document).paragraphs.tolist(), "")
    return {
        "name": str(result.id),
        "lang": result.lang,
        "is_speech": bool(transcript),
        "units": [text[start:end] for start, end in result.units],
        "starts": starts,
        "times": [clock(place["start_time"]) for place in places if "start_time" in place],
        "pages": [place["pages"][0] for place in places if "pages" in place],
        "headings": [bisect_right(starts, each.start) - 1 for each in result.layout.headings],
        "paragraphs": {bisect_right(starts, at) - 1: speaker for at, speaker in openings.items()},
    }
