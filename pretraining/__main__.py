"""Fit all that the default method ships with, on open data alone.

    python -m pretraining DATA

DATA holds `prose/`, `dialogues/` and `corpora/`. This needs PyTorch and sentence-transformers.
"""

import argparse
from pathlib import Path

import numpy as np
import torch

from pretraining import vectors
from pretraining.boundaries import additions, batches, network
from pretraining.boundaries.sampler import MIXTURE, Sampler
from pretraining.library import Library, read_library
from subtopic.methods.hybrid.features import layout_kernel, table
from subtopic.methods.hybrid.network import SCALES, Pretrained, shipped

SAMPLED_UNITS = 14_000_000
FITTED_UNITS = 40_000_000
NOTE_UNITS = 1_500_000


def fit_vocabulary(library: Library) -> None:
    vocabulary = vectors.choose_words(library)
    words = [library.forms[number] for number in vocabulary.numbers]
    vectors.save(words, vocabulary, vectors.tune(library, vocabulary, vectors.embed(words)))


def fit_network(library: Library) -> None:
    sampler = Sampler(library, [text for text in library.texts if not text.is_held_out], seed=0)
    documents = [*map(batches.measure, sampler.examples(SAMPLED_UNITS))]
    widths = table.WIDTH - table.OWN.stop, layout_kernel.COLUMNS
    nothing_added = (np.zeros((width, len(SCALES))) for width in widths)
    Pretrained(network.fit(documents, FITTED_UNITS, seed=0), *nothing_added).save()


def fit_additions(library: Library) -> None:
    shipped().optional[:] = 0  # or the guesses that cues are learned from would hold the old ones
    fitted = additions.fit_optional(library), additions.fit_layout(library)
    Pretrained(shipped().network, *fitted).save()


def fit_notes(library: Library) -> None:
    """Short texts in the library rarely change subject outright, as those that people try do."""
    sampler = Sampler(library, [text for text in library.texts if not text.is_held_out], seed=1)
    documents = [*map(batches.measure, sampler.examples(NOTE_UNITS, MIXTURE | {"note": 0.005}))]
    fitted = network.fit(documents, NOTE_UNITS, seed=0, start=shipped().network)
    shipped()._replace(network=fitted).save()


STEPS = {
    "vocabulary": fit_vocabulary,
    "network": fit_network,
    "additions": fit_additions,
    "notes": fit_notes,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m pretraining", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--start", choices=STEPS, default="vocabulary", help="keep earlier steps")
    arguments = parser.parse_args()
    torch.set_num_threads(1)  # the matrices are too small to gain from more
    library, names = read_library(arguments.data), [*STEPS]
    for name in names[names.index(arguments.start) :]:
        print(f"Fitting the {name}", flush=True)
        STEPS[name](library)
        shipped.cache_clear()


if __name__ == "__main__":
    main()
