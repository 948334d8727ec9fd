"""What a token is: its plain form, and the keywords that it gives."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise

import Stemmer

from subtopic.text import chinese
from subtopic.text.characters import (
    COMMON_HAN,
    HAN,
    HANGUL,
    HIRAGANA,
    KATAKANA,
    LETTER,
    SOUTHEAST_ASIAN,
    lazy_pattern,
)
from subtopic.text.language import Language, load_language

LONGEST_WORD = 48  # anything longer is a hash or encoded data
DOTLESS_I = ("az", "tr")  # the languages in which "I" is the capital of "ı"

_PLAIN = str.maketrans("’ʼ‘", "'''", "\u00ad\u200c\u200d\u2060")
_HAN, _HANGUL, _HIRAGANA, _KATAKANA, _SOUTHEAST_ASIAN = (
    lazy_pattern(f"[{script}]") for script in (HAN, HANGUL, HIRAGANA, KATAKANA, SOUTHEAST_ASIAN)
)
_LETTER = lazy_pattern(f"[{LETTER}]")
_COMMON_HAN = lazy_pattern(f"[{COMMON_HAN}]+")
_CLUSTER = lazy_pattern(r"[เ-ไເ-ໄ]?\w[\Wะาำະາຳ]*")  # a consonant with its vowels and tone marks


@dataclass(frozen=True)
class Lexicon:
    """It reads for one thread at a time, as its stemmers do."""

    language: Language

    def read_all(self, tokens: list[str]) -> list[tuple[str, ...]]:
        """Read each token. Chinese words are tagged together, which takes half as long."""
        words = [token for token in tokens if not token.isascii() and _COMMON_HAN.fullmatch(token)]
        if not words or self.language.code == "ja":
            return list(map(self.read, tokens))
        terms = _chinese_terms(words)
        plain = set(words) - terms
        return [(t, t) if t in terms else (t,) if t in plain else self.read(t) for t in tokens]

    def read(self, token: str) -> tuple[str, ...]:
        """Return a token's form, and then its terms: at most one for each character."""
        if token.isascii():
            form = self._lower(token)
            return (form, *self._stems(form)) if token[0].isalnum() else (form,)
        if _COMMON_HAN.fullmatch(token):  # these need no normalising
            return token, *self._ideographs(token)
        form = token.translate(_PLAIN) or token
        if not token[0].isalnum():
            return (form,)
        # Normalising would take a vowel of Thai and Lao apart.
        form = form if _SOUTHEAST_ASIAN.match(form) else unicodedata.normalize("NFKC", form)
        form = self._lower(form.replace("İ", "i"))
        return form, *self._terms(form)[: len(token)]

    def cut(self, runs: str) -> list[str]:
        """Cut words from runs of one unspaced script, parted by spaces, which may come back too."""
        if _HAN.match(runs):
            return runs.split() if self.language.code == "ja" else chinese.cut(runs)
        return _function_word_cutter("ja" if _HIRAGANA.match(runs) else "th").findall(runs)

    def _lower(self, token: str) -> str:
        return (token.replace("I", "ı") if self.language.code in DOTLESS_I else token).lower()

    def _terms(self, form: str) -> tuple[str, ...]:
        if form.isascii():
            return self._stems(form)
        if _HAN.match(form):
            return self._ideographs(form)
        if _SOUTHEAST_ASIAN.match(form):
            return (
                () if form in load_language("th").stop_words else _bigrams(_CLUSTER.findall(form))
            )
        if _KATAKANA.match(form):
            return (form,) if len(form) > 1 else ()
        return () if _HIRAGANA.match(form) else self._stems(form)

    def _ideographs(self, form: str) -> tuple[str, ...]:
        if self.language.code == "ja":
            return () if form in self.language.stop_words else _bigrams(list(form))
        return tuple(_chinese_terms([form]))

    def _stems(self, form: str) -> tuple[str, ...]:
        language = self.language
        if not form.isascii():
            language = load_language("ko") if _HANGUL.match(form) else language
        elif language.script not in ("LATIN", ""):
            language = load_language("en")
        if form in language.stop_words:
            return ()
        if not form.isalpha():
            if form.startswith(language.elisions):
                form = form.partition("'")[2]
            form = form.removesuffix("'s")
            if form in language.stop_words or not _LETTER.search(form):
                return ()
        if len(form) > LONGEST_WORD:
            return ()
        if "_" in form:  # identifiers that differ by a suffix name different things
            return (form,)
        if language.stemmer:
            return (self._stemmer(language.stemmer)(form) or form,) if len(form) > 1 else ()
        for suffix in language.suffixes:
            if form.endswith(suffix) and form != suffix:
                form = form.removesuffix(suffix)
                break
        return () if form in language.stop_words else (form,)

    @cached_property
    def _stemmer(self) -> Callable[[str], Callable[[str], str]]:
        return cache(lambda name: Stemmer.Stemmer(name, 0).stemWord)


def _chinese_terms(words: list[str]) -> set[str]:
    return chinese.content_words(words) - load_language("zh").stop_words


def _bigrams(characters: list[str]) -> tuple[str, ...]:
    return tuple(map("".join, pairwise(characters))) or tuple(characters)


@cache
def _function_word_cutter(code: str) -> re.Pattern[str]:
    """With no dictionary, function words are the only words known: the rest lies between them."""
    words = load_language(code).function_words
    known = "|".join(sorted(words, key=lambda word: (-len(word), word)))
    word = f"(?:{known})(?![\u0e30-\u0e3a\u0e47-\u0e4e])"
    return re.compile(f"{word}|(?:(?!{word})[^ ])+")
