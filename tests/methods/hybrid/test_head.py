"""A head's chain and its gradient, each against a plain statement of what it computes."""

import math
from itertools import combinations, pairwise

import numpy as np
import pytest

from subtopic import Document
from subtopic.methods.hybrid import chain
from subtopic.methods.hybrid.features.table import extract
from subtopic.methods.hybrid.head import SHAPES, Head, Inputs
from subtopic.methods.hybrid.network import SCALES, shipped
from subtopic.text import analyze

SIZE = 8


def every_cut(size):
    return [cuts for count in range(size) for cuts in combinations(range(1, size), count)]


@pytest.fixture
def features(english_text):
    return extract(analyze(Document(english_text)).words.take(slice(0, SIZE)), "en")


def likelihoods(features, logits, weights):
    by_units = chain._BY_UNITS @ weights[1 : chain._TOKENS_AT]
    by_tokens = chain._BY_TOKENS @ weights[chain._TOKENS_AT :]

    def score(cuts):
        return logits[list(cuts)].sum() + sum(
            chain._REPETITION_SCALE * weights[0] * features.repetition[end, start]
            + by_units[end - start]
            + by_tokens[features.token_starts[end] - features.token_starts[start]]
            for start, end in pairwise([0, *cuts, SIZE])
        )

    scores = {cuts: math.exp(score(cuts)) for cuts in every_cut(SIZE)}
    return {cuts: value / sum(scores.values()) for cuts, value in scores.items()}


@pytest.mark.parametrize("seed", range(5))
def test_probabilities_are_sums_over_every_way_to_cut(features, seed):
    rng = np.random.default_rng(seed)
    logits, weights = rng.normal(size=SIZE), rng.normal(size=chain.SPAN_WEIGHTS)
    each = likelihoods(features, logits, weights)
    expected = [sum(p for cuts, p in each.items() if gap in cuts) for gap in range(1, SIZE)]
    assert chain.posterior(features, logits, weights)[0][1:-1] == pytest.approx(expected, abs=1e-7)


def test_extreme_logits_do_not_overflow(features):
    logits = np.array([0, 900, -900, 900, -900, 900, 900, -900.0])
    probabilities, _ = chain.posterior(features, logits, np.zeros(chain.SPAN_WEIGHTS))
    assert probabilities[1:-1] == pytest.approx([1, 0, 1, 0, 1, 1, 0])


@pytest.fixture
def inputs(features):
    return Inputs.of(features, shipped().run(features))


@pytest.mark.parametrize("scale", SCALES)
def test_a_new_head_gives_the_networks_own_logits(inputs, scale):
    logits = shipped().run(inputs.features).logits[1:, SCALES.index(scale)]
    found = Head.following(scale).probabilities(inputs)
    assert found == pytest.approx(1 / (1 + np.exp(-logits)), abs=1e-5)


def forward(head, inputs):
    """The gaps' logits and the spans' weights, in the precision of the head given."""
    rows = np.stack([inputs.rows[:-2], inputs.rows[1:-1], inputs.rows[2:]], axis=2)
    neurons = np.einsum("gcr,crn->gn", rows, head.hidden) + head.bias
    neurons[:, 1:] = neurons[:, 1:].clip(0)
    scale = inputs.features.document @ head.scale
    return neurons @ head.output + scale[0], scale[1:]


@pytest.mark.parametrize("part", Head._fields)
def test_the_gradient_is_the_slope_of_the_likelihood(inputs, part):
    rng = np.random.default_rng(0)
    head = Head(*(rng.normal(0, 0.1, shape).astype(np.float32) for shape in SHAPES))
    precise = Head(*(array.astype(float) for array in head))
    direction = rng.normal(size=getattr(head, part).shape)

    def loss(step):
        moved = precise._replace(**{part: getattr(precise, part) + step * direction})
        return -math.log(likelihoods(inputs.features, *forward(moved, inputs))[2, 4])

    slope = getattr(head.gradient(inputs, np.array([2, 4])), part)
    assert (slope * direction).sum() == pytest.approx((loss(1e-7) - loss(-1e-7)) / 2e-7, rel=1e-3)


def test_cohesion_gives_the_logits_of_a_sum_over_every_way_to_cut(features):
    logits = np.random.default_rng(0).normal(-1, 1, SIZE - 1)
    repetition = features.keywords.repetition(chain._SECTION_PRIOR, np.arange(SIZE + 1))
    odds = np.zeros((SIZE - 1, 2))
    for cuts in every_cut(SIZE):
        spans = sum(repetition[end, start] for start, end in pairwise([0, *cuts, SIZE]))
        is_cut = np.isin(range(1, SIZE), cuts)
        odds[range(SIZE - 1), is_cut.astype(int)] += math.exp(logits[is_cut].sum() + 0.3 * spans)
    found = chain.with_cohesion(logits, features.keywords, 0.3)
    assert found == pytest.approx(np.log(odds[:, 1] / odds[:, 0]), abs=1e-6)
    assert abs(found - logits).max() > 0.1


def test_cohesion_cannot_overrule_a_sure_cut():
    words = analyze(Document("Bakers knead dough slowly. " * 200 + "Done.")).words
    logits = np.where(np.arange(200) == 99, 6.0, -5.0)
    assert 3 < chain.with_cohesion(logits, extract(words, "en").keywords, 5.0)[99] < 6
