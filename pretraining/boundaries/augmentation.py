"""An excerpt's words, now and then as they would come from a careless writer or a recogniser."""

import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import numpy as np

from pretraining.boundaries.excerpts import Excerpt
from pretraining.library import Library
from subtopic.rows import gather, owners, starts_of
from subtopic.text.vocabulary_kernel import renumber
from subtopic.text.words import Words

UNPUNCTUATED = 0.1  # of documents, as captions come
CARELESS = 0.3  # of documents, in which a paragraph may end with no stop, or with a colon
TYPED = 0.15  # of conversations, in which half the units lack their last mark
FOREIGN = 0.04  # of documents, as a language that the vocabulary lacks
NO_SPEAKERS, UNNAMED = 0.45, 0.07  # of conversations: no turns are marked, or no names are given


def foreign(words: Words) -> tuple[Words, str]:
    """Respell the words so that the vocabulary knows none, and give them no language."""
    forms = [f[::-1] + "q" * (len(f) % 3) if f[0].isalpha() else f for f in words.forms]
    return replace(words, forms=forms), "und"


def in_chinese(words: Words, rng: Random) -> Words:
    """Gloss the commonest English words, which hold the cues. The subject's own words stay."""
    glosses = _glossary()
    return replace(words, forms=[rng.choice(glosses.get(form, [form])) for form in words.forms])


@cache
def _glossary() -> dict[str, list[str]]:
    text = Path(__file__).with_name("glossary.toml").read_text(encoding="utf-8")
    entries = tomllib.loads(text)["glosses"].strip().replace("\n", "|").split("|")
    return {word: glosses for word, *glosses in map(str.split, entries)}


class Augmenter:
    def __init__(self, library: Library, seed: int):
        self.library, self.rng = library, np.random.default_rng(seed)
        self.trailing = [library.forms.index(mark) for mark in ":：…;；" if mark in library.forms]
        self.is_mark = np.array([not form[0].isalnum() for form in library.forms])

    def words(self, excerpt: Excerpt, plain: bool = False) -> tuple[Words, str]:
        """Return the words and their language."""
        library = self.library
        places, token_starts = gather(library.token_starts, excerpt.units)
        tokens = library.tokens[places].astype(np.int64)
        if not plain and not (kept := self._kept(excerpt, tokens, token_starts)).all():
            counts = np.bincount(owners(token_starts)[kept], minlength=len(excerpt.units))
            tokens, token_starts = tokens[kept], starts_of(counts)
        places, keyword_starts = gather(library.keyword_starts, excerpt.units)
        terms, keywords, _ = renumber(library.terms, library.keywords[places].astype(np.int64))
        if excerpt.merged is not None:
            edges = np.append(excerpt.merged, True)
            token_starts, keyword_starts = token_starts[edges], keyword_starts[edges]
        forms, tokens, _ = renumber(library.forms, tokens)
        words = Words(forms, tokens, token_starts, terms, keywords, keyword_starts, [])
        return (
            foreign(words) if not plain and self.rng.random() < FOREIGN else (words, excerpt.lang)
        )

    def speakers(self, speakers: np.ndarray | None, plain: bool = False) -> np.ndarray | None:
        if speakers is None or plain:
            return speakers
        if (draw := self.rng.random()) < NO_SPEAKERS:
            return None
        if draw < NO_SPEAKERS + UNNAMED:
            return np.append(0, np.diff(speakers) != 0).cumsum() % 2
        return speakers

    def _kept(self, excerpt: Excerpt, tokens: np.ndarray, starts: np.ndarray) -> np.ndarray:
        """Return which tokens stay, and change some of the others in place."""
        if self.rng.random() < UNPUNCTUATED:
            return ~self.is_mark[tokens]
        kept, opens = np.full(len(tokens), True), self.library.opens
        if excerpt.speakers is not None and self.rng.random() < TYPED:
            lasts = starts[1:][(np.diff(starts) > 1) & (self.rng.random(len(starts) - 1) < 0.5)] - 1
            kept[lasts] = ~self.is_mark[tokens[lasts]]
        elif self.rng.random() < CARELESS:
            closes = opens[(excerpt.units + 1) % len(opens)] & (np.diff(starts) > 1)
            lasts = starts[1:][closes & (self.rng.random(len(closes)) < 0.15)] - 1
            swapped = self.rng.random(len(lasts)) < 0.35
            kept[lasts[~swapped]] = ~self.is_mark[tokens[lasts[~swapped]]]
            tokens[lasts[swapped]] = self.rng.choice(self.trailing, swapped.sum())
        return kept
