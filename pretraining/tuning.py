"""Choose the constants of the default method's scale, count and decision.

    python -m pretraining.tuning DATA

It scores random settings on each set, and fits a quadratic to each set's loss. The lowest point of
their sum lies in a wide, flat valley, and `hybrid/scale.py` and `search/decision.py` hold round
numbers from that valley. To show what such a choice is worth on a new kind of text, each set is
also scored with the setting that the other sets choose.
"""

import argparse
from collections.abc import Iterator
from itertools import combinations_with_replacement
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize

from pretraining.library import OPEN_CORPORA, records
from subtopic.methods.base import MOST_UNITS
from subtopic.methods.hybrid import chain
from subtopic.methods.hybrid.features.index_kernel import InvertedIndex
from subtopic.methods.hybrid.features.table import extract
from subtopic.methods.hybrid.network import SCALES, shipped
from subtopic.methods.hybrid.scale import TUNED, Tuning, choose_scale, count_correction
from subtopic.readers.records.record import to_document
from subtopic.search import best_cuts, span_scores
from subtopic.search.decision import USUAL, Decision, sigmoid
from subtopic.text import analyze
from subtopic.text.analysis import Analysis

RANGES = {
    "lean": (0.5, 2.5),
    "paragraphs": (-0.1, 0.4),
    "sections": (-0.3, 0.3),
    "pull": (0.0, 0.7),
    "cohesion": (0.015, 0.06),
    "window": (0.45, 0.65),
    "exactness": (1.2, 2.6),
    "hurdle": (0.3, 0.7),
}
SETTINGS = 200
UNITS, DOCUMENTS = 30_000, 150  # the most that are read of a set
SECTIONED, SHORT = ("en-clinical", "en-papers", "en-wiki", "zh-hungyi-lee"), 70  # units
F1_WORTH = 0.7  # against Pk


class Scored(NamedTuple):
    logits: np.ndarray
    keywords: InvertedIndex
    boundaries: list[int]


def read_sets(data: Path) -> Iterator[tuple[str, list[dict]]]:
    """Yield every set for tuning. Some come again: without speakers, or as short texts."""
    paths = [*sorted(data.glob("tuning/*.xz")), *sorted(data.glob("sections/*.xz"))]
    files = {path.name.partition(".")[0]: path for path in paths}
    for folder in sorted(test.parent for test in data.glob("corpora/*/test.jsonl")):
        is_unseen = folder.name not in OPEN_CORPORA and (folder / "train.jsonl").exists()
        files[folder.name] = folder / ("train.jsonl" if is_unseen else "test.jsonl")
    for name, path in files.items():
        sample = [*records(path)][:DOCUMENTS]
        sizes = np.cumsum([min(len(record["sentences"]), MOST_UNITS) for record in sample])
        sample = sample[: sizes.searchsorted(UNITS) + 1]
        yield name, sample
        if any("speakers" in record for record in sample):
            yield f"{name}, no speakers", [each | {"speakers": None} for each in sample]
        if name in SECTIONED:
            openings = filter(None, map(_opening, [*records(path)][:DOCUMENTS]))
            yield f"{name}, first sections", [*openings]


def _opening(record: dict) -> dict | None:
    """Return as many of a text's sections as make a short text, if that is two or more."""
    if not (ends := [unit for unit in record["boundaries"][1:] if unit <= SHORT]):
        return None
    boundaries = [unit for unit in record["boundaries"] if unit < ends[-1]]
    return record | {"sentences": record["sentences"][: ends[-1]], "boundaries": boundaries}


def first_part(record: dict) -> tuple[Analysis, list[int]]:
    """Return as much of a text as the network reads at once, and the boundaries in that."""
    analysis = analyze(to_document(record, record["id"]))
    size = min(len(analysis), MOST_UNITS)
    return analysis.slice(0, size), [unit for unit in record["boundaries"] if unit < size]


def scored(record: dict) -> Scored:
    analysis, boundaries = first_part(record)
    features = extract(analysis.words, analysis.lang, analysis.speakers)
    return Scored(shipped().network.run(features).logits, features.keywords, boundaries)


def constants(point: np.ndarray) -> tuple[Tuning, Decision]:
    """Return the constants at a point whose coordinates run from -1 to 1."""
    low, high = np.array([*RANGES.values()]).T
    values = (low + (high - low) * (point + 1) / 2).round(2).tolist()
    return Tuning(*values[: len(Tuning._fields)]), Decision(*values[len(Tuning._fields) :])


def score(documents: list[Scored], tuning: Tuning, decision: Decision) -> tuple[float, float]:
    """Return Pk and F1."""
    errors, hits, cuts = [], 0, 0
    for outputs, keywords, boundaries in documents:
        scale = choose_scale(outputs[:, 0], tuning)
        logits = outputs[1:, SCALES.index(scale)].astype(float)
        logits += count_correction(logits, scale, tuning)
        if scale == "section":
            logits = chain.with_cohesion(logits, keywords, tuning.cohesion)
        found = best_cuts(span_scores(sigmoid(logits), decision))
        errors.append(_pk(len(outputs), boundaries, found))
        hits, cuts = hits + len({*found} & {*boundaries}), cuts + len(found) + len(boundaries)
    return np.mean(errors), 2 * hits / cuts


def _pk(size: int, gold: list[int], found: list[int]) -> float:
    window = min(size - 1, max(2, round(size / (len(gold) + 1) / 2)))
    segments = (np.searchsorted(cuts, np.arange(size), "right") for cuts in (gold, found))
    return np.mean(np.not_equal(*(each[window:] > each[:-window] for each in segments)))


def best_point(points: np.ndarray, losses: np.ndarray) -> np.ndarray:
    """Return the lowest point of the quadratic that fits the losses."""
    first, second = np.array([*combinations_with_replacement(range(len(RANGES) + 1), 2)]).T

    def terms(point: np.ndarray) -> np.ndarray:
        return np.append(1, point)[first] * np.append(1, point)[second]

    weights = np.linalg.lstsq([*map(terms, points)], 100 * losses, rcond=None)[0]
    bounds = [(-1, 1)] * len(RANGES)

    def loss(point: np.ndarray) -> float:  # a constant that hardly matters stays near its middle
        return terms(point) @ weights + 0.05 * point @ point

    return optimize.minimize(loss, np.zeros(len(RANGES)), bounds=bounds).x


def report(sets: dict[str, list[Scored]]) -> None:
    points = np.random.default_rng(0).uniform(-1, 1, (SETTINGS, len(RANGES)))
    losses = {
        name: np.array([score(documents, *constants(point)) for point in points]) @ [1, -F1_WORTH]
        for name, documents in sets.items()
    }
    chosen = constants(best_point(points, np.mean([*losses.values()], axis=0)))
    print(*chosen, "", "| Pk / F1 | As shipped | Chosen on the others |\n|---|---|---|", sep="\n")
    rows = {}
    for name, documents in sets.items():
        others = [loss for other, loss in losses.items() if _source(other) != _source(name)]
        left_out = constants(best_point(points, np.mean(others, axis=0)))
        rows[name] = score(documents, TUNED, USUAL), score(documents, *left_out)
    for name, cells in (rows | {"Mean": np.mean([*rows.values()], axis=0)}).items():
        print(f"| {name} |", *(f"{pk:.3f} / {f1:.3f} |" for pk, f1 in cells))


def _source(name: str) -> str:
    return name.partition(",")[0]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m pretraining.tuning", description=__doc__)
    parser.add_argument("data", type=Path)
    report({name: [*map(scored, sample)] for name, sample in read_sets(parser.parse_args().data)})


if __name__ == "__main__":
    main()
