# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
# mypy: disable-error-code="untyped-decorator, no-any-return"
"""Each segment's likeliest phrases, worded for a heading and judged by how they read."""

from __future__ import annotations

from typing import NamedTuple

import cython
import numpy as np
from cython import bint, double, longlong

from subtopic.arrays import Ints
from subtopic.titles.grammar import COLLOCATION, LINKED, NOUN, QUESTION, TO_DO
from subtopic.titles.network import shipped
from subtopic.titles.phrases_kernel import shortlist
from subtopic.titles.tagged import Tagged
from subtopic.titles.terms_kernel import find_uses, ranks, term_inputs
from subtopic.titles.words import listed

LONGEST_TITLE = 60  # characters
JUDGED = 12  # of a segment's phrases, by the network's scores

# The network knows how near a phrase's words are to a heading's. These factors are for the rest.
SINGLE_WORD = cython.declare(double, 0.75)
COMMON_WORD = cython.declare(double, 0.7)  # alone, and no name: "The model" could head any part
VAGUE = cython.declare(double, 0.5)
# Words that meet once, in a long run or by a loose link, are often no phrase.
ACCIDENTAL = cython.declare(double, 0.7)


class Phrase(NamedTuple):
    score: float
    text: str
    terms: frozenset[int]
    pairs: bool = False  # could it stand on one side of "and"?
    has_article: bool = False


def best_phrases(tagged: Tagged, edges: Ints) -> list[list[Phrase]]:
    """Return each segment's phrases. One that has none gets its likeliest word."""
    found: list[list[Phrase]] = [[] for _ in range(len(edges) - 1)]
    uses, weights = find_uses(tagged, edges), shipped()
    if not len(uses.firsts):
        return found
    likely = weights.terms.probabilities(term_inputs(tagged, edges, uses, weights.heading_counts))
    phrases, inputs = shortlist(tagged, edges, uses, likely, weights.heading_counts)
    scores = weights.phrases.probabilities(inputs).astype(float)
    best = ranks(scores, phrases.segments, len(found)) < JUDGED
    rows: longlong[:, :] = np.array(phrases)[:, best]
    best_scores: double[::1] = scores[best]
    wording: _Wording = _Wording(tagged)
    at: longlong
    for at in range(len(best_scores)):
        if phrase := wording.judged(best_scores[at], rows[:, at]):
            found[rows[0, at]].append(phrase)
    for item in np.argsort(-likely).tolist() if not all(found) else []:
        at = uses.firsts[item]
        if not found[uses.segments[item]] and tagged.tags[at] != "-":
            text = wording.spelling(at, at + 1)[:LONGEST_TITLE]
            found[uses.segments[item]].append(Phrase(0, text, frozenset([tagged.terms[at]])))
    return found


@cython.final
@cython.cclass
class _Wording:
    _text: str
    _lang: str
    _tags: str
    _forms: list[str]
    _spans: longlong[:, ::1]
    _tokens: longlong[::1]
    _terms: longlong[::1]
    _needs_article: cython.uchar[::1]
    _vague: frozenset[str]
    _close_links: frozenset[str]

    def __init__(self, tagged: Tagged) -> None:
        self._text, self._lang, self._tags = tagged.text, tagged.lang, tagged.tags
        self._forms, self._spans = tagged.forms, tagged.spans
        self._tokens, self._terms = tagged.tokens, tagged.terms
        self._needs_article = tagged.needs_article.view(np.uint8)
        self._vague = listed(tagged.lang, "vague")
        self._close_links = listed(tagged.lang, "close_links")

    @cython.cfunc
    def judged(self, score: double, row: longlong[:]) -> Phrase | None:
        """Take the fields of one of `Phrases`. Return None if it cannot be a title."""
        start: longlong = row[1]
        end: longlong = row[2]
        kind = row[3]
        is_single: bint = end - start == 1
        is_chinese: bint = self._lang == "zh"
        text: str = self._worded(start, end, kind)
        has_article: bint = (
            is_single and self._needs_article[self._tokens[start]] and text.islower()
        )
        text = f"the {text}" if has_article else text
        terms: list[int] = []
        nouns: longlong = 0
        is_loose: bint = self._lang == "en" and kind == LINKED
        at: longlong
        for at in range(start, end):
            if self._terms[at] >= 0:
                terms.append(self._terms[at])
            nouns += self._tags[at] in "NM"
            is_loose = is_loose and self._form(at) not in self._close_links
        distinct = frozenset(terms)
        if not 1 < len(text) <= LONGEST_TITLE or len(distinct) < len(terms):
            return None
        is_vague: bint = self._form(end - 1) in self._vague or (
            kind == LINKED and self._form(start) in self._vague
        )
        is_long: bint = nouns > (1 if is_chinese else 2) and kind == NOUN
        is_accidental: bint = row[5] == 1 and (is_long or is_loose or self._tags[start] == "E")
        is_common: bint = is_single and (len(text) < 3 if is_chinese else text.islower())
        score *= (SINGLE_WORD if is_single else 1) * (COMMON_WORD if is_common else 1)
        score *= (VAGUE if is_vague else 1) * (ACCIDENTAL if is_accidental else 1)
        is_firm: bint = row[4] > 1 or (row[5] > 1 and not is_single)
        is_noun: bint = self._tags[end - 1] in "NPM" and self._tags[start] != "V"
        pairs: bint = is_firm and is_noun and not is_vague and kind in (NOUN, COLLOCATION)
        return Phrase(score, text, distinct, pairs, has_article)

    @cython.cfunc
    def spelling(self, start: longlong, end: longlong) -> str:
        text: str = self._text[self._spans[start, 0] : self._spans[end - 1, 1]]
        return text if end - start == 1 else " ".join(text.split())

    @cython.cfunc
    def _worded(self, start: longlong, end: longlong, kind: int) -> str:
        """Return a phrase as it would stand within a heading, or "" if it cannot."""
        text: str = self.spelling(start, end)
        if self._lang in ("de", "zh", "ja"):  # where a capital is the word's own
            return text
        if kind == TO_DO:
            gerund = _gerund(self._form(start))
            return gerund and gerund + text[len(self.spelling(start, start + 1)) :]
        if start and self._tags[start - 1] != " ":
            return text
        # It opens a unit.
        is_name: bint = self._tags[start:end].lstrip("-")[:1] == "P"
        if self.spelling(start, start + 1).istitle() and not is_name:
            text = text[0].lower() + text[1:]
        return text + "?" if kind == QUESTION and self._form(end) == "?" else text

    @cython.cfunc
    def _form(self, token: longlong) -> str:
        return self._forms[self._tokens[token]]


def _gerund(verb: str) -> str:
    """Of "hireing", "hirring" and "hiring", the vocabulary knows the right one."""
    for stem in (verb + verb[len(verb) - 1], verb.removesuffix("e"), verb):
        if stem + "ing" in shipped().rows:
            return stem + "ing"
    return ""
