"""The language in which a report speaks to its reader."""

from collections.abc import Iterable

from subtopic.document import Document
from subtopic.text.chinese import simplify
from subtopic.text.detection import detect_language

_SAMPLE = 500  # characters of each document
_TRADITIONAL_SHARE = 0.05  # in Traditional text about a quarter differ from Simplified


def report_language(documents: Iterable[Document]) -> str:
    """Return Chinese, in the documents' own script, if most of them are in it; else English."""
    written = [document for document in documents if document.text.strip()]
    chinese = [d.text for d in written if (d.lang or detect_language(d.text)) == "zh"]
    if 2 * len(chinese) <= len(written):
        return "en"
    sample = "".join(text[:_SAMPLE] for text in chinese)
    traditional = sum(map(str.__ne__, sample, simplify(sample)))
    return "zh-Hant" if traditional > _TRADITIONAL_SHARE * len(sample) else "zh-Hans"
