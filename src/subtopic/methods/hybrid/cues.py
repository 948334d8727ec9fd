"""Words that hint at a change of subject: those in our lists, and those learned from a corpus."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from subtopic.arrays import Floats, Ints, Vectors
from subtopic.methods.hybrid import strings_kernel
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
    return [
        {
            phrase: KINDS.index(kind)
            for kind, phrases in (_MARKS | own).items()
            for phrase in phrases
            if kind[0] == place
        }
        for place in _PLACES
    ]


def mark_listed(words: Words, lang: str, out: Floats) -> None:
    """Set `out[unit, kind]` to one where a unit has a cue of one of the `KINDS`."""
    held = np.empty(len(words.forms), np.int64)
    opens, holds, ends = _columns(lang)
    strings_kernel.listed_cues(
        list(words.forms), words.tokens, words.token_starts, opens, holds, ends, held, out
    )


class Slots(NamedTuple):
    """A sparse table of units by hashed words. A model has a weight for each slot."""

    units: Ints
    slots: Ints
    values: Floats

    @classmethod
    def of(cls, words: Words) -> "Slots":
        room = 4 * len(words.tokens)
        table = np.empty(room, np.int64), np.empty(room, np.int64), np.empty(room)
        hashes = np.empty(len(words.forms), np.int64)
        filled = strings_kernel.cue_slots(
            list(words.forms), words.tokens, words.token_starts, SLOTS, hashes, *table
        )
        return cls(table[0][:filled], table[1][:filled], table[2][:filled])


def learned_odds(words: Words, weights: Vectors) -> Floats:
    """Score each inner gap. A slot has two weights: for the gaps before and after its unit."""
    odds = np.zeros(len(words) + 1)
    strings_kernel.score_slots(*Slots.of(words), weights, odds)
    return odds[1:-1]
