# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
"""The forward-backward algorithm, for a chain whose state can change only at a boundary."""

from __future__ import annotations

import numpy as np
from cython import double, longlong

from subtopic.arrays import Floats


def forward_backward(
    likelihoods: double[:, ::1], priors: double[::1], transitions: double[:, ::1]
) -> tuple[Floats, Floats, Floats, Floats]:
    """Return the posteriors of [unit, state] and of a boundary before each unit, the expected
    number of each transition, and each unit's likelihood given the units before it.

    `priors` holds the probability of a boundary before each unit. It is 1 where a document starts,
    the first unit too, and there the state is drawn from the last row of `transitions`.
    """
    units: longlong = likelihoods.shape[0]
    size: longlong = likelihoods.shape[1]
    result = np.zeros((units, size)), np.zeros(units), np.zeros((size + 1, size)), np.zeros(units)
    states: double[:, ::1] = result[0]
    boundaries: double[::1] = result[1]
    moves: double[:, ::1] = result[2]
    scales: double[::1] = result[3]
    work: double[:, ::1] = np.ones((2, size))  # the backward terms, and those times the likelihoods
    unit: longlong
    old: longlong
    new: longlong
    weight: double

    for unit in range(units):
        for old in range(size if priors[unit] < 1 else 0):
            weight = states[unit - 1, old] * priors[unit]
            for new in range(size):
                states[unit, new] += weight * transitions[old, new]
            states[unit, old] += states[unit - 1, old] - weight
        for new in range(size):
            weight = states[unit, new] if priors[unit] < 1 else transitions[size, new]
            states[unit, new] = weight * likelihoods[unit, new]
            scales[unit] += states[unit, new]
        for new in range(size):
            states[unit, new] /= scales[unit]

    for unit in range(units - 1, -1, -1):
        for new in range(size):
            states[unit, new] *= work[0, new]
            work[1, new] = work[0, new] * likelihoods[unit, new] / scales[unit]
        if priors[unit] >= 1:
            boundaries[unit] = 1
            for new in range(size):
                moves[size, new] += states[unit, new]
                work[0, new] = 1
            continue
        for old in range(size):
            weight = states[unit - 1, old] * priors[unit]
            onward: double = 0
            for new in range(size):
                path: double = transitions[old, new] * work[1, new]
                moves[old, new] += weight * path
                onward += path
            boundaries[unit] += weight * onward
            work[0, old] = priors[unit] * onward + (1 - priors[unit]) * work[1, old]
    return result
