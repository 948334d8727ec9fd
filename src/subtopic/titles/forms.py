"""What a title needs to know of a word wherever it stands. It is remembered across documents."""

import re
from functools import cache, lru_cache
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from subtopic.text.language import load_language
from subtopic.text.lexicon import Lexicon
from subtopic.text.prose import is_hash
from subtopic.titles.tagging import dictionary_tag
from subtopic.titles.words import closed_classes, listed

CAPACITY = 100_000  # forms of a language

# The marks that join or end a compound, as in "open-source", "C++" and "#12".
JOINER, SUFFIX, HASH_SIGN, WORD = 1, 2, 4, 8
_ROLES = dict.fromkeys("-‐‑./_&・", JOINER) | {"++": SUFFIX, "#": SUFFIX | HASH_SIGN}
_MASS_OR_PLURAL = re.compile(r"(?:[^s]s|...ing)$")

_PACK = Struct("=q2cB3?").pack
_FACTS = np.dtype(
    [
        ("stem", "i8"),  # the same for all forms of a stem, or 0 if it has none
        ("fixed_tag", "u1"),  # or "?"
        ("dictionary_tag", "u1"),
        ("role", "u1"),  # in a compound
        ("is_singular", "?"),
        ("is_light_verb", "?"),
        ("is_question_mark", "?"),
    ]
)


def facts_of(forms: list[str], lang: str) -> NDArray[np.void]:
    """Return a record for each form."""
    known = _known(lang)
    if new := [form for form in forms if form not in known]:
        lexicon = Lexicon(load_language(lang))
        light = _light_verbs(lang)
        for form, (_, *stems) in zip(new, lexicon.read_all(new), strict=True):
            is_word = form[0].isalnum() and form[0] < "\u2e80"
            known[form] = _PACK(
                hash(tuple(stems)) if stems else 0,
                _fixed_tag(form, lang).encode(),
                dictionary_tag(form, lang).encode(),
                WORD if is_word else _ROLES.get(form, 0),
                not _MASS_OR_PLURAL.search(form),
                tuple(stems) in light,
                form in "?？",
            )
        if len(known) > CAPACITY:
            _known.cache_clear()
    return np.frombuffer(b"".join(map(known.__getitem__, forms)), _FACTS)


@lru_cache(maxsize=8)
def _known(lang: str) -> dict[str, bytes]:
    return {"": _PACK(0, b" ", b" ", 0, True, False, True)}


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
