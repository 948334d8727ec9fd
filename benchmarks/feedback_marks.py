"""How far the measures of `subtopic check` agree with raters, beyond an essay's size.

A ridge regression guesses each mark, in five folds. Its guesses are ranked onto the marks' own
distribution, and scored by quadratic weighted kappa: the mean over ten ways to draw the folds.
"""

import argparse

import numpy as np
from corpora import markdown_table
from feedback import records
from scipy.stats import spearmanr

import subtopic
from subtopic.feedback.features import MEASURES

SETS = ("en-ellipse", "zh-essays")
FOLDS, DRAWS = 5, 10


def kappa(features, marks, seed):
    features = (features - features.mean(axis=0)) / features.std(axis=0).clip(1e-9)
    folds = np.random.default_rng(seed).permutation(len(marks)) % FOLDS
    guesses = np.zeros(len(marks))
    for fold in range(FOLDS):
        seen, wanted = features[folds != fold], marks[folds != fold] - marks.mean()
        weights = np.linalg.solve(seen.T @ seen + np.eye(seen.shape[1]), seen.T @ wanted)
        guesses[folds == fold] = features[folds == fold] @ weights
    ranked = np.sort(marks)[guesses.argsort().argsort()]
    return 1 - np.mean((ranked - marks) ** 2) / (2 * marks.var())  # as both are spread alike


def column(marked):
    """Return the two kappas, and then each measure's rank correlation with the marks."""
    checked = subtopic.check([record["text"] for record in marked])
    marks = np.array([record["score"] for record in marked], float)
    lengths = np.array([len(record["text"]) for record in marked])
    size = np.column_stack([lengths, np.log(lengths), [len(essay["outline"]) for essay in checked]])
    measures = np.array([[essay["measures"][name] for name in MEASURES] for essay in checked])
    kappas = (
        np.mean([kappa(features, marks, seed) for seed in range(DRAWS)])
        for features in (size, np.hstack([size, measures]))
    )
    correlations = (spearmanr(values, marks).statistic for values in measures.T)
    return [*(f"{value:.3f}" for value in kappas), *(f"{value:+.2f}" for value in correlations)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("marks", help="a folder that holds en-ellipse and zh-essays, as .jsonl.xz")
    folder = parser.parse_args().marks
    columns = [column(records(f"{folder}/{name}.jsonl.xz")) for name in SETS]
    names = ["Kappa: length and number of paragraphs", "Kappa: with the measures", *MEASURES]
    print(markdown_table(["", *SETS], zip(names, *columns, strict=True)))


if __name__ == "__main__":
    main()
