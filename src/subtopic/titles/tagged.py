"""A document's tokens, each with what a title needs to know of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from subtopic.arrays import Flags, Ints
from subtopic.document import Span
from subtopic.rows import owners
from subtopic.text import chinese
from subtopic.text.analysis import Analysis
from subtopic.text.flow import Flow
from subtopic.text.prose import HEADING, Prose, covered
from subtopic.text.spellings_kernel import number_strings, texts_of
from subtopic.titles.forms import HASH_SIGN, JOINER, SUFFIX, WORD, facts_of
from subtopic.titles.network import Network
from subtopic.titles.people import addressed
from subtopic.titles.tagging import english_tags
from subtopic.titles.words import closed_classes

CONTENT = "NPAEGVvMnS"
SAMPLE = 5000  # characters that show whether Chinese is Traditional

Letters = NDArray[np.uint8]


@dataclass(frozen=True)
class Tagged:
    """Each unit ends in an empty token, the last of `forms`, so that no phrase crosses its edge."""

    text: str
    lang: str
    forms: list[str]
    facts: NDArray[np.void]  # for each form
    starts: Ints  # each unit's first token
    # For each token:
    spans: Ints
    tokens: Ints  # into `forms`
    rows: Ints  # of the shipped vocabulary
    terms: Ints  # the same for all forms of a stem, or -1 where it cannot carry a title
    letters: Letters  # its tag

    @cached_property
    def tags(self) -> str:
        return self.letters.tobytes().decode()

    @cached_property
    def conjunction(self) -> str:
        """The language's "and", with any spaces around it, or "" if we do not know it."""
        word = next((form for form, tag in closed_classes(self.lang).items() if tag == "C"), "")
        return self.in_own_script(word) if self.lang in ("zh", "ja") else word and f" {word} "

    @cached_property
    def needs_article(self) -> Flags:
        """For each form: is it an English singular that this text seldom uses bare?"""
        if self.lang != "en":
            return np.zeros(len(self.forms), np.bool_)
        is_head = _among(self.letters, "N") & ~_among(np.roll(self.letters, -1), "NP")
        is_bare = _among(np.roll(self.letters, 1), "ICGVv. ")
        heads, bare = (
            np.bincount(self.tokens[f], minlength=len(self.forms))
            for f in (is_head, is_head & is_bare)
        )
        needs: Flags = self.facts["is_singular"] & (3 * bare < heads)
        return needs

    def in_own_script(self, words: str) -> str:
        return chinese.in_script_of(self.text[:SAMPLE], words) if self.lang == "zh" else words

    def edges(self, siblings: Sequence[Span]) -> Ints:
        """Return the token at which each of adjoining spans of units starts, and the last's end."""
        return self.starts[[*(start for start, _ in siblings), siblings[-1][1]]]

    def spelling(self, start: int, end: int) -> str:
        return " ".join(self.text[self.spans[start, 0] : self.spans[end - 1, 1]].split())


def tag(analysis: Analysis, prose: Prose, tagger: Network, rows: dict[str, int]) -> Tagged:
    words, lang = analysis.words, analysis.lang
    flow = analysis.flow or Flow(analysis.text)
    text, offsets = flow.text, flow.from_source(analysis.offsets)
    if text.isupper() and len(lowered := text.lower()) == len(text):  # as in broadcast captions
        text = lowered
    starts, forms = words.token_starts + np.arange(len(offsets)), [*words.forms, ""]
    is_token = np.ones(starts[-1], np.bool_)
    is_token[starts[1:] - 1] = False
    tokens, spans = np.full(len(is_token), -1), np.empty((len(is_token), 2), np.int64)
    assert words.spans is not None
    tokens[is_token], spans[is_token] = words.tokens, words.spans
    spans[~is_token] = offsets[1:, None]

    facts = facts_of(forms, lang)
    _, firsts, stems = np.unique(facts["stem"], return_index=True, return_inverse=True)
    terms = np.where(facts["stem"], firsts[stems], -1)[tokens]
    letters, fixed = facts["dictionary_tag"][tokens], facts["fixed_tag"][tokens]
    if lang == "en":
        spellings, spelt = number_strings(texts_of(text, spans))
        open_class = np.flatnonzero(_among(fixed, "?S"))
        letters[open_class] = english_tags(spellings, spelt, open_class, tagger, rows)
        letters[_among(letters, "GVv") & facts["is_light_verb"][tokens]] = ord("x")
    elif lang == "de":  # its nouns have capitals
        letters[list(map(str.islower, texts_of(text, spans)))] = ord("A")
    letters[_among(letters, CONTENT) & (terms < 0)] = ord("x")
    is_fixed = (fixed != ord("?")) & ((fixed != ord("S")) | _among(letters, "NP"))
    letters[is_fixed] = fixed[is_fixed]
    _join_compounds(letters, spans, facts["role"][tokens])

    is_foreign = prose.kinds[owners(starts)] < HEADING
    places = flow.from_source(np.array(prose.foreign, np.int64).ravel()).reshape(-1, 2)
    if foreign := [(start, end) for start, end in places.tolist()] + addressed(text):
        is_foreign |= covered(foreign, len(text) + 1)[spans[:, 0]]
    letters[is_foreign & is_token] = ord(".")
    terms[~_among(letters, CONTENT + "-")] = -1
    known = np.fromiter(map(rows.get, forms, repeat(0)), np.int64)[tokens]
    return Tagged(text, lang, forms, facts, starts, spans, tokens, known, terms, letters)


def _join_compounds(letters: Letters, spans: Ints, roles: Letters) -> None:
    """Keep "open-source", "Node.js", "COVID-19", "C++" and "#12" whole."""
    marks = np.flatnonzero(roles & (JOINER | SUFFIX))  # never last: a unit ends in an empty token
    touches = spans[marks + 1, 0] == spans[marks, 1]
    before = (roles[marks - 1] == WORD) & (spans[marks - 1, 1] == spans[marks, 0])
    after = (roles[marks + 1] == WORD) & touches

    joints = marks[(roles[marks] == JOINER) & before & after]
    last = letters[joints + 1]
    is_name = (last == ord("#")) & (letters[joints - 1] != ord("#"))
    letters[joints[~_among(last, "NPS#")] + 1] = ord("A")
    letters[joints[is_name] + 1] = ord("P")
    letters[joints - 1] = letters[joints] = ord("-")
    suffixes = marks[(roles[marks] != JOINER) & before]
    letters[suffixes - 1], letters[suffixes] = ord("-"), ord("P")
    signs = marks[(roles[marks] & HASH_SIGN > 0) & ~before & touches]
    letters[signs[letters[signs + 1] == ord("#")]] = ord("#")


def _among(letters: Letters, tags: str) -> Flags:
    return _table(tags).take(letters)


@cache
def _table(tags: str) -> Flags:
    return np.array([chr(code) in tags for code in range(128)])
