"""An essay's paragraphs, as a teacher would count them."""

import re
from dataclasses import replace

from subtopic.document import Document
from subtopic.evaluation.gold import Gold
from subtopic.text import analyze

_OPENING_LINES = 4  # a title, a name, a date and a greeting
_LONGEST_LABEL = 80  # in UTF-8 bytes, which suits Chinese as well as English
_SENTENCE_END = re.compile(r"[.!?。！？…][\W_]*$")
_SPEECH = re.compile(r"^[\"“「『]|[:：]\s*[\"“「『].*[\"”」』]$|[.,!?][\"”]$")


def paragraphs_of(document: Document, lang: str | None) -> Gold:
    """Take the breaks, but leave a title or a greeting as an unseen part of the first paragraph."""
    if document.boundaries is not None:
        return Gold.given(document, lang=lang)
    analysis = analyze(document, lang=lang)
    levels = analysis.heading_levels.copy()
    for unit, text in enumerate(analysis.unit_texts()[:-1][:_OPENING_LINES]):
        if not levels[unit] and not (analysis.opens_paragraph[unit + 1] and _is_label(text)):
            break
        levels[unit] = 1
    return Gold.from_layout(document, replace(analysis, heading_levels=levels), "paragraphs")


def is_customary(before: str, after: str) -> bool:
    """Whether custom puts a break between two sentences: around speech, or a signature."""
    return any(_is_label(text) or _SPEECH.search(text[-1000:]) for text in (before, after))


def _is_label(text: str) -> bool:
    return len(text.encode(errors="replace")) <= _LONGEST_LABEL and not _SENTENCE_END.search(text)
