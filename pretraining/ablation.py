"""Fit the network without each group of features in turn, and print what is lost.

    python -m pretraining.ablation DATA

It is judged on the sets that `pretraining.tuning` reads, which no weights saw.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from pretraining import tuning
from pretraining.boundaries import batches, network
from pretraining.boundaries.batches import Measured
from pretraining.boundaries.sampler import Example, Sampler
from pretraining.library import read_library
from subtopic.methods.hybrid.features.table import COLUMNS
from subtopic.methods.hybrid.network import Network

UNITS = 3_000_000  # far fewer than the shipped network reads
SEEDS = 2
GROUPS = {
    "nothing": (),
    "the network's vectors of single words": ("token rows",),
    "word overlap and reach": ("tokens", "ngrams", "reach"),
    "listed cues": ("listed cues",),
    "speakers' turns": ("turns",),
    "embeddings' similarity and direction, length and position": (
        *("word embeddings", "neighbour", "direction"),
        *("length", "size", "position"),
    ),
}


def without(document: Measured, names: Sequence[str]) -> Measured:
    units = document.units.copy()
    for name in set(names) & set(COLUMNS):
        units[:, COLUMNS[name]] = 0
    return document._replace(units=units, tokens=document.tokens * ("token rows" not in names))


def measured(record: dict) -> Measured:
    analysis, boundaries = tuning.first_part(record)
    opens = {"section": np.isin(np.arange(len(analysis)), boundaries)}
    return batches.measure(Example(analysis.words, analysis.lang, opens, None, analysis.speakers))


def average_precision(fitted: Network, documents: Sequence[Measured]) -> float:
    """Return it at the scale that suits the set."""
    batch = batches.batch_of(documents)
    gaps = batch.weights[:, -1] > 0
    logits = network.logits(Network(*map(torch.from_numpy, fitted)), batch)[gaps, 1:]
    rankings = batch.labels[gaps, -1][logits.argsort(dim=0, descending=True)].numpy().T > 0
    return max((hits.cumsum() / np.arange(1, len(hits) + 1))[hits].mean() for hits in rankings)


def report(documents: Sequence[Measured], sets: Sequence[Sequence[Measured]]) -> None:
    print("| Without | Average precision, by seed |\n|---|---|")
    for label, names in GROUPS.items():
        seen, *unseen = ([without(each, names) for each in part] for part in (documents, *sets))
        networks = (network.fit(seen, UNITS, seed) for seed in range(SEEDS))
        means = [np.mean([average_precision(each, part) for part in unseen]) for each in networks]
        print(f"| {label} | {', '.join(f'{mean:.3f}' for mean in means)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m pretraining.ablation", description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    torch.set_num_threads(1)
    library = read_library(data)
    sampler = Sampler(library, [text for text in library.texts if not text.is_held_out], seed=0)
    sets = [[*map(measured, sample)] for _, sample in tuning.read_sets(data)]
    report([*map(batches.measure, sampler.examples(UNITS))], sets)


if __name__ == "__main__":
    main()
