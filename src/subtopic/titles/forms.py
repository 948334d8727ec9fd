"""What a title needs to know of a word wherever it stands."""

import re
from functools import cache
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from subtopic.arrays import Flags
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

_PACK = Struct("=8x3q2c2BxB2x").pack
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
_UNIT_END = np.frombuffer(_PACK(0, 0, 0, b" ", b" ", 0, False, True), _FACTS)


def form_facts(words: Words, lang: str) -> NDArray[np.void]:
    """Return a record for each form, and then one for the empty form that ends a unit."""
    assert words.stems is not None and words.form_entries
    facts = np.empty(len(words.forms) + 1, _FACTS)
    facts[:-1], facts[-1:] = words.of_forms(_facts, lang), _UNIT_END
    facts["stem"][words.tokens] = words.stems + 1
    if listed(lang, "light_verbs"):
        is_light = words.form_entries.facts.table(_are_light_verbs, lang)
        facts["is_light_verb"] = is_light.take(facts["stem"] - 1)
    return facts


def _facts(forms: list[str], lang: str) -> NDArray[np.void]:
    """Return the records, but for the two fields that need a form's stem."""
    is_english = lang == "en"
    rows, tags = form_rows(forms).tolist(), dictionary_tags(forms, lang)
    records = [
        _PACK(
            row,
            utf8_size(form),
            is_english and ending_of(form),
            _fixed_tag(form, lang).encode(),
            tag.encode(),
            WORD if form[0] < "\u2e80" and form[0].isalnum() else _ROLES.get(form, 0),
            is_english and not _MASS_OR_PLURAL.search(form),
            form in "?？",
        )
        for form, row, tag in zip(forms, rows, tags, strict=True)
    ]
    return np.frombuffer(b"".join(records), _FACTS)


def _are_light_verbs(stems: list[str], lang: str) -> Flags:
    return np.array([*map(_light_verbs(lang).__contains__, stems)], np.bool_)


@cache
def _light_verbs(lang: str) -> set[str]:
    readings = Lexicon(load_language(lang)).read_all(list(listed(lang, "light_verbs")))
    return {stem for _, *stems in readings for stem in stems}


def _fixed_tag(form: str, lang: str) -> str:
    if known := closed_classes(lang).get(form):
        return known
    if not form[0].isalnum() or is_hash(form):
        return "."
    if form[0].isdigit() and form[-1].isdigit():
        return "#"
    if lang == "en" and form in load_language(lang).function_words:  # which spares the tagger
        return "x"
    return "S" if form.endswith("'s") else "?"
