"""What a title needs to know of a word wherever it stands. It is remembered across documents."""

import re
from functools import cache, lru_cache
from itertools import filterfalse
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from subtopic.text.characters import utf8_size
from subtopic.text.language import load_language
from subtopic.text.lexicon import Lexicon
from subtopic.text.prose import is_hash
from subtopic.text.meaning import form_rows
from subtopic.titles.tagging import dictionary_tags, ending_of
from subtopic.titles.tagging_kernel import HASH_SIGN, JOINER, SUFFIX, WORD
from subtopic.titles.words import closed_classes, listed

CAPACITY = 100_000  # forms of a language

_ROLES = dict.fromkeys("-‐‑./_&・", JOINER) | {"++": SUFFIX, "#": SUFFIX | HASH_SIGN}
_MASS_OR_PLURAL = re.compile(r"(?:[^s]s|...ing)$")

_PACK = Struct("=4q2c4B2x").pack
_FACTS = np.dtype(
    [
        ("stem", "i8"),  # the same for all forms of a stem, or 0 if it has none
        ("meaning_row", "i8"),  # in the shipped embeddings
        ("size", "i8"),  # in bytes
        ("ending", "i8"),
        ("fixed_tag", "u1"),  # or "?"
        ("dictionary_tag", "u1"),
        ("role", "u1"),  # in a compound
        ("is_singular", "u1"),
        ("is_light_verb", "u1"),
        ("is_question_mark", "u1"),
    ],
    align=True,
)


def facts_of(forms: list[str], lang: str) -> NDArray[np.void]:
    """Return a record for each form."""
    known = _known(lang)
    if new := list(filterfalse(known.__contains__, forms)):
        light, is_english = _light_verbs(lang), lang == "en"
        readings = Lexicon(load_language(lang)).read_all(new)
        for form, reading, row, tag in zip(
            new, readings, form_rows(new).tolist(), dictionary_tags(new, lang), strict=True
        ):
            stems, is_word = reading[1:], form[0].isalnum() and form[0] < "\u2e80"
            known[form] = _PACK(
                hash(stems) if stems else 0,
                row,
                utf8_size(form),
                is_english and ending_of(form),
                _fixed_tag(form, lang).encode(),
                tag.encode(),
                WORD if is_word else _ROLES.get(form, 0),
                is_english and not _MASS_OR_PLURAL.search(form),
                stems in light,
                form in "?？",
            )
        if len(known) > CAPACITY:
            _known.cache_clear()
    return np.frombuffer(bytearray().join(map(known.__getitem__, forms)), _FACTS)


@lru_cache(maxsize=8)
def _known(lang: str) -> dict[str, bytes]:
    return {"": _PACK(0, 0, 0, 0, b" ", b" ", 0, False, False, True)}


@cache
def _light_verbs(lang: str) -> set[tuple[str, ...]]:
    readings = Lexicon(load_language(lang)).read_all(list(listed(lang, "light_verbs")))
    return {reading[1:] for reading in readings}


def _fixed_tag(form: str, lang: str) -> str:
    if known := closed_classes(lang).get(form):
        return known
    if not form[0].isalnum() or is_hash(form):
        return "."
    if form[0].isdigit() and form[-1].isdigit():
        return "#"
    return "S" if form.endswith("'s") else "?"
