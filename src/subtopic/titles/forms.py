"""What a title needs to know of a word wherever it stands."""

import re
from functools import cache
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from subtopic.text.characters import utf8_size
from subtopic.text.language import load_language
from subtopic.text.lexicon import Lexicon
from subtopic.text.meaning import form_rows
from subtopic.text.prose import is_hash
from subtopic.text.words import Words
from subtopic.titles.tagging import dictionary_tags, ending_of
from subtopic.titles.tagging_kernel import HASH_SIGN, JOINER, SUFFIX, WORD
from subtopic.titles.words import closed_classes, listed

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
_UNIT_END = np.frombuffer(_PACK(0, 0, 0, 0, b" ", b" ", 0, False, False, True), _FACTS)


def facts_of(words: Words, lang: str) -> NDArray[np.void]:
    """Return a record for each form, and then one for the empty form that ends a unit."""
    facts = np.empty(len(words.forms) + 1, _FACTS)
    facts[:-1], facts[-1:] = words.of_forms(_facts, lang), _UNIT_END
    return facts


def _facts(forms: list[str], lang: str) -> NDArray[np.void]:
    light, is_english = _light_verbs(lang), lang == "en"
    readings = Lexicon(load_language(lang)).read_all(forms)
    rows, tags = form_rows(forms).tolist(), dictionary_tags(forms, lang)
    records = [
        _PACK(
            hash(reading[1:]) if len(reading) > 1 else 0,
            row,
            utf8_size(form),
            is_english and ending_of(form),
            _fixed_tag(form, lang).encode(),
            tag.encode(),
            WORD if form[0] < "\u2e80" and form[0].isalnum() else _ROLES.get(form, 0),
            is_english and not _MASS_OR_PLURAL.search(form),
            reading[1:] in light,
            form in "?？",
        )
        for form, reading, row, tag in zip(forms, readings, rows, tags, strict=True)
    ]
    return np.frombuffer(b"".join(records), _FACTS)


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
