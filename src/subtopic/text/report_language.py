"""The language in which a report speaks to its reader."""

from collections.abc import Iterable

from subtopic.document import Document
from subtopic.text.chinese import is_traditional
from subtopic.text.detection import detect_language

_SAMPLE = 500  # characters of each document


def report_language(documents: Iterable[Document]) -> str:
    """Return Chinese, in the documents' own script, if most of them are in it; else English."""
    written = [document for document in documents if document.text.strip()]
    chinese = [d.text for d in written if (d.lang or detect_language(d.text)) == "zh"]
    if 2 * len(chinese) <= len(written):
        return "en"
    sample = "".join(text[:_SAMPLE] for text in chinese)
    return "zh-Hant" if is_traditional(sample) else "zh-Hans"
