"""Fit the network without each kind of features in turn, and print what is lost on unseen sets.

    python -m pretraining.ablation DATA

It is judged on every third document of `sections/`, and on the train files that are not open.
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch

from pretraining.boundaries import batches, network
from pretraining.boundaries.batches import Measured
from pretraining.boundaries.sampler import Example, Sampler
from pretraining.library import OPEN_CORPORA, read_library, records
from subtopic.document import Document
from subtopic.methods.base import MOST_UNITS
from subtopic.methods.hybrid.features.table import COLUMNS
from subtopic.methods.hybrid.network import Network
from subtopic.text import analyze

UNITS = 2_000_000  # a twentieth of what the shipped network reads
SEEDS = 3
GROUPS = {
    "nothing": (),
    "learned vectors of words": ("token rows",),
    "similarity of meanings": ("word embeddings", "neighbour"),
    "direction of meanings": ("direction",),
    "overlap of words": ("tokens", "ngrams"),
    "reach": ("reach",),
    "length and position": ("length", "size", "position"),
    "listed cues": ("listed cues",),
}


def without(document: Measured, names: Sequence[str]) -> Measured:
    units = document.units.copy()
    for name in set(names) & set(COLUMNS):
        units[:, COLUMNS[name]] = 0
    return document._replace(units=units, tokens=document.tokens * ("token rows" not in names))


def unseen_sets(data: Path) -> Iterator[list[Measured]]:
    for path in sorted(data.glob("sections/*.xz")):
        yield [part for record in [*records(path)][::3] for part in _measured(record)]
    for path in sorted(data.glob("corpora/*/train.jsonl")):
        if path.parent.name not in OPEN_CORPORA:
            yield [part for record in [*records(path)][:150] for part in _measured(record)]


def _measured(record: dict) -> Iterator[Measured]:
    analysis = analyze(Document.from_sentences(record["sentences"], lang=record["lang"]))
    units = np.arange(len(analysis))
    for part in np.array_split(units, -(-len(units) // MOST_UNITS)):
        opens = {"auto": np.isin(part, record["boundaries"])}
        yield batches.measure(Example(analysis.words.take(part), analysis.lang, opens))


def average_precision(fitted: Network, documents: Sequence[Measured]) -> float:
    batch = batches.batch_of(documents)
    logits = network.logits(network.tensors(fitted), batch)[batch.places > 0, 0]
    hits = batch.labels[batch.places > 0, 0][logits.argsort(descending=True)].numpy() > 0
    return (hits.cumsum() / np.arange(1, len(hits) + 1))[hits].mean()


def report(documents: Sequence[Measured], sets: Sequence[Sequence[Measured]]) -> None:
    print("| Without | Average precision | Its range over the seeds |\n|---|---|---|")
    for label, names in GROUPS.items():
        seen, *unseen = ([without(each, names) for each in part] for part in (documents, *sets))
        networks = (network.fit(seen, UNITS, seed) for seed in range(SEEDS))
        means = [np.mean([average_precision(each, part) for part in unseen]) for each in networks]
        print(f"| {label} | {np.mean(means):.3f} | {min(means):.3f}–{max(means):.3f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m pretraining.ablation", description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    torch.set_num_threads(1)
    library = read_library(data)
    sampler = Sampler(library, [text for text in library.texts if not text.is_held_out], seed=0)
    report([*map(batches.measure, sampler.examples(UNITS))], [*unseen_sets(data)])


if __name__ == "__main__":
    main()
