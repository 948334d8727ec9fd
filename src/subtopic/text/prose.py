"""Which of a text is the author's own wording, and which is code, markup, addresses or names."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from subtopic.arrays import Flags, Ints
from subtopic.document import Document, Span, Turn
from subtopic.text.analysis import Analysis
from subtopic.text.characters import WIDE, lazy_pattern

# What a unit is. The higher, the better it can speak for a segment.
CODE, ASIDE, HEADING, SENTENCE = range(4)  # an aside is a table, a figure or a caption

SHORTEST_HASH = 7

_KINDS = {
    "code": CODE,
    "markup": CODE,
    "front_matter": CODE,
    "table": ASIDE,
    "figure": ASIDE,
    "caption": ASIDE,
}
_ADDRESS = r"[!#-'*-;=?-Z^-z~]"  # a character of one
# Each pattern is tried only on a text that holds its sign, which is far quicker to look for.
# One character is quicker still.
_MARKUP = [
    (sign, lazy_pattern(pattern))
    for sign, pattern in (
        ("://", f"://{_ADDRESS}+"),
        ("www.", rf"www\.{_ADDRESS}+"),
        ("@", r"(?a)(?<![\w.+-])[\w.+-]{1,64}@[\w-]+\.[\w.-]+"),
        ("/", r"(?a)/(?<![\w/]/)[\w.-]+/[\w./-]+"),  # a path
        ("-", r"-(?:[0-9a-f]{4}-){3}[0-9a-f]{12}"),  # the rest of a UUID
        ("](", r"\]\([^()\n]{1,500}\)"),
        ("]:", r"(?m)^ {0,3}\[[^\]^\n]{1,100}\]: +\S+$"),
        ("<", r"</?[A-Za-z][\w.:-]*(?:\s+[\w:@-]+=[^<>]{1,500}|\s*/)?>|<!--[^<]{0,2000}?-->"),
        ("{", r"\{[#.:][^{}\n]{1,200}\}|\{[{%][^{}]{1,500}[}%]\}"),
        ("&", r"&[a-z]{2,8};"),
        ("\\", r"\\[A-Za-z]{2,}"),
        (":::", r":::+ ?\w*"),
        (":`", r":[a-z:]{2,20}:(?=`)"),
        ("::", r"\.\. [\w:-]{1,40}::"),
        ("[!", r"\[![A-Z]+\]"),
    )
]
# A plain string has no layout, but is often Markdown.
_BLOCKS = [
    ("```", lazy_pattern(r"(?m)^ *```.*\n(?:(?! *```).*\n)* *```"), CODE),
    ("|", lazy_pattern(r"(?m)^\|.*\|\r?$"), ASIDE),
    ("# ", lazy_pattern(r"(?m)^#{1,6} .*"), HEADING),
]
# What a transcriber notes beside the words: "[Music]", "(laughs)", "（笑）".
_SOUND = lazy_pattern(
    r"\[[^\W\d][^\[\]]{0,40}\]|[(（【]"
    r"(?i:(?:laugh|chuckl|applau|music|inaudible|crosstalk|sigh|cough)\w*|笑[声聲]?|掌[声聲]|音[乐樂])"
    r"[)）】]"
)
_NAME = lazy_pattern(rf"[{WIDE}]{{2,}}|[^\W\d_{WIDE}]{{2,}}")


class Prose(NamedTuple):
    kinds: Ints  # for each unit
    foreign: list[Span]  # markup, addresses, noted sounds and speakers' names, by their starts
    is_own: Flags  # for each use of a keyword: it lies outside those


def find_prose(document: Document, analysis: Analysis) -> Prose:
    text, offsets = analysis.text, analysis.offsets
    kinds = np.where(analysis.heading_levels, HEADING, SENTENCE)
    parts = [
        (*part[:2], _KINDS[part.role]) for part in document.layout.parts if part.role in _KINDS
    ]
    if not (document.layout.parts or document.layout.cues):
        parts += [
            (*match.span(), kind)
            for sign, pattern, kind in _BLOCKS
            if sign[0] in text and sign in text
            for match in pattern.finditer(text)
        ]
    header_end = document.layout.header_end
    for start, end, kind in (part for part in parts if part[0] >= header_end):
        first, last = offsets.searchsorted((start, end - 1), "right") - 1
        kinds[first : last + 1] = kinds[first : last + 1].clip(max=kind)

    patterns = [pattern for sign, pattern in _MARKUP if sign[0] in text and sign in text]
    markup = [match.span() for pattern in patterns for match in pattern.finditer(text)]
    if markup:
        labels = covered([(0, header_end), *(t[:2] for t in document.layout.turns)], len(text))
        marked = np.add.reduceat(np.append(covered(markup, len(text)) & ~labels, 0), offsets[:-1])
        is_mostly_markup = (2 * marked > np.diff(offsets)) & (kinds == SENTENCE)
        kinds[is_mostly_markup] = ASIDE
    if document.layout.cues or document.layout.turns:
        markup += [match.span() for match in _SOUND.finditer(text)]
    foreign = sorted(markup + speakers_names(text, document.layout.turns))
    return Prose(kinds, foreign, _own_keywords(analysis, foreign))


def _own_keywords(analysis: Analysis, foreign: list[Span]) -> Flags:
    """Keywords that the user gave all count."""
    words = analysis.words
    if not foreign or words.spans is None or words.keyword_tokens is None:
        return np.ones(len(words.keywords), np.bool_)
    starts = analysis.flow.to_source(words.spans[words.keyword_tokens, 0])
    return ~covered(foreign, len(analysis.text))[starts]


def covered(spans: list[Span], length: int) -> Flags:
    is_covered = np.zeros(length, np.bool_)
    for start, end in spans:
        is_covered[start:end] = True
    return is_covered


def is_hash(word: str) -> bool:
    """Does it go between letters and digits more often than names such as "H1N1pdm" do?"""
    if len(word) < SHORTEST_HASH or word.isalpha():
        return False
    changes = sum(a.isdigit() != b.isdigit() for a, b in pairwise(word))
    is_hex = changes > 0 and not word.strip("0123456789abcdef")
    return is_hex or changes > (3 if len(word) > 8 else 4)


def speakers_names(text: str, turns: Sequence[Turn]) -> list[Span]:
    """Find each word of the speakers' names, wherever it is said. "Rose" is not "rose"."""
    speakers = {re.split(r"[(（|]", turn.speaker)[0] for turn in turns}
    names = {name for speaker in speakers for name in _NAME.findall(speaker) if not name.islower()}
    if not names:
        return []
    choices = "|".join(sorted(names, key=len, reverse=True))
    return [match.span() for match in re.finditer(f"(?<![A-Za-z])(?:{choices})(?![a-z])", text)]
