"""An essay's paragraphs, numbered as its author would number them."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from subtopic.arrays import Vectors
from subtopic.document import Document, Span
from subtopic.segmenter.pipeline import Analyzed, Pipeline, Split
from subtopic.text.analysis import Analysis, Units
from subtopic.text.characters import utf8_size
from subtopic.text.flow import Flow
from subtopic.text.meaning import unit_vectors
from subtopic.text.pipeline import find_units
from subtopic.text.prose import Prose, find_prose

# Sizes are in bytes of UTF-8, which suits both languages: a word takes six, a character three.
_LONGEST_TITLE, _LONGEST_LINE, _LONGEST_LABEL = 120, 80, 45

_STOP = re.compile(r"[.!?。！？…][\W_]*$")
_QUESTION = re.compile(r"[^.。，：\n]*[?!？！][\W_]*")
_CLAUSE = re.compile(r"[，；;]|[,:：、—][\W_]*$|^[\"“「『].*[\"”」』]$")
_SPEECH = re.compile(r"^[\"“「『]|[:：]\s*[\"“「『].*[\"”」』]$|[.,!?][\"”]$")
_EMPHASIS = re.compile(r"[^，,]*[!！…][\W_]*")
_QUOTATION = re.compile(r'“[^“”]{1,600}”|「[^「」]{1,600}」|"(?<![^\s(:,]")[^"]{1,600}"(?!\w)')
_GREETING = re.compile(
    r"(?i)(?:dear|to whom|hello|hi|good \w+|mrs?|ms|dr|prof)\b"
    r"|[亲親尊][爱愛敬]的|(?:大家|[你您][们們]?)好\W*$"
)
_FIELD = re.compile(r"[^\W\d][\w ]{1,15}[:：].*|.*\d.*")  # "Name: Ann", "Period 3", a date
_EPIGRAPH = re.compile(r"[题題后後][记記]\W*$")
_REFERENCES = re.compile(
    r"(?i)\W*(?:works? (?:cited|consulted)|references?(?: list)?|bibliography|sources?|citations?"
    r"|[参參]考(?:文[献獻]|[资資]料|[书書]目)|[资資]料[来來]源|引用文[献獻])\s*(?:[:：\n]|\W*$)"
)
_END_MATTER = re.compile(
    r"(?i:\W*(?:(?:total )?word ?count|(?:about )?[\d,]+ words\W*$|words\W+\d|字[数數]"
    r"|(?:全文)?[共约約]?\s*\d+\s*字\W*$|(?:https?://|www\.)\S+$))"
    r"|(?:[A-Za-z_]+,? ){0,2}[A-Z][A-Za-z_]*\W*$"  # a name
    r"|\[\d+\]|[A-Z][\w-]+, [A-Z][\w-]*\b[\w ]{0,20}[.,].{0,200}\b(?:19|20)\d\d[).,]"  # a citation
)
_SIGN_OFF = re.compile(
    r"(?i)\W*(?:(?:yours? )?(?:sincer\w+|faithfully|true?ly|respectfully)|yours|love|from"
    r"|(?:\w+ )?(?:regards|wishes)|signed|thanks|thank you|the end)\s*(?:[,:\n][^.!?]*\W*$|\W*$)"
    r"|此致|敬[礼禮]|祝[您你]|[谢謝]{2}大家|——"
)


@dataclass(frozen=True)
class Essay:
    """The body of an essay: what is left without its headings, references and signature."""

    document: Document
    spans: Sequence[Span]  # of the sentences, in the document's text
    edges: list[int]  # the first sentence of each paragraph, and then the number of sentences
    blind: Analyzed  # the sentences alone, with no trace of the author's breaks

    @classmethod
    def of(cls, document: Document, pipeline: Pipeline) -> "Essay":
        """Take a document that has some text. Breaks that it gives stand as they are."""
        lang = pipeline.options.lang
        if document.boundaries is not None:
            from subtopic.evaluation.gold import Gold

            gold = Gold.given(document, lang=lang)
            edges = [0, *gold.boundaries, len(gold.units)]
            return cls(document, gold.units, edges, pipeline.analyze(pipeline.split(gold.blind)))
        # Lines such as "Name: Ann", or a story's dialogue, do not make an essay a transcript.
        layout = document.layout
        unspoken = replace(document, layout=replace(layout, turns=())) if layout.turns else document
        whole = find_units(unspoken, "sentence", lang)
        paragraphs = _paragraphs(document, whole)
        body = [unit for paragraph in paragraphs for unit in range(*paragraph)]
        texts, offsets = whole.unit_texts(), whole.offsets.tolist()
        blind = Document.from_sentences(
            [texts[unit] for unit in body],
            id=document.id,
            lang=whole.lang,
            words=document.words and [document.words[unit] for unit in body],
        )
        spans = [(offsets[unit], offsets[unit + 1]) for unit in body]
        edges = [0, *accumulate(end - start for start, end in paragraphs)]
        starts = np.array([0, *(end for _, end in blind.units or ())])
        levels = np.zeros(len(body), np.int64)
        units = Units(blind.text, whole.lang, starts, levels > 0, levels, Flow(blind.text))
        return cls(document, spans, edges, pipeline.analyze(Split(blind, units)))

    @property
    def analysis(self) -> Analysis:
        return self.blind.analysis

    @cached_property
    def paragraphs(self) -> list[Span]:
        return list(pairwise(self.edges))

    @cached_property
    def sentences(self) -> list[str]:
        return self.analysis.unit_texts()

    @cached_property
    def prose(self) -> Prose:
        return find_prose(self.blind.document, self.analysis)

    @cached_property
    def may_open(self) -> list[bool]:
        """For each sentence: it follows a full stop, and is not in the middle of a quotation."""
        text, offsets = self.analysis.text, self.analysis.offsets.tolist()
        found = [False, *(bool(_STOP.search(each[-10:])) for each in self.sentences[:-1])]
        for start, end in self.paragraphs:
            for quotation in _QUOTATION.finditer(text, offsets[start], offsets[end]):
                first, last = (bisect(offsets, at) for at in quotation.span())
                last -= offsets[last - 1] == quotation.end()
                found[first:last] = [False] * (last - first)
        return found

    @cached_property
    def _size_before(self) -> list[int]:
        return [0, *accumulate(utf8_size(sentence) + 1 for sentence in self.sentences)]

    def size_of(self, start: int, end: int) -> int:
        """Return the size of a run of sentences, in bytes of UTF-8."""
        return self._size_before[end] - self._size_before[start]

    @property
    def size(self) -> int:
        return self._size_before[-1]

    @cached_property
    def sentence_vectors(self) -> Vectors:
        return unit_vectors(self.analysis.words)

    @cached_property
    def paragraph_vectors(self) -> Vectors:
        return np.add.reduceat(self.sentence_vectors, self.edges[:-1])


def is_customary(before: str, after: str) -> bool:
    """Whether custom puts a break between two sentences: around speech, verse or an outcry."""
    if utf8_size(after) <= _LONGEST_LABEL and _EMPHASIS.fullmatch(after):
        return True
    return any(
        _SPEECH.search(text[-1000:])
        or (utf8_size(text) <= _LONGEST_LINE and not _STOP.search(text))
        for text in (before, after)
    )


def _paragraphs(document: Document, whole: Units) -> list[Span]:
    """Return the units of each paragraph of the body. A list goes with the paragraph above."""
    is_heading, opens = whole.heading_levels > 0, whole.opens_paragraph.copy()
    is_aside = np.zeros_like(opens)
    for start, end, role in document.layout.parts:
        first, last = whole.offsets.searchsorted((start, end - 1), "right") - 1
        if role == "item":
            opens[first : last + 1] = False
        else:
            is_aside[first : last + 1] = True
    is_apart = is_heading | is_aside
    opens[1:] |= is_apart[1:] != is_apart[:-1]
    blocks = list(pairwise([0, *(np.flatnonzero(opens[1:]) + 1).tolist(), len(whole)]))
    texts = [whole.text[whole.offsets[a] : whole.offsets[b]].strip() for a, b in blocks]

    first = _count_front_matter(texts)
    last = _find_end_matter(texts, first)
    body = [
        blocks[at]
        for at in range(first, last)
        if not is_aside[blocks[at][0]]
        and not (is_heading[blocks[at][0]] and utf8_size(texts[at]) <= _LONGEST_TITLE)
        and not (
            at + 1 < last and _is_label(texts[at]) and utf8_size(texts[at + 1]) > _LONGEST_LABEL
        )
    ]
    return body or blocks


def _count_front_matter(texts: Sequence[str]) -> int:
    """Count the opening blocks that are a name, a class, a date, a title or a greeting."""
    epigraphs = (at + 1 for at, text in enumerate(texts[:-1][:6]) if _EPIGRAPH.search(text[-20:]))
    count, has_title = next(epigraphs, 0), False
    for text, following in pairwise(texts[count:]):
        lines = [line.strip() for line in text.splitlines()]
        # Under a title, a question is the essay's first line.
        is_title = _QUESTION.fullmatch(text) and (not has_title or _is_label(following))
        if not (
            all(map(_is_heading_line, lines)) or (is_title and utf8_size(text) <= _LONGEST_LINE)
        ):
            break
        count += 1
        has_title |= not all(map(_FIELD.fullmatch, lines))
    # Verse has short lines and no stops all the way down.
    size = utf8_size("".join(texts[:count]))
    return 0 if size > max(2 * _LONGEST_TITLE, utf8_size("".join(texts[count:]))) else count


def _find_end_matter(texts: Sequence[str], first: int) -> int:
    """Return the block at which references, a word count or a signature begin."""
    later = range(first + 1, len(texts))
    last = next((at for at in later if _REFERENCES.match(texts[at])), len(texts))
    for at in reversed(range(first + 1, last)):
        text, is_short = texts[at], utf8_size(texts[at]) <= _LONGEST_TITLE
        is_name = at + 1 == last and all(map(_is_label, text.splitlines()))
        if is_name or _END_MATTER.match(text) or (is_short and _SIGN_OFF.match(text)):
            last = at
        elif utf8_size(text) > _LONGEST_LABEL:
            break
    return last


def _is_heading_line(line: str) -> bool:
    if utf8_size(line) > _LONGEST_LINE:
        return utf8_size(line) <= _LONGEST_TITLE and _is_title_case(line)
    is_address = _GREETING.match(line) and utf8_size(line) <= _LONGEST_LABEL
    is_unstopped = not _STOP.search(line) and not line.endswith(("，", "；", "："))
    return bool(is_unstopped or is_address or _is_title_case(line) or _is_label(line.rstrip("：")))


def _is_label(text: str) -> bool:
    """Whether a line is a subheading or a name, and not a sentence that lacks its stop."""
    if utf8_size(text) > _LONGEST_TITLE or _CLAUSE.search(text):
        return False
    return _is_title_case(text) or (utf8_size(text) <= _LONGEST_LABEL and not _STOP.search(text))


def _is_title_case(text: str) -> bool:
    words = [word for word in re.findall(r"[^\W\d_][\w'’]*", text) if len(word) > 3]
    return len(words) > 1 and not text.isupper() and all(word[0].isupper() for word in words)
