"""Measure what `train --breaks none` adds, and print the tables of docs/models.md.

A corpus with no train file is halved, and each half is cut with a model of the other.
"""

import argparse
import warnings
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from corpora import load_corpora, load_sets, markdown_table

import subtopic

# Their documents answer one prompt, or follow one procedure.
ONE_THEME = {
    *("en-dialogue", "en-essays", "en-meetings", "en-essays-realec", "es-essays-vacation"),
    *("en-judgments", "zh-student-stories", "en-medical-notes"),
}
FOLDERS = ("corpora", "tuning", "unseen")


def cut(documents, corpus=None):
    model = corpus and subtopic.train(corpus, breaks="none")
    segmenter = subtopic.Segmenter(model)
    return [segmenter.segment(replace(document, boundaries=None)) for document in documents]


def measure(corpus):
    """Score the cuts with no model, and with a model of other documents."""
    test = corpus.test
    if corpus.train:
        held_out = cut(test, corpus.train)
    else:
        held_out = cut(test[::2], test[1::2]) + cut(test[1::2], test[::2])
    return corpus.score(cut(test)), corpus.score(held_out)


def row(name, measured):
    columns = zip(*measured, strict=True)
    means = [(fmean(s.pk for s in scores), fmean(s.f1 for s in scores)) for scores in columns]
    return [name, *(f"{pk:.3f} / {f1:.3f}" for pk, f1 in means)]


def table(title, measured):
    rows = [row(name, [scores]) for name, scores in measured.items()]
    header = [title, "No model", "Unmarked model"]
    return markdown_table(header, [*rows, row("Mean", measured.values())])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help=f"a folder with {', '.join(FOLDERS)}")
    parser.add_argument("--folders", nargs="+", choices=FOLDERS, default=FOLDERS)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", subtopic.SubtopicWarning)
    for folder in arguments.folders:
        path = arguments.data / folder
        corpora = (
            [c for c in load_corpora(path) if c.train] if folder == "corpora" else load_sets(path)
        )
        for title, themed in (("one theme", True), ("mixed", False)):
            if chosen := [corpus for corpus in corpora if (corpus.name in ONE_THEME) == themed]:
                measured = {corpus.name: measure(corpus) for corpus in chosen}
                print(table(f"{folder}, {title}", measured), flush=True)


if __name__ == "__main__":
    main()
