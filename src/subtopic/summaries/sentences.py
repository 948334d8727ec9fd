"""Which units could stand in a summary, and how well each would read there, out of its place."""

import re
from bisect import bisect_left, bisect_right
from itertools import pairwise

import numpy as np

from subtopic.arrays import Flags, Floats
from subtopic.document import Document
from subtopic.text.analysis import Analysis
from subtopic.text.characters import CLOSERS, HAN, QUOTES, TERMINATORS
from subtopic.text.prose import HEADING, SENTENCE, find_prose

FEWEST_KEYWORDS = 3
SPOKEN_KEYWORDS = 8  # a spoken sentence with fewer seldom stands alone
LETTERS = 0.85  # the least share of letters and spaces: less is a formula, or a row of figures

_STOPPED = re.compile(rf"[{TERMINATORS}][{CLOSERS}{QUOTES}*_]{{0,4}}$")
_BACK_MATTER = re.compile(
    r"(?i)[#\s\d.*]*(?:references|bibliography|works cited|literature cited|further reading"
    r"|(?:foot|end)notes|acknowledge?ments?|see also|external links|[参參]考(?:文[献獻]|[资資]料)"
    r"|致[谢謝]|literatur(?:verzeichnis)?)[\s:：*]*"
)
_CAPTION = re.compile(
    r"[*_]*(?:(?i:fig(?:ure|\.)?|table|chart|listing|algorithm|exhibit|photo)|[图圖表]) ?"
    rf"[A-Z]?\d+(?:[.-]\d+)*[a-z]?(?:[:：]|\.(?!\d)|\s+[-–—|A-Z{HAN}])"
)
_REFERENCE = re.compile(
    r"(?:[-*] )?(?:\[\^?\d+\]"
    r"|(?:\d+\. )?[A-Z][\w'’-]+,(?: [A-Z]\.)+[^()\n]{0,200}(?:\(|\. )(?:19|20)\d\d[a-z]?[).])"
)
_MARKUP = re.compile(r"://|www\.|\]\(|</?[A-Za-z][^<>]*>|[{}]")
_BULLET = re.compile(r"(?:[-*+•>]|\d{1,2}[.)])\s+")
# Each of these multiplies a sentence's worth.
_SIGNS = [
    (factor, re.compile(pattern, re.IGNORECASE))
    for factor, pattern in (
        # It says what the whole is about.
        (1.3, r"\b(?:this|our) (?:paper|article|work|study|report|talk|episode|essay|guide)\b"),
        (1.2, r"\bwe (?:have )?(?:present|propos|describ|introduc|show|conclud|f[io]u?nd)"),
        (1.2, r"\bin (?:summary|conclusion|short)\b|本文|[总總](?:之|的[来來][说說])|[综綜]上"),
        # It leans on what is not in the summary.
        (0.8, r"^(?:it|they|he|she|that|those|these|such|but|and|then|thus|also|however)\b"),
        (0.8, r"^(?:for (?:example|instance)|比如|例如|但是|然[后後]|[他她它])"),
        (0.6, r"\b(?:table|figure|fig\.|section|equation|appendix) \(?\d|\b(?:above|below)\b"),
        (0.6, r"[?？]\W*$"),
        # It is talk about the talk.
        (0.6, r"\b(?:u[mh]+|yeah|okay|thanks?|you know|i mean|hello|welcome)\b"),
        (0.6, r"[感谢謝][谢謝]|[有想们們][请請]|大家好|[欢歡]迎|各位|一下|[是对對]吧|[嗯呃]"),
        (0.8, rf"\b(\w+),? \1\b|([{HAN}]{{2,4}})\2"),
        # It stumbles, or is broken off or interrupted.
        (0.6, r"\b(\w+)(?:['’]\w+)?- ?\1| -- | \.\.\. |\[[a-z ]{4,30}\]"),
    )
]


def usable_sentences(document: Document, analysis: Analysis) -> tuple[list[str], Floats]:
    """Return each unit's text, and the factor of its worth, which is 0 if it cannot be used."""
    texts = _as_read(document, analysis)
    is_usable = _is_running_prose(texts, document, analysis)
    texts = [_BULLET.sub("", text, 1) if _BULLET.match(text) else text for text in texts]
    is_usable &= np.array([bool(text) and not _MARKUP.search(text) for text in texts], np.bool_)
    keywords = np.diff(analysis.words.keyword_starts)
    # Each test is dropped if nearly all fail it, as in captions with no stops or capitals.
    for passes in (
        [bool(_STOPPED.search(text[-8:])) for text in texts],
        [not text.lstrip("-–—.…")[:1].islower() and _is_closed(text) for text in texts],
        [sum(c.isalpha() or c in " ,，、" for c in t) >= LETTERS * (len(t) - 1) for t in texts],
        keywords >= FEWEST_KEYWORDS,
    ):
        if 5 * (kept := is_usable & passes).sum() > is_usable.sum():
            is_usable = kept
    factors = is_usable.astype(np.float64)
    if document.layout.cues or document.layout.turns:
        factors *= (keywords / SPOKEN_KEYWORDS).clip(0.1, 1)
    for unit in np.flatnonzero(is_usable).tolist():
        for factor, sign in _SIGNS:
            factors[unit] *= factor if sign.search(texts[unit]) else 1
    return texts, factors


def _as_read(document: Document, analysis: Analysis) -> list[str]:
    """In Chinese with no punctuation, a space stands where a caption ended, for want of a comma."""
    texts, flow = analysis.unit_texts(), analysis.flow
    if analysis.lang != "zh" or not flow or not document.layout.cues:
        return texts
    cues = flow.from_source(np.array([cue.start for cue in document.layout.cues])).tolist()
    for unit, (start, end) in enumerate(pairwise(flow.from_source(analysis.offsets).tolist())):
        if "，" not in texts[unit] and not _STOPPED.search(texts[unit][-8:]):
            edges = [start, *cues[bisect_right(cues, start) : bisect_left(cues, end)], end]
            texts[unit] = " ".join(w for a, b in pairwise(edges) for w in flow.text[a:b].split())
    return texts


def _is_running_prose(texts: list[str], document: Document, analysis: Analysis) -> Flags:
    """Also find the captions and references that no layout marks, as in a PDF or plain text."""
    kinds = find_prose(document, analysis).kinds
    is_prose: Flags = kinds == SENTENCE
    is_back_matter = is_aside = False
    for unit, text in enumerate(texts):
        start = analysis.offsets[unit]
        opens_line = analysis.text[max(start - 1, 0) : start] in "\r\n"
        if opens_line and _BACK_MATTER.fullmatch(text[:80].partition("\n")[0]):
            is_back_matter = True
        elif kinds[unit] == HEADING:
            is_back_matter = False
        opening = analysis.text[start : start + 250]  # a reference's stops cut it into units
        is_marked = bool(_CAPTION.match(opening) or (opens_line and _REFERENCE.match(opening)))
        if analysis.opens_paragraph[unit] or opens_line:
            is_aside = is_marked
        is_prose[unit] &= not (is_back_matter or is_aside or is_marked)
    return is_prose


def _is_closed(text: str) -> bool:
    return all(text.count(left) == text.count(right) for left, right in ("()", "[]", "（）", "“”"))
