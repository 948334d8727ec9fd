"""Check a class for the page."""

from typing import Any

from subtopic.document import Document
from subtopic.feedback import check
from subtopic.feedback.roster import File, roster
from subtopic.model import Model
from subtopic.server.page.notices import Notices
from subtopic.server.page.request import PageRequest
from subtopic.writers.feedback import report_csv, report_json, report_text
from subtopic.writers.html import feedback_page


def class_report(request: PageRequest, model: Model | None, notices: Notices) -> dict[str, Any]:
    """Return what `subtopic check` writes, in each of its formats."""
    files = (File(upload.name, upload.data, upload.is_known) for upload in request.files)
    entries = roster(files, request.read_options()) if request.files else [Document(request.text)]
    for entry in entries:
        if not isinstance(entry, Document):
            notices.unread(entry)
    if not any(isinstance(entry, Document) for entry in entries):
        return {}
    report = check(entries, model, prompt=request.prompt)
    return {
        "html": feedback_page(report),
        "csv": report_csv(report),
        "json": report_json(report),
        "text": report_text(report),
    }
