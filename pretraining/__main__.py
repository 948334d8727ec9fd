"""Fit the default method's network, and all that is added to its logits, on open data alone.

    python -m pretraining DATA

DATA holds `prose/`, `speech/`, `dialogues/` and `corpora/`. This needs PyTorch and
sentence-transformers. The network reads the word embeddings that `pretraining.vectors` fits.
"""

import argparse
from pathlib import Path

import numpy as np
import torch

from pretraining.boundaries import additions, batches, network
from pretraining.boundaries.sampler import Sampler
from pretraining.library import Library, read_library
from subtopic.methods.hybrid.features import layout_kernel, table
from subtopic.methods.hybrid.network import SCALES, Pretrained, shipped

SAMPLED_UNITS = 13_000_000
FITTED_UNITS = 56_000_000


def fit_network(library: Library) -> None:
    sampler = Sampler(library, [text for text in library.texts if not text.is_held_out], seed=0)
    documents = [*map(batches.measure, sampler.examples(SAMPLED_UNITS))]
    widths = table.WIDTH - table.OWN.stop, layout_kernel.COLUMNS
    nothing_added = (np.zeros((width, len(SCALES))) for width in widths)
    Pretrained(network.fit(documents, FITTED_UNITS, seed=0), *nothing_added).save()


def fit_layout(library: Library) -> None:
    shipped()._replace(layout=additions.fit_layout(library)).save()


def fit_optional(library: Library) -> None:
    shipped()._replace(optional=additions.fit_optional(library)).save()


STEPS = {"network": fit_network, "layout": fit_layout, "optional": fit_optional}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m pretraining", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--start", choices=STEPS, default="network", help="keep earlier steps")
    arguments = parser.parse_args()
    torch.set_num_threads(1)  # the matrices are too small to gain from more
    library, names = read_library(arguments.data), [*STEPS]
    for name in names[names.index(arguments.start) :]:
        print(f"Fitting the step {name}", flush=True)
        STEPS[name](library)
        shipped.cache_clear()


if __name__ == "__main__":
    main()
