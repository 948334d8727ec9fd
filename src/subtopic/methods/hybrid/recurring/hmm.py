"""A hidden Markov model of documents, whose states are subtopics (Barzilay and Lee 2004)."""

from typing import NamedTuple

import numpy as np

from subtopic.arrays import Floats, Ints, Vectors
from subtopic.methods.hybrid.recurring import kernel
from subtopic.model.subtopics import Subtopics
from subtopic.rows import distinct
from subtopic.text.words import Words

_KEYWORD_WEIGHT = 1.4  # over the root of their number: those of one unit are far from independent
_CENTRING = 0.6
_FEW_UNITS = 3  # a shorter document's mean says little about its subject


class Posterior(NamedTuple):
    states: Floats  # [unit, state]
    boundaries: Floats  # before each unit
    transitions: Floats  # the expected number of each
    likelihoods: Floats  # of each unit given those before it, up to a constant factor


def keywords(words: Words, subtopics: Subtopics) -> tuple[Ints, Ints, Vectors]:
    """Return the rows of the units' known keywords, how many each unit has, and their weights."""
    rows, starts = distinct(subtopics.rows(words.terms)[words.keywords], words.keyword_starts)
    sizes = np.diff(starts)
    return rows, sizes, (_KEYWORD_WEIGHT / np.sqrt(sizes + 1, dtype=np.float32)).repeat(sizes)


def likelihoods(scores: Vectors, document_starts: Ints) -> Floats:
    """Turn [unit, state] sums of emissions into relative likelihoods.

    Most of a document's mean is taken off, so that a state stands for a part of many documents
    rather than for the subject of a few.
    """
    sizes = np.diff(document_starts)
    means = np.add.reduceat(scores, document_starts[:-1]) / (sizes[:, None] + _FEW_UNITS)
    centred = scores - _CENTRING * means.repeat(sizes, axis=0)
    result: Floats = np.exp(centred - centred.max(axis=1, keepdims=True))
    return result


def posterior(likelihoods: Floats, priors: Floats, transitions: Floats) -> Posterior:
    """`priors` holds the probability of a boundary before each unit: 1 where a document starts."""
    return Posterior(*kernel.forward_backward(likelihoods, priors, transitions))
