"""The network of `subtopic.methods.hybrid.network` in PyTorch, and its fitting."""

import sys
from collections.abc import Sequence

import numpy as np
import torch
from torch.nn import functional

from pretraining.boundaries.batches import TOKENS, UNITS, Batch, Measured, batches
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
WEIGHT_DECAY = 0.45
WARM_UP = 30  # steps
_MATRICES = ("from_tokens", "from_unit", "from_document", "overview", "layers")


def fit(documents: Sequence[Measured], units: int, seed: int) -> Network:
    """Fit on that many units, in as many passes as that takes."""
    torch.manual_seed(seed)
    network = Network(*(part.requires_grad_() for part in _initial()))
    matrices = [getattr(network, name) for name in _MATRICES]
    rest = {"params": [network.biases, network.output], "lr": 4e-3}
    free = {"params": [network.output_bias], "lr": 4e-3, "weight_decay": 0}
    groups = [{"params": [network.tokens], "lr": 1.5e-2}, rest, free]
    adam = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=WEIGHT_DECAY, fused=True)
    steps = units // UNITS

    def pace(step: int) -> float:
        return min((step + 1) / WARM_UP, 1, 1.6 * (1 - step / steps) + 0.01)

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
    return Network(*(part.detach().numpy() for part in network))


class _SparseProduct(torch.autograd.Function):
    @staticmethod
    def forward(context, matrix, dense):
        context.matrix = matrix
        return torch.from_numpy(matrix @ dense.detach().numpy())

    @staticmethod
    def backward(context, gradient):
        return None, torch.from_numpy(context.matrix.T @ gradient.numpy())


def logits(network: Network, batch: Batch, dropout: float = 0.0) -> torch.Tensor:
    """Return each unit's logits. Those of the choice of scale are its document's mean."""
    product, owners = _SparseProduct.apply, batch.owners

    def dropped(inputs: torch.Tensor) -> torch.Tensor:
        kept = functional.dropout(torch.ones(len(batch.documents), inputs.shape[1]), dropout)
        return inputs * kept.index_select(0, owners)

    tokens = product(batch.tokens, network.tokens).view(len(owners), -1)
    states = dropped(tokens) @ network.from_tokens + dropped(batch.units) @ network.from_unit
    states = states + (batch.documents @ network.from_document).index_select(0, owners)
    layers = zip(DILATIONS, network.layers, network.biases, strict=True)
    for layer, (dilation, weights, bias) in enumerate(layers):
        if layer == OVERVIEW_LAYER:
            overviews = product(batch.means, states.relu()) @ network.overview
            states = states + overviews.index_select(0, owners)
        parts = (states.relu() @ weights).view(-1, CHANNELS)
        states = states + product(batch.neighbours[dilation], parts) + bias
    outputs = states.relu() @ network.output + network.output_bias
    choices = product(batch.means, outputs[:, :1]).index_select(0, owners)
    return torch.hstack([choices, outputs[:, 1:]])


def _initial() -> Network:
    def uniform(*shape: int, inputs: int) -> torch.Tensor:
        return (2 * torch.rand(shape) - 1) / inputs**0.5

    directions = torch.from_numpy(meanings().directions[:TOKENS] / np.float32(127))
    axes = torch.linalg.svd(directions, full_matrices=False)[2][:TOKEN_DIMENSIONS]
    tokens = directions @ axes.T + 0.02 * torch.randn(TOKENS, TOKEN_DIMENSIONS)
    widths = (FIRST_TOKENS + LAST_TOKENS + 1) * TOKEN_DIMENSIONS, OWN.stop, DOCUMENT_WIDTH
    return Network(
        tokens,
        *(uniform(width, CHANNELS, inputs=sum(widths)) for width in widths),
        overview=uniform(CHANNELS, CHANNELS, inputs=CHANNELS),
        layers=uniform(len(DILATIONS), CHANNELS, 3 * CHANNELS, inputs=12 * CHANNELS),
        biases=torch.zeros(len(DILATIONS), CHANNELS),
        output=uniform(CHANNELS, len(SCALES), inputs=CHANNELS),
        output_bias=torch.tensor([0.0, -1.2, -3.0]),
    )


@torch.no_grad()
def _muon_step(matrix: torch.Tensor, momentum: torch.Tensor, rate: float) -> None:
    """Muon (Jordan et al. 2024) moves a matrix evenly in all directions, and so learns sooner."""
    momentum.mul_(0.9).add_(matrix.grad)
    move = (matrix.grad + 0.9 * momentum).double()
    move = move.mT if (is_tall := move.shape[-2] > move.shape[-1]) else move
    squares, axes = torch.linalg.eigh(move @ move.mT)  # much faster than a singular decomposition
    move = axes * (squares.clip(0) + 1e-16).rsqrt()[..., None, :] @ axes.mT @ move
    matrix *= 1 - rate * WEIGHT_DECAY
    matrix -= rate * 0.2 * max(matrix.shape[-2:]) ** 0.5 * (move.mT if is_tall else move)
