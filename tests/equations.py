"""The published methods stated plainly and slowly, for the fast code to be tested against."""

import json
import math
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations, pairwise, product
from pathlib import Path
from statistics import fmean

import numpy as np

TABLES = json.loads((Path(__file__).parent / "methods" / "published-tables.json").read_text())


def band_of(matrix, width=None):
    """From a square matrix to the band that the fast code takes."""
    size = len(matrix)
    band = np.zeros((size, width or size))
    for i, j in combinations(range(size), 2):
        if j - i <= band.shape[1]:
            band[i, j - i - 1] = matrix[i][j]
    return band


def matrix_of(units, similarity):
    matrix = np.zeros((units, units, *np.shape(similarity(0, 1))))
    for i, j in combinations(range(units), 2):
        matrix[i, j] = matrix[j, i] = similarity(i, j)
    return matrix


def total(scores, edges):
    return sum(scores.band[a, b - a - 1] for a, b in pairwise(edges))


def count(corpus, window=3):
    frequency = Counter(word for units in corpus for unit in units for word in unit)
    r = defaultdict(Counter)
    for units in corpus:
        for p, q in product(range(len(units)), repeat=2):
            if abs(p - q) < window:
                for i, j in product(set(units[p]), set(units[q])):
                    r[i][j] += Fraction(1, abs(p - q) + 1)
    return frequency, r


def external(sim, start, end, w=2):
    def side(gap, beyond):
        size = min(w, end - start, beyond)
        pairs = product(range(gap - size, gap), range(gap, gap + size))
        return max((sim[i][j] for i, j in pairs), default=0)

    return (side(start, start) + side(end, len(sim) - end)) / 2


def internal(sim, start, end):
    members = range(start, end)
    return fmean(max((sim[i][k] for k in members if k != i), default=0) for i in members)


def fuzzy_sentence(unit, frequency, r, c):
    """Return a triangle for every word of the corpus."""
    known = [word for word in set(unit) if word in frequency]
    if not known:
        return dict.fromkeys(frequency, (0, 0, 1))
    u = {i: max(0, 1 - Fraction(frequency[i], c)) for i in known}
    weight = sum(1 - u[i] for i in known)

    def triangle(i, j):
        m = 0 if i == j else min(1, Fraction(r[i][j]) / frequency[i])
        left = min(max(m - Fraction(u[i]) / 2, 0), 1 - u[i])
        return [(1 - u[i]) * value for value in (left, m, left + u[i])]

    return {
        j: [
            Fraction(sum(part)) / weight
            for part in zip(*(triangle(i, j) for i in known), strict=True)
        ]
        for j in frequency
    }


def fuzzy_top(sentence, k):
    return set(
        sorted((j for j in sentence if sentence[j][1]), key=lambda j: (-sentence[j][1], j))[:k]
    )


def fuzzy_similarity(a, b, dimensions):
    pairs = [(list(map(float, a[j])), list(map(float, b[j]))) for j in dimensions]
    if not pairs:
        return (0, 0.5, 1)
    return (
        1 - fmean(max(abs(y[2] - x[0]), abs(x[2] - y[0])) for x, y in pairs),
        1 - fmean(abs(x[1] - y[1]) for x, y in pairs),
        1 - fmean(max(0, x[0] - y[2], y[0] - x[2]) for x, y in pairs),
    )


def fuzzy_matrix(units, corpus, c, k):
    frequency, r = count(corpus)
    sentences = [fuzzy_sentence(unit, frequency, r, c) for unit in units]
    tops = [fuzzy_top(sentence, k) for sentence in sentences]
    return matrix_of(
        len(units), lambda a, b: fuzzy_similarity(sentences[a], sentences[b], tops[a] | tops[b])
    )


def fuzzy_score(sim, start, end, w=2):
    inside = [internal(sim[..., part], start, end) for part in range(3)]
    outside = [external(sim[..., part], start, end, w) for part in range(3)]
    return (inside[0] - outside[2], inside[1] - outside[1], inside[2] - outside[0])


def defuzzified(triangle):
    return (triangle[0] + 2 * triangle[1] + triangle[2]) / 4


def cohesion_matrix(units, corpus, expansion=5):
    _, r = count(corpus)

    def expanded(i):
        s = {j: r[i][j] / (r[i][i] + r[j][j] - r[i][j]) for j in r[i] if j != i}
        return {i: 1} | {j: s[j] for j in sorted(s, key=lambda j: (-s[j], j))[: expansion - 1]}

    s = {word: expanded(word) for unit in units for word in unit}

    def similarity(m, n):
        first, second = set(units[m]), set(units[n])
        shared = sum(s[i][e] * s[j].get(e, 0) for i in first for j in second for e in s[i])
        return float(shared / (len(first) * len(second) * (n - m))) if first and second else 0

    return matrix_of(len(units), similarity)


def cohesion_score(sim, start, end, w=2, tolerate=True):
    block = range(start, end)
    cohesion = internal(sim, start, end)
    if tolerate:
        over = [product(range(start, i), range(i + 1, end)) for i in block]
        cohesion += fmean(max((sim[j][m] for j, m in pairs), default=0) for pairs in over)
        cohesion /= 2
    variation = sum(
        max((abs(sim[i][k] - sim[j][k]) for k in block if k not in (i, j)), default=0)
        for i, j in combinations(block, 2)
    )
    return cohesion - variation / len(block) ** 2 - external(sim, start, end, w)


def lca_concepts(unit, corpus, passages, concepts, window=3):
    index = [
        Counter(word for each in units[first : first + window] for word in set(each))
        for units in corpus
        for first in range(0, len(units), window)
    ]
    held_by = Counter(word for passage in index for word in passage)
    idf = {word: min(1, math.log10((len(index) + 1) / n) / 5) for word, n in held_by.items()}
    query = set(unit) & set(idf)
    found = [passage for passage in index if query & set(passage)]
    found.sort(key=lambda passage: -round(sum(idf[word] for word in query & set(passage)), 9))
    best = found[:passages]

    def belief(concept):
        def together(word):
            return math.log(1 + sum(p[word] * p[concept] for p in best)) / math.log(len(best) + 2)

        return sum(idf[word] * math.log(0.1 + together(word) * idf[concept]) for word in query)

    candidates = {word for passage in best for word in passage}
    return set(sorted(candidates, key=lambda word: (-round(belief(word), 9), word))[:concepts])


def lca_score(sim, start, end, mean, deviation):
    def average(pairs):
        return fmean([sim[i][j] for i, j in pairs] or [0])

    length, members = end - start, range(start, end)
    left = average(product(range(max(0, start - length), start), members))
    right = average(product(members, range(end, min(len(sim), end + length))))
    weight = max(0.01, math.exp(-((length - mean) ** 2) / (2 * deviation**2)))
    return (average(combinations(members, 2)) - (left + right) / 2) * weight
