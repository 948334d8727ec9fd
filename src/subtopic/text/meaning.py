"""What words mean: a vector for each of the commonest words of nine languages, in one space."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from subtopic.arrays import Flags, Ints, Vectors
from subtopic.text import meaning_kernel, vocabulary_kernel
from subtopic.text.words import Words

SHIPPED = Path(__file__).with_name("meanings.npz")
DIMENSIONS = 64


class Meanings(NamedTuple):
    table: Ints  # of the forms, for `vocabulary_kernel`
    directions: NDArray[np.int8]
    weights: Vectors  # by which a direction counts in a sum: little for a function word
    rarities: Vectors


def known_forms() -> list[str]:
    """Return the vocabulary, the commonest first."""
    with np.load(SHIPPED) as arrays:
        return str(arrays["forms"].tobytes(), "utf-8").split("\n")


@cache
def meanings() -> Meanings:
    with np.load(SHIPPED) as arrays:
        return Meanings(
            vocabulary_kernel.table_of_lines(str(arrays["forms"].data, "utf-8")),
            arrays["directions"],
            arrays["weights"].astype(np.float32),
            arrays["rarities"].astype(np.float32),
        )


def form_rows(forms: list[str]) -> Ints:
    """Return the row of each form, spelt as in `Words.forms`."""
    return meaning_kernel.look_up(forms, meanings().table)


def are_known(forms: list[str]) -> Flags:
    """Return for each form whether the vocabulary holds all of it, and not just its beginning."""
    return vocabulary_kernel.find(meanings().table, forms) >= 0


def rarity(forms: list[str]) -> Vectors:
    """Return each form's inverse document frequency in the language that uses it most."""
    return meanings().rarities[form_rows(forms)]


def unit_vectors(words: Words) -> Vectors:
    """Return the weighted sum of each unit's vectors."""
    rows, (_, directions, weights, _) = words.of_forms(form_rows), meanings()
    # Taken together, the rows of the large table come from memory far sooner than one by one.
    used = directions.take(rows, axis=0), weights.take(rows)
    return meaning_kernel.add_up(words.tokens, words.token_starts, *used)
