# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
"""The head's loops: its hidden layer, and sums over every way to cut a document.

Tables of spans are indexed [end, start].
"""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.libc.math import exp, log

from subtopic.arrays import Floats, Vectors


def activate(parts: cython.float[:, ::1], bias: cython.float[::1]) -> Vectors:
    """Return each gap's neurons, given what a row of inputs adds in each of its three places."""
    neurons: cython.Py_ssize_t = len(bias)
    result = np.empty((len(parts) - 2, neurons), np.float32)
    active: cython.float[:, ::1] = result
    gap: cython.Py_ssize_t
    neuron: cython.Py_ssize_t
    for gap in range(len(active)):
        for neuron in range(neurons):
            total: cython.float = parts[gap, neuron] + parts[gap + 1, neurons + neuron]
            total = total + parts[gap + 2, 2 * neurons + neuron] + bias[neuron]
            active[gap, neuron] = total if total > 0 or neuron == 0 else 0
    return result


def posterior(
    gap_logits: cython.double[::1],
    repetition: cython.double[:, ::1],
    trust: cython.double,
    by_units: cython.double[::1],
    by_tokens: cython.double[::1],
    token_starts: cython.longlong[::1],
) -> tuple[Floats, Floats]:
    """Return the probability that each gap is a boundary, and each span a segment."""
    size: cython.Py_ssize_t = len(gap_logits)
    result = np.empty(size + 1), np.empty((size + 1, size))
    probabilities: cython.double[::1] = result[0]
    spans: cython.double[:, ::1] = result[1]
    forward: cython.double[::1] = np.empty(size + 1)
    most_tokens: cython.Py_ssize_t = len(by_tokens) - 1
    start: cython.Py_ssize_t
    end: cython.Py_ssize_t
    score: cython.double
    best: cython.double
    total: cython.double

    forward[0] = 0.0
    for end in range(1, size + 1):
        best = -1e300
        for start in range(end):
            score = (
                forward[start]
                + trust * repetition[end, start]
                + by_units[end - start]
                + by_tokens[min(token_starts[end] - token_starts[start], most_tokens)]
            )
            spans[end, start] = score
            best = max(best, score)
        total = 0.0
        for start in range(end):
            score = spans[end, start] - best
            score = exp(score) if score > -20.0 else 0.0
            spans[end, start] = score
            total += score
        probabilities[end] = total
        forward[end] = best + log(total) + (gap_logits[end] if end < size else 0.0)

    # Row `end` now says where the segment that ends there began, so one walk back needs no exp.
    for end in range(1, size + 1):
        forward[end] = probabilities[end]
        probabilities[end] = 0.0
    probabilities[0] = 0.0
    probabilities[size] = 1.0
    for end in range(size, 0, -1):
        total = probabilities[end] / forward[end]
        for start in range(end):
            spans[end, start] *= total
            probabilities[start] += spans[end, start]
    return result


def tally(
    spans: cython.double[:, ::1],
    repetition: cython.double[:, ::1],
    token_starts: cython.longlong[::1],
    by_units: cython.double[::1],
    by_tokens: cython.double[::1],
) -> cython.double:
    """Add up the spans' weights by length, and return their weighted repetition."""
    most_tokens: cython.Py_ssize_t = len(by_tokens) - 1
    start: cython.Py_ssize_t
    end: cython.Py_ssize_t
    weight: cython.double
    total: cython.double = 0.0
    for end in range(1, len(token_starts)):
        for start in range(end):
            weight = spans[end, start]
            by_units[end - start] += weight
            by_tokens[min(token_starts[end] - token_starts[start], most_tokens)] += weight
            total += weight * repetition[end, start]
    return total
