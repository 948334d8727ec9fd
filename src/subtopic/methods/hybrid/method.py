"""From a document to the probabilities of its boundaries."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import ClassVar

import numpy as np

from subtopic.arrays import Floats
from subtopic.methods.base import MOST_UNITS, Example, Learned, Method
from subtopic.methods.hybrid import chain
from subtopic.methods.hybrid.features.layout_kernel import measure_layout
from subtopic.methods.hybrid.head import Inputs
from subtopic.methods.hybrid.network import SCALES
from subtopic.methods.hybrid.parameters import Parameters
from subtopic.methods.hybrid.recurring import familiarity, logit, pooled_votes, refine
from subtopic.methods.hybrid.scale import TUNED, choose_scale, count_correction, shortfall
from subtopic.methods.hybrid.versions import current_versions
from subtopic.model import Counts, Model
from subtopic.model.subtopics import Subtopics
from subtopic.search import SpanScores, span_scores
from subtopic.search.decision import sigmoid
from subtopic.text.analysis import Analysis

FEWEST_DOCUMENTS = 8  # in which anything can be seen to recur
_MARGIN = 50  # units read beyond each end of a long document's part


@dataclass(frozen=True)
class Hybrid(Method):
    """A pretrained network weighs meanings, word overlap and cues, and says how sure it is."""

    name: ClassVar[str] = "hybrid"
    gives_probabilities: ClassVar[bool] = True
    has_scales: ClassVar[bool] = True
    reads_embeddings: ClassVar[bool] = True

    def score(self, analysis: Analysis, model: Model | None) -> SpanScores:
        parameters = Parameters.of(model) if model else Parameters()
        if analysis.scale != "auto" and parameters.head:  # its breaks may be of another scale
            parameters = Parameters(parameters.associations)
        return span_scores(_probabilities(analysis, parameters), parameters.decision)

    @classmethod
    def learn(cls, counts: Counts, examples: Sequence[Example]) -> Learned:
        from subtopic.methods.hybrid.learning import learn  # scipy is slow to import

        return Learned(learn(counts, examples).to_arrays(), current_versions())


def learn_unmarked(analyses: Sequence[Analysis], model: Model) -> Subtopics | None:
    """Learn what recurs in documents with no breaks, starting from the model's own guesses."""
    from subtopic.methods.hybrid.recurring.learning import learn_subtopics  # it imports scipy

    analyses = [analysis for analysis in analyses if len(analysis) > 1]
    if len(analyses) < FEWEST_DOCUMENTS:
        return None
    parameters = Parameters.of(model)
    network = parameters.pretrained.network
    # The features are made again below: those of a whole corpus would not fit in memory.
    votes = [network.run(Parameters().features(analysis)).logits[:, 0] for analysis in analyses]
    usual_vote = float(np.median([own.mean() for own in votes]))
    guesses = [
        logit(
            _read(replace(analysis, scale=choose_scale(pooled_votes(own, usual_vote))), parameters)
        )
        for analysis, own in zip(analyses, votes, strict=True)
    ]
    found = learn_subtopics([analysis.words for analysis in analyses], guesses)
    return replace(found, usual_vote=usual_vote)


def _probabilities(analysis: Analysis, parameters: Parameters) -> Floats:
    """Read a long document in overlapping parts, which keeps the cost linear."""
    size = len(analysis)
    if size <= MOST_UNITS:
        return _read(analysis, parameters)
    parts = -(-size // (MOST_UNITS - 2 * _MARGIN))
    probabilities = []
    for start, end in pairwise(1 + (size - 1) * part // parts for part in range(parts + 1)):
        first, last = max(0, start - _MARGIN), min(size, end + _MARGIN)
        inner = _read(analysis.slice(first, last), parameters)
        probabilities.append(inner[start - first - 1 : end - first - 1])
    return np.concatenate(probabilities)


def _read(analysis: Analysis, parameters: Parameters) -> Floats:
    pretrained, features = parameters.pretrained, parameters.features(analysis)
    layout = measure_layout(analysis.opens_paragraph, analysis.heading_levels)
    layout_logits = pretrained.layout_logits(layout, analysis.scale)
    if parameters.head:
        inputs = Inputs.of(features, pretrained.run(features))
        return parameters.head.probabilities(inputs, layout_logits)

    outputs = pretrained.network.run(features).logits
    votes, subtopics = outputs[:, 0], parameters.subtopics
    if subtopics:
        say = familiarity(analysis.words, subtopics)
        votes = pooled_votes(votes, subtopics.usual_vote, say * subtopics.trust)
    scale = choose_scale(votes) if analysis.scale == "auto" else analysis.scale
    column = SCALES.index(scale)
    logits = outputs[1:, column].astype(float)
    logits += count_correction(logits, scale)
    # A corpus and an encoder say where the cuts are, and not how many there are.
    if parameters.associations or analysis.embeddings is not None:
        informed = logits + pretrained.optional_logits(features)[1:, column]
        logits = informed + shortfall(informed, logits)
    if subtopics:
        logits += say * (refine(analysis.words, logits, subtopics) - logits)
    laid_out = logits + layout_logits[1:]
    if analysis.scale == "auto" and layout.any():  # headings may add cuts
        laid_out += max(0.0, shortfall(laid_out, logits))
    if scale == "section":
        laid_out = chain.with_cohesion(laid_out, features.keywords, TUNED.cohesion)
    return sigmoid(laid_out)
