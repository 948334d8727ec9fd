"""Measure `subtopic check`: spoil essays' paragraphs, and count what it finds and falsely flags.

Each test essay is checked as written, with two paragraphs merged, and with one paragraph split.
With --fit, the thresholds that ship are first set anew from the train files; do that whenever the
default method changes.
"""

import argparse
import json
import random
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from statistics import fmean
from typing import get_args

import numpy as np
from corpora import load_corpora, markdown_table

import subtopic
from subtopic.evaluation.gold import Gold
from subtopic.feedback import check
from subtopic.feedback.report import Kind
from subtopic.feedback.signs import THRESHOLDS, signs

CLASS_SIZE = 30
# Of untouched paragraphs or breaks, those reported and those called strong. The wording cites both.
FLAGGED_SHARES = (0.05, 0.01)


def classes(essays):
    return [essays[start : start + CLASS_SIZE] for start in range(0, len(essays), CLASS_SIZE)]


def fit(corpora):
    strengths = defaultdict(list)
    for corpus in corpora:
        halves = corpus.train[::2], corpus.train[1::2]
        trials = [("corpus", e, subtopic.train(e, breaks="none")) for e in classes(corpus.train)]
        trials += [("marked", a, subtopic.train(b)) for a, b in (halves, halves[::-1])]
        for setting, essays, model in trials:
            for essay in map(Gold.given, essays):
                found = list(signs(essay, subtopic.segment(essay.blind, model).probabilities))
                for kind in get_args(Kind):
                    judged = [sign.strength for sign in found if sign.kind == kind]
                    places = len(essay.boundaries) + (kind == "two_subjects")
                    strengths[setting, corpus.lang, kind] += judged + [0] * (places - len(judged))
    table = defaultdict(lambda: defaultdict(dict))
    for (setting, lang, kind), values in strengths.items():
        table[setting][lang][kind] = np.quantile(values, 1 - np.array(FLAGGED_SHARES)).round(4)
    THRESHOLDS.write_text(json.dumps(table, indent=1, sort_keys=True, default=list) + "\n")


def measure(essays, model):
    written = reports(essays, model)
    paragraphs = sum(len(report.paragraphs) for report in written)
    two_subjects, same_subject = (sum(r.count(kind) for r in written) for kind in get_args(Kind))
    merged = spoil(essays, lambda essay: essay.boundaries)
    split = spoil(essays, lambda e: sorted(set(range(1, len(e.units))) - set(e.boundaries)))
    on_merged, on_split = (reports([essay for essay, _ in s], model) for s in (merged, split))
    return [
        share_found(merged, on_merged, "two_subjects", exactly=False),
        share_found(merged, on_merged, "two_subjects", exactly=True),
        two_subjects / paragraphs,
        share_found(split, on_split, "same_subject", exactly=True),
        same_subject / (paragraphs - len(written)),
        fmean(bool(report.findings) for report in written),
    ]


def reports(essays, model):
    return [report for group in classes(essays) for report in check(group, model).essays]


def spoil(essays, choices):
    """Remove or add a break at one of each essay's `choices` of gap; return essays and gaps."""
    rng = random.Random(0)
    gaps = [(essay, rng.choice(choices(essay))) for essay in essays if choices(essay)]
    return [(replace(e, boundaries=set(e.boundaries) ^ {gap}), gap) for e, gap in gaps]


def share_found(spoiled, checked, kind, *, exactly):
    found = []
    for (essay, gap), report in zip(spoiled, checked, strict=True):
        offset = essay.units[gap][0]
        paragraph = sum(start <= offset for start, _ in report.paragraphs)
        offsets = [f.offset for f in report.findings if (f.kind, f.paragraph) == (kind, paragraph)]
        found.append(offset in offsets if exactly else bool(offsets))
    return fmean(found)


def longest_paragraphs(essays):
    """A yardstick that reads no words: flag the paragraphs with the most sentences."""

    def lengths(essay):
        return [b - a for a, b in pairwise([0, *essay.boundaries, len(essay.units)])]

    written = [length for essay in essays for length in lengths(essay)]
    usual = np.quantile(written, 1 - FLAGGED_SHARES[0])
    merged = spoil(essays, lambda essay: essay.boundaries)
    found = fmean(lengths(e)[sum(b < gap for b in e.boundaries)] > usual for e, gap in merged)
    return [found, None, fmean(length > usual for length in written), None, None, None]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", help="a folder of corpora; those named *essays* are used")
    parser.add_argument("--fit", action="store_true", help="first rewrite thresholds.json")
    arguments = parser.parse_args()
    corpora = [corpus for corpus in load_corpora(arguments.corpora) if "essays" in corpus.name]
    if arguments.fit:
        fit(corpora)
    rows = []
    for corpus in corpora:
        results = {
            "the class alone": measure(corpus.test, None),
            "a model of other essays": measure(corpus.test, subtopic.train(corpus.train)),
            "paragraph length alone": longest_paragraphs(corpus.test),
        }
        for name, shares in results.items():
            rows.append([corpus.name, name, *("" if s is None else f"{s:.0%}" for s in shares)])
    header = ["Essays", "Judged by", "Merged: found", "and at the right sentence"]
    header += ["Untouched paragraphs flagged", "Split: found", "Untouched breaks flagged"]
    print(markdown_table([*header, "Untouched essays with a note"], rows))


if __name__ == "__main__":
    main()
