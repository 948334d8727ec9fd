"""Check a class for the page."""

from functools import partial
from typing import Any

from subtopic.document import Document
from subtopic.errors import Message, log
from subtopic.feedback import check
from subtopic.feedback.report import Unread
from subtopic.feedback.roster import File, Submission, submissions, told_apart
from subtopic.feedback.wording import WORDING
from subtopic.server.jobs import Models
from subtopic.server.page.copies import Essay, newer_copies
from subtopic.server.page.notices import Notices, page_job
from subtopic.server.page.request import PageRequest, Upload
from subtopic.writers.feedback import report_csv, report_json, report_text
from subtopic.writers.html import feedback_page, handouts_page


def _check_class(request: PageRequest, models: Models, notices: Notices) -> dict[str, Any]:
    """Return what `subtopic check` writes in each format, and each student's own handout."""
    files = [(upload, _submissions(upload, request)) for upload in request.files]
    essays = [(upload, [*map(_essay, found.items())]) for upload, found in files]
    if copies := newer_copies(essays):
        return {"copies": copies}

    entries = told_apart([each for _, found in files for each in found.values()])
    for entry in entries:
        if isinstance(entry, Unread):
            _tell_of(entry, notices.lang)
    if not any(isinstance(entry, Document) for entry in entries):
        return {}
    options = request.options(models)
    report = check(entries, models.trained, prompt=request.prompt, **options)
    formats = {
        "html": feedback_page(report),
        "handouts": handouts_page(report),
        "csv": report_csv(report),
        "json": report_json(report),
        "text": report_text(report),
    }
    return {"formats": formats, "handouts": [handouts_page(report, [e]) for e in report.essays]}


check_class = partial(page_job, PageRequest, _check_class)


def _submissions(upload: Upload, request: PageRequest) -> dict[int, Submission]:
    found = submissions(File(upload.name, upload.data, upload.is_known), request.read_options())
    return {number: each for number, each in enumerate(found) if number not in upload.left_out}


def _essay(numbered: tuple[int, Submission]) -> Essay:
    number, (_, entry, student) = numbered
    return Essay(number, student, entry.text if isinstance(entry, Document) else "")


def _tell_of(unread: Unread, lang: str) -> None:
    cause = Message("unread", "{cause}", source=unread.name, cause=WORDING[lang].cause(unread))
    if unread.is_essay:
        log.error(unread.error or cause)
    else:
        log.warning(cause)
