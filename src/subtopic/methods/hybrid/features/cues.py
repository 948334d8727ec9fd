"""Words that hint at a change of subject: those in our lists, and those learned from a corpus."""

import tomllib
from functools import cache
from itertools import repeat
from pathlib import Path

import numpy as np

from subtopic.arrays import Floats, Ints, Vectors
from subtopic.methods.hybrid.features import strings_kernel
from subtopic.text.words import Words

_LISTS = Path(__file__).with_name("cue_lists")
_PLACES = ("opens", "holds", "ends")
SLOTS = 1 << 17


def _read(name: str) -> dict[tuple[str, str], list[str]]:
    tables = tomllib.loads((_LISTS / f"{name}.toml").read_text(encoding="utf-8"))
    return {
        (place, kind): phrases.replace("_", "").split()
        for place, kinds in tables.items()
        for kind, phrases in kinds.items()
    }


# A column for each kind, not each word: what is fitted on one language then serves the others.
_MARKS, _ENGLISH = _read("marks"), _read("en")
KINDS = [*_MARKS, *_ENGLISH]


@cache
def _columns(lang: str) -> list[dict[str, int]]:
    own = _read(lang) if (_LISTS / f"{lang}.toml").exists() else {}
    opens, holds, ends = (
        {
            phrase: KINDS.index(kind)
            for kind, phrases in (_MARKS | own).items()
            for phrase in phrases
            if kind[0] == place
        }
        for place in _PLACES
    )
    beginnings = {phrase[:end]: -1 for phrase in opens for end in range(1, len(phrase))}
    return [beginnings | opens, holds, ends]


def mark_listed(words: Words, lang: str, out: Floats) -> None:
    """Set `out[unit, kind]` to one where a unit has a cue of one of the `KINDS`."""
    opens, _, ends = _columns(lang)
    strings_kernel.listed_cues(words, opens, words.of_forms(_held_columns, lang), ends, out)


def _held_columns(forms: list[str], lang: str) -> Ints:
    holds = _columns(lang)[1]
    return np.fromiter(map(holds.get, map(strings_kernel.as_listed, forms), repeat(-1)), np.int64)


def learned_logits(words: Words, weights: Vectors) -> Floats:
    """Score each inner gap by the words on its two sides."""
    return strings_kernel.score_slots(*strings_kernel.cue_slots(words, SLOTS), weights)
