"""Score every method, and the peers, and print the tables that docs/accuracy.md draws on.

No system is told the number of segments.
"""

import argparse
import sys
import warnings
from functools import partial
from pathlib import Path
from statistics import fmean

import accuracy_systems as systems
import numpy as np
from agreement import agreement_table
from calibration import brier_skill, calibration_error, gap_outcomes
from corpora import load_corpora, load_sets, markdown_table

from subtopic import SubtopicWarning

SIZES = (10, 30, 100, None)
LABELS = {"pk": "Pk", "window_diff": "WindowDiff", "f1": "F1", "cut_ratio": "cut ratio"}
PAIRS = (("pk", "f1"), ("window_diff", "cut_ratio"))
SHIFTS = ("hits", "moves", "insertions", "deletions")


def twelve(sets):
    """The twelve, which had no part in any choice, with no model"""
    return on_sets(sets)


def twelve_peers(sets):
    """Baselines and peers on the twelve"""
    return tables(
        measure(sets, systems.BASELINES | systems.CLASSICS | {"chonkie": systems.chonkie})
    )


def six(sets):
    """The six, with no model"""
    return on_sets(sets)


def eleven(sets):
    """The eleven for tuning, with no model"""
    return on_sets(sets)


def agreement(folder):
    """People's agreement"""
    return [agreement_table(folder)]


def on_sets(sets):
    rows = {"hybrid": partial(systems.hybrid, setting="cold")}
    rows |= {
        "hybrid, no speakers": systems.without_speakers,
        "no cuts": systems.BASELINES["no cuts"],
    }
    return [*tables(measure(sets, rows)), *calibration_table(sets, ["cold"])]


def scales(corpora):
    """The default method at each scale, with no model"""
    rows = {scale: partial(systems.at_scale, scale=scale) for scale in ("paragraph", "section")}
    return [by_corpus(measure(corpora, rows), "pk", "f1", "cut_ratio")]


def peers(corpora):
    """Baselines and peers"""
    return tables(measure(corpora, systems.BASELINES | systems.CLASSICS | systems.PEERS))


def published(corpora):
    """The published methods"""
    return tables(measure(corpora, published_rows("sentence")))


def clauses(corpora):
    """The published methods on Chinese clauses"""
    chinese = [corpus for corpus in corpora if corpus.lang == "zh"]
    rows = {
        f"{name}, {unit}s": row
        for unit in ("sentence", "clause")
        for name, row in published_rows(unit).items()
    }
    return tables(measure(chinese, rows))


def published_curve(corpora):
    """The published methods by the number of training documents"""
    rows = {
        f"{name}, {size or 'all'}": partial(systems.published, method=name, size=size)
        for size in SIZES
        for name in ("fuzzy", "cohesion", "lca")
    }
    scores = measure([corpus for corpus in corpora if corpus.train], rows)
    by_method = sorted(scores, key=lambda name: name.partition(",")[0])
    return [by_corpus({name: scores[name] for name in by_method}, *PAIRS[0])]


def hybrid(corpora):
    """The default method"""
    rows = {f"hybrid, {name}": partial(systems.hybrid, setting=name) for name in systems.SETTINGS}
    return tables(measure(corpora, rows))


def calibration(corpora):
    """The default method's probabilities: pooled calibration error, and gain in Brier score"""
    return calibration_table([corpus for corpus in corpora if corpus.train], systems.SETTINGS)


def calibration_table(corpora, settings):
    rows = []
    for setting in settings:
        gaps = [
            gap_outcomes(c.test, systems.hybrid_results(c, setting, None, False)) for c in corpora
        ]
        skills = [brier_skill(*outcomes) for outcomes in gaps]
        error = calibration_error(*np.concatenate(gaps, axis=1))
        rows.append([setting, f"{error:.3f}", *(f"{s:+.0%}" for s in (fmean(skills), *skills))])
    return [markdown_table(["Setting", "ECE", "Mean gain", *(c.name for c in corpora)], rows)]


def hybrid_curve(corpora):
    """The default method by the number of training documents"""
    rows = {"cold": partial(systems.hybrid, setting="cold")} | {
        f"{setting}, {size or 'all'}": partial(systems.hybrid, setting=setting, size=size)
        for setting in ("corpus", "marked")
        for size in SIZES
    }
    return [by_corpus(measure([corpus for corpus in corpora if corpus.train], rows), *PAIRS[0])]


def encoder(corpora):
    """LangChain, and the default method with and without its encoder, on the start of each file"""
    return on_samples(corpora, systems.WITH_ENCODER)


PARTS = {
    part.__name__.replace("_", "-"): part
    for part in (
        *(twelve, twelve_peers, agreement, six, eleven),
        *(hybrid, scales, calibration, hybrid_curve, encoder),
        *(peers, published, clauses, published_curve),
    )
}
FOLDERS = {twelve: "unseen", twelve_peers: "unseen", six: "sections", eleven: "tuning"}


def published_rows(unit):
    run = partial(systems.published, unit=unit)
    rows = {name: partial(run, method=method) for name, method in systems.PUBLISHED.items()}
    return rows | {"lca, known lengths": partial(run, method="lca", breaks="given")}


def on_samples(corpora, rows):
    scores = measure([corpus.sample() for corpus in corpora], rows)
    return [means(scores), by_corpus(scores, *PAIRS[0])]


def measure(corpora, rows):
    """Return each row's scores on each corpus."""
    scores = {name: {} for name in rows}
    for corpus in corpora:
        for name, row in rows.items():
            print(f"{corpus.name}: {name}", file=sys.stderr)
            scores[name][corpus] = row(corpus)
    return scores


def tables(scores):
    return [means(scores), *(by_corpus(scores, *pair) for pair in PAIRS)]


def means(scores):
    metrics = (*LABELS, *SHIFTS)
    rows = [[name, *(cell(row, [metric], 3) for metric in metrics)] for name, row in scores.items()]
    complete = [row for row in rows if all(row)]
    return markdown_table(["Mean", *LABELS.values(), *SHIFTS], complete)


def by_corpus(scores, *metrics):
    corpora = list(next(iter(scores.values())))
    rows = [
        [name, cell(row, metrics, 2), *(figures([row[corpus]], metrics, 2) for corpus in corpora)]
        for name, row in scores.items()
    ]
    title = " / ".join(LABELS[metric] for metric in metrics)
    return markdown_table([title, "Mean", *(corpus.name for corpus in corpora)], rows)


def cell(row, metrics, places):
    return figures([scores for corpus, scores in row.items() if corpus.in_mean], metrics, places)


def figures(evaluations, metrics, places):
    """Format the metrics' means; a system that could not run everywhere gets a blank."""
    if not evaluations or not all(evaluations):
        return ""
    return " / ".join(f"{fmean(getattr(e, m) for e in evaluations):.{places}f}" for m in metrics)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder laid out as docs/accuracy.md says")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--only", nargs="+", metavar="NAME", help="just these corpora")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", SubtopicWarning)
    corpora = load_corpora(arguments.data / "corpora", arguments.only)
    for part in map(PARTS.get, arguments.parts):
        given = load_sets(arguments.data / FOLDERS[part]) if part in FOLDERS else corpora
        given = arguments.data / "agreement" if part is agreement else given
        print(f"## {part.__doc__}\n", *part(given), sep="\n", flush=True)


if __name__ == "__main__":
    main()
