"""A document's tokens, each with what a title needs to know of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from subtopic.arrays import Flags, Ints
from subtopic.document import Span
from subtopic.rows import owners
from subtopic.text import chinese
from subtopic.text.analysis import Analysis
from subtopic.text.prose import HEADING, Prose, covered
from subtopic.titles.forms import form_facts
from subtopic.titles.network import Network, Rows
from subtopic.titles.people import addressed
from subtopic.titles.tagging import english_tags, tagger_inputs
from subtopic.titles.tagging_kernel import (
    LOWER_CASE,
    correct,
    number_terms,
    seldom_bare,
    shapes_of,
    with_unit_ends,
)
from subtopic.titles.words import closed_classes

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
        is_singular: Flags = self.facts["is_singular"] > 0
        return is_singular & seldom_bare(self.letters, self.tokens, len(self.forms))

    def in_own_script(self, words: str) -> str:
        return chinese.in_script_of(self.text[:SAMPLE], words) if self.lang == "zh" else words

    def edges(self, siblings: Sequence[Span]) -> Ints:
        """Return the token at which each of adjoining spans of units starts, and the last's end."""
        return self.starts[[*(start for start, _ in siblings), siblings[-1][1]]]


def tag(analysis: Analysis, prose: Prose, tagger: Network, rows: Rows) -> Tagged:
    words, lang = analysis.words, analysis.lang
    flow = analysis.flow
    text, offsets = flow.text, flow.from_source(analysis.offsets)
    if text.isupper() and len(lowered := text.lower()) == len(text):  # as in broadcast captions
        text = lowered
    starts, forms = words.token_starts + np.arange(len(offsets)), [*words.forms, ""]
    assert words.spans is not None
    tokens, spans = with_unit_ends(words.tokens, words.spans, starts, offsets, len(forms) - 1)
    facts = form_facts(words, lang)
    known = np.append(words.of_forms(rows.of), 0)[tokens]

    letters = facts["dictionary_tag"][tokens]
    if lang == "en":
        fixed = facts["fixed_tag"]
        open_class = ((fixed == ord("?")) | (fixed == ord("S")))[tokens].nonzero()[0]
        inputs = tagger_inputs(shapes_of(text, spans), facts["ending"][tokens], known, open_class)
        letters[open_class] = english_tags(inputs, tagger)
    elif lang == "de":  # its nouns have capitals
        letters[shapes_of(text, spans) == LOWER_CASE] = ord("A")
    correct(letters, tokens, facts, spans)

    foreign = addressed(text)
    if foreign or prose.foreign or prose.kinds.min(initial=HEADING) < HEADING:
        places = flow.from_source(np.array(prose.foreign, np.int64).ravel()).reshape(-1, 2)
        foreign += [(start, end) for start, end in places.tolist()]
        is_foreign = covered(foreign, len(text) + 1)[spans[:, 0]]
        is_foreign |= prose.kinds[owners(starts)] < HEADING
        letters[is_foreign & (letters != ord(" "))] = ord(".")
    terms = number_terms(letters, tokens, facts["stem"])
    return Tagged(text, lang, forms, facts, starts, spans, tokens, known, terms, letters)
