"""How well probabilities match what happens."""

import numpy as np

BINS = 10


def gap_outcomes(documents, results):
    """Return every gap's probability of a boundary, and whether it has one."""
    probabilities, truths = [], []
    for document, result in zip(documents, results, strict=True):
        probabilities += result.probabilities
        truths += [gap in document.boundaries for gap in range(1, len(document.units))]
    return np.array([probabilities, truths], dtype=float)


def calibration_error(probabilities, truths):
    """The expected calibration error, in bins of equal width."""
    bins = np.minimum((probabilities * BINS).astype(int), BINS - 1)
    return np.abs(np.bincount(bins, probabilities - truths)).sum() / len(probabilities)


def brier_skill(probabilities, truths):
    """The share by which the Brier score beats always giving these gaps' own base rate."""
    return 1 - np.mean((probabilities - truths) ** 2) / truths.var()
