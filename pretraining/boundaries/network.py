"""The network of `subtopic.methods.hybrid.network` in PyTorch, and its fitting."""

import sys
from collections.abc import Sequence

import numpy as np
import torch
from torch.nn import functional

from pretraining.boundaries.batches import ABSENT, TOKENS, UNITS, Batch, Measured, batches
from subtopic.methods.hybrid.features.table import DOCUMENT_WIDTH, OWN
from subtopic.methods.hybrid.network import (
    CHANNELS,
    DILATIONS,
    FIRST_TOKENS,
    LAST_TOKENS,
    OVERVIEW_LAYER,
    SCALES,
    Network,
)
from subtopic.text.meaning import meanings

TOKEN_DIMENSIONS = 24
DROPOUT = 0.15  # of the inputs, alike for all units of a document, so that contrasts survive
WEIGHT_DECAY = 0.2
WARM_UP = 30  # steps
GENTLY = 0.1
_MATRICES = ("from_tokens", "from_unit", "from_document", "overview", "layers")


def fit(
    documents: Sequence[Measured], units: int, seed: int, start: Network | None = None
) -> Network:
    """Fit on that many units, in as many passes as that takes. From a `start`, go gently."""
    torch.manual_seed(seed)
    network = Network(
        *(part.requires_grad_() for part in (tensors(start) if start else _initial()))
    )
    matrices = [getattr(network, name) for name in _MATRICES]
    rest = {"params": [network.biases, network.output], "lr": 4e-3}
    free = {"params": [network.output_bias], "lr": 4e-3, "weight_decay": 0}
    groups = [{"params": [network.tokens], "lr": 1.5e-2}, rest, free]
    adam = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=WEIGHT_DECAY, fused=True)
    steps = units // UNITS

    def pace(step: int) -> float:
        share = min((step + 1) / WARM_UP, 1, 1.6 * (1 - step / steps) + 0.01)
        return share * (GENTLY if start else 1)

    schedule = torch.optim.lr_scheduler.LambdaLR(adam, pace)
    momenta, usual = [torch.zeros_like(matrix) for matrix in matrices], 0.0
    stream = batches(documents, np.random.default_rng(seed))
    for step, batch in zip(range(steps), stream, strict=False):
        loss = functional.binary_cross_entropy_with_logits(
            logits(network, batch, DROPOUT), batch.labels, batch.weights, reduction="sum"
        ) / len(batch.units)
        for part in network:
            part.grad = None
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network, 1.0)
        adam.step()
        schedule.step()
        for matrix, momentum in zip(matrices, momenta, strict=True):
            _muon_step(matrix, momentum, 0.005 * pace(step))
        usual += (loss.item() - usual) / min(step + 1, 200)
        if step % 500 == 0:
            print(f"step {step} of {steps}: loss {usual:.4f}", file=sys.stderr, flush=True)
    fitted = Network(*(part.detach().numpy() for part in network))
    return fitted._replace(tokens=fitted.tokens[:ABSENT])


def tensors(network: Network) -> Network:
    padded = network._replace(tokens=np.pad(network.tokens, ((0, 1), (0, 0))))
    return Network(*map(torch.tensor, padded))


def logits(network: Network, batch: Batch, dropout: float = 0.0) -> torch.Tensor:
    def dropped(inputs: torch.Tensor) -> torch.Tensor:
        kept = functional.dropout(torch.ones(len(batch.sizes), inputs.shape[1]), dropout)
        return inputs * kept[batch.owners]

    edges = functional.embedding(batch.edges, network.tokens, padding_idx=ABSENT).flatten(1)
    starts = batch.lengths.cumsum(0) - batch.lengths
    bags = functional.embedding_bag(batch.tokens, network.tokens, starts, mode="sum")
    tokens = torch.cat([edges, bags * (batch.lengths[:, None] + 1).rsqrt()], dim=1)
    states = dropped(tokens) @ network.from_tokens + dropped(batch.units) @ network.from_unit
    states = states + (batch.documents @ network.from_document).index_select(0, batch.owners)
    places, left = batch.places[:, None], (batch.sizes[batch.owners] - 1 - batch.places)[:, None]
    for layer, dilation in enumerate(DILATIONS):
        if layer == OVERVIEW_LAYER:
            sums = torch.zeros(len(batch.sizes), CHANNELS).index_add(0, batch.owners, states.relu())
            overviews = sums / batch.sizes[:, None] @ network.overview
            states = states + overviews.index_select(0, batch.owners)
        forward, own, back = (states.relu() @ network.layers[layer]).chunk(3, dim=1)
        before = forward.roll(dilation, 0) * (places >= dilation)
        after = back.roll(-dilation, 0) * (left >= dilation)
        states = states + before + own + after + network.biases[layer]
    return states.relu() @ network.output + network.output_bias


def _initial() -> Network:
    def uniform(*shape: int, inputs: int) -> torch.Tensor:
        return (2 * torch.rand(shape) - 1) / inputs**0.5

    directions = torch.from_numpy(meanings().directions[:TOKENS] / np.float32(127))
    axes = torch.linalg.svd(directions, full_matrices=False)[2][:TOKEN_DIMENSIONS]
    tokens = directions @ axes.T + 0.02 * torch.randn(TOKENS, TOKEN_DIMENSIONS)
    widths = (FIRST_TOKENS + LAST_TOKENS + 1) * TOKEN_DIMENSIONS, OWN.stop, DOCUMENT_WIDTH
    return Network(
        functional.pad(tokens, (0, 0, 0, 1)),
        *(uniform(width, CHANNELS, inputs=sum(widths)) for width in widths),
        overview=uniform(CHANNELS, CHANNELS, inputs=CHANNELS),
        layers=uniform(len(DILATIONS), CHANNELS, 3 * CHANNELS, inputs=12 * CHANNELS),
        biases=torch.zeros(len(DILATIONS), CHANNELS),
        output=uniform(CHANNELS, len(SCALES), inputs=CHANNELS),
        output_bias=torch.tensor([-2.5, -1.2, -3.0]),
    )


@torch.no_grad()
def _muon_step(matrix: torch.Tensor, momentum: torch.Tensor, rate: float) -> None:
    """Muon (Jordan et al. 2024) moves a matrix evenly in all directions, and so learns sooner."""
    momentum.mul_(0.9).add_(matrix.grad)
    left, _, right = torch.linalg.svd(matrix.grad + 0.9 * momentum, full_matrices=False)
    matrix *= 1 - rate * WEIGHT_DECAY
    matrix -= rate * 0.2 * max(matrix.shape[-2:]) ** 0.5 * left @ right
