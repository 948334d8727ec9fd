"""Refit the default method's weights to see how far they carry, and what each evidence adds.

python benchmarks/evidence.py CORPORA [--parts unseen ablation]
"""

import argparse
from dataclasses import replace
from functools import partial
from statistics import fmean
from unittest.mock import patch

import numpy as np
from accuracy import PAIRS, by_corpus, means
from corpora import load_corpora, markdown_table
from fit_hybrid import fit_network

import subtopic
from subtopic.methods.fuzzy.similarity import similarities
from subtopic.methods.hybrid import evidence, knowledge, learning
from subtopic.methods.hybrid.evidence import COLUMNS, STYLE, gather

QUICK_STEPS = 300


def score(corpus, network, breaks):
    """Run the whole product with other weights in place of those that it ships."""
    with (
        patch.object(knowledge, "shipped", lambda: network),
        patch.object(learning, "shipped", lambda: network),
    ):
        return corpus.score(corpus.segment(breaks and subtopic.train(corpus.train, breaks=breaks)))


def unseen(corpora):
    """Each test file, with weights fitted on the other corpora alone"""
    settings = {"cold": None, "corpus": "none", "marked": "given"}
    scores = {name: {} for name in settings}
    for corpus in corpora:
        network = fit_network([other for other in corpora if other is not corpus])
        for name, breaks in settings.items():
            scores[name][corpus] = score(corpus, network, breaks)
    return [means(scores), *(by_corpus(scores, *pair) for pair in PAIRS)]


def without(*names):
    def change(found, words, associations):
        for name in names:
            found.units[:, COLUMNS[name]] = 0
        if "listed cues" in names:
            found.document[-len(STYLE) :] = 0
        return found

    return change


def without_repetition(found, words, associations):
    return replace(found, repetition=np.zeros_like(found.repetition))


def with_fuzzy(found, words, associations):
    """Add the middle and the width of the fuzzy similarity, across one unit and across three."""
    size, fuzzy = len(words), subtopic.Fuzzy()
    table = np.zeros((size + 2, 4))
    if associations:
        left, middle, right = similarities(words, associations.counts, fuzzy.c, fuzzy.k, 3)
        gaps = np.arange(1, size)
        pairs = [(before, after) for before in (1, 2) for after in (0, 1)]
        for column, band in enumerate((middle, right - left)):
            across = [
                band[first := (gaps - before).clip(0), (gaps + after).clip(0, size - 1) - first - 1]
                for before, after in pairs
            ]
            both = np.stack([across[0], np.mean(across, axis=0)], axis=1)
            table[2:-1, 2 * column : 2 * column + 2] = (both - both.mean(0)) / (both.std(0) + 1e-3)
    return replace(found, units=np.hstack([found.units, table], dtype=np.float32))


def ignore(*_):
    pass


def changed_gather(change, words, lang, associations=None, embeddings=None):
    return change(gather(words, lang, associations, embeddings), words, associations)


CHANGES = {
    "all the evidence": without(),
    "without word overlap": without("pieces", "tokens"),
    "without reach": without("reach"),
    "without repetition": without_repetition,
    "without length and position": without("length", "position"),
    "without listed cues": without("listed cues"),
    "without associations": without("associations"),
    "without learned cues": without(),
    "with the fuzzy similarities": with_fuzzy,
}


def ablation(corpora):
    """With a corpus: fitted on three quarters of each train file, and scored on the rest"""
    split = [
        replace(c, train=c.train[: (cut := len(c.train) * 3 // 4)], test=c.train[cut:])
        for c in corpora
    ]
    rows = []
    for name, change in CHANGES.items():
        add_cues = ignore if name == "without learned cues" else evidence.Evidence.add_learned_cues
        with (
            patch.object(knowledge, "gather", partial(changed_gather, change)),
            patch.object(learning, "gather", partial(changed_gather, change)),
            patch.object(evidence.Evidence, "add_learned_cues", add_cues),
        ):
            network = fit_network(split, QUICK_STEPS)
            scores = [score(corpus, network, "none") for corpus in split]
        metrics = ("pk", "window_diff", "f1")
        rows.append([name, *(f"{fmean(getattr(s, m) for s in scores):.3f}" for m in metrics)])
    return [markdown_table(["Mean", "Pk", "WindowDiff", "F1"], rows)]


def main():
    parts = {"unseen": unseen, "ablation": ablation}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora")
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    corpora = [corpus for corpus in load_corpora(arguments.corpora) if corpus.train]
    for part in map(parts.get, arguments.parts):
        print(f"### {part.__doc__}\n", *part(corpora), sep="\n", flush=True)


if __name__ == "__main__":
    main()
