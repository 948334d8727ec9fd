"""What the default method learns from a corpus, with or without its breaks."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy import optimize, sparse, special

from subtopic.arrays import Floats, Vectors
from subtopic.methods.base import Example
from subtopic.methods.hybrid.features.associations import Associations
from subtopic.methods.hybrid.features.cues import SLOTS
from subtopic.methods.hybrid.features.strings_kernel import cue_slots
from subtopic.methods.hybrid.features.table import Features
from subtopic.methods.hybrid.head import Head, Inputs, Labelled, fit
from subtopic.methods.hybrid.network import SCALES, shipped
from subtopic.methods.hybrid.parameters import Parameters
from subtopic.model import Counts
from subtopic.rows import owners
from subtopic.text.words import Words

_FOLDS = 3
_PENALTY = 2.0
_ITERATIONS = 20


def learn(counts: Counts, examples: Sequence[Example]) -> Parameters:
    """Learn associations from the counts, and the rest from a sample with known breaks."""
    associations = Associations.of(counts)
    examples = [e for e in examples if len(e.words) > 1 and e.boundaries is not None]
    if not examples:
        return Parameters(associations)
    documents = [example.words for example in examples]
    tables = [*map(Parameters(associations).features, examples)]
    gaps = (np.isin(range(1, len(e.words)), np.asarray(e.boundaries)) for e in examples)
    marks = [is_boundary.astype(np.float64) for is_boundary in gaps]
    scale = _likeliest_scale(tables, marks)
    cue_weights, unseen = fit_cues(documents, marks)
    labelled = []
    for features, cue_logits, example in zip(tables, unseen, examples, strict=True):
        features.add_learned_cues(cue_logits)
        inputs = Inputs.of(features, shipped().run(features))
        labelled.append(Labelled(inputs, np.asarray(example.boundaries)))
    return Parameters(associations, cue_weights, fit(Head.following(scale), labelled))


def _likeliest_scale(tables: Sequence[Features], marks: Sequence[Floats]) -> str:
    logits = np.concatenate([shipped().run(features).logits[1:, 1:] for features in tables])
    likelihoods = np.concatenate(marks) @ logits - np.logaddexp(0, logits).sum(axis=0)
    return SCALES[1 + int(likelihoods.argmax())]


def fit_cues(documents: Sequence[Words], marks: Sequence[Floats]) -> tuple[Vectors, list[Floats]]:
    """Fit the words to the marks, which are 1 at each inner gap that is a boundary.

    Return the weights, and each document's scores from weights that never saw it, by which to
    judge how good they are.
    """
    table = sparse.vstack([gap_slots(words) for words in documents], format="csr")
    used = np.flatnonzero(np.bincount(table.indices, minlength=2 * SLOTS) > 1)
    table = table[:, used]
    sizes = [len(words) + 1 for words in documents]
    folds = np.repeat(np.arange(len(documents)) % _FOLDS, sizes)
    target = np.concatenate([np.pad(inner, 1) for inner in marks])
    importance = np.concatenate([np.pad(np.ones(len(inner)), 1) for inner in marks])

    weights, unseen = np.zeros(2 * SLOTS, np.float32), np.zeros(len(target))
    for fold in range(_FOLDS):
        seen = folds != fold
        fitted = regress(table[seen], target[seen], importance[seen], _PENALTY)
        unseen[~seen] = table[~seen] @ fitted
        weights[used] += fitted / _FOLDS
    edges = pairwise(np.cumsum([0, *sizes]))
    return weights.reshape(SLOTS, 2), [unseen[start + 1 : end - 1] for start, end in edges]


def gap_slots(words: Words) -> sparse.csr_array:
    """Return a row for each gap, the ends too: the slots of the units on its two sides."""
    values, slots, starts = cue_slots(words, SLOTS)
    units = owners(starts)
    places = np.concatenate([units, units + 1]), np.concatenate([2 * slots, 2 * slots + 1])
    return sparse.csr_array((np.tile(values, 2), places), shape=(len(words) + 1, 2 * SLOTS))


def regress(table: sparse.csr_array, target: Floats, importance: Floats, penalty: float) -> Floats:
    def loss(parameters: Floats) -> tuple[float, Floats]:
        bias, weights = parameters[0], parameters[1:]
        logits = table @ weights + bias
        errors = (special.expit(logits) - target) * importance
        value = importance @ (np.logaddexp(0, logits) - target * logits)
        gradient = np.append(errors.sum(), errors @ table + penalty * weights)
        return value + penalty / 2 * weights @ weights, gradient

    start = np.zeros(table.shape[1] + 1)
    start[0] = special.logit((importance @ target + 1) / (importance.sum() + 2))
    options = {"maxiter": _ITERATIONS, "maxcor": 5}
    fitted: Floats = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x
    return fitted[1:]
