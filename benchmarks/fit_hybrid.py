"""Fit the weights that ship with the default method, on the corpora's train files alone.

python benchmarks/fit_hybrid.py CORPORA
"""

import argparse
import random
from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np
from corpora import load_corpora, sentences
from embeddings import ENGLISH, MULTILINGUAL, CachedEncoder

from subtopic import Document
from subtopic.encoders import embed
from subtopic.methods.hybrid import chain
from subtopic.methods.hybrid.associations import WordVectors
from subtopic.methods.hybrid.cue_fitting import fit_cues
from subtopic.methods.hybrid.evidence import COLUMNS, STYLE
from subtopic.methods.hybrid.fitting import Lesson, fit
from subtopic.methods.hybrid.learning import Example
from subtopic.methods.hybrid.network import ENCODER_CHANGES, SHIPPED, Network
from subtopic.model import Counts
from subtopic.text import analyze

NEURONS = 24
STEPS = 1000
RATE = 0.01
UNITS_A_STEP = 150  # from each corpus
DECAY = 0.6
# Noise on a document's size and style stops the network from telling the corpora apart by them.
SIZE_NOISE = 0.25
STYLE_NOISE = 0.6


def example(document, encoder=None):
    analysis = analyze(document)
    if encoder:
        analysis = embed(encoder, analysis)
    boundaries = np.array(document.boundaries, np.int64)
    return Example(analysis.words, analysis.lang, boundaries, analysis.embeddings)


def examples(documents, encoder=None):
    return [example(d, encoder) for d in documents if 2 <= len(d.units) <= chain.MOST_UNITS]


def joined(corpora, count, rng):
    """Unrelated excerpts end to end, as in a newsletter. No corpus has changes so abrupt."""
    for _ in range(count):
        lang = rng.choice(corpora).lang
        kin = [corpus for corpus in corpora if corpus.lang == lang]
        sources = rng.choices(kin, k=rng.randint(1, 4))
        # Skipping sentences stands for prose that repeats its words less.
        longest, step, units, boundaries = rng.randint(6, 16), rng.randint(1, 3), [], []
        for _ in range(rng.randint(3, 14)):
            document = rng.choice(rng.choice(sources).train)
            start = rng.choice([0, *document.boundaries])
            boundaries.append(len(units))
            units += sentences(document)[start::step][: rng.randint(3, longest)]
        yield Document.from_sentences(units, lang=lang, boundaries=boundaries[1:])


def short(corpora, count, rng):
    """Notes of a few sentences, on one subject or several: no corpus has documents so short."""
    for _ in range(count):
        corpus, parts = rng.choice(corpora), []
        for sizes in rng.choice([[(2, 4)], [(2, 7)], [(3, 5)] * 2, [(2, 5)] * 2, [(3, 4)] * 3]):
            document = rng.choice(corpus.train)
            spans = list(pairwise([0, *document.boundaries, len(document.units)]))
            start, end = rng.choice([span for span in spans if span[1] - span[0] > 2] or spans)
            parts.append(sentences(document)[start:end][: rng.randint(*sizes)])
        boundaries = list(accumulate(map(len, parts[:-1])))
        units = [unit for part in parts for unit in part]
        yield Document.from_sentences(units, lang=corpus.lang, boundaries=boundaries)


class Group:
    """Documents of one kind, each seen in several ways: cold, without cue lists, with a corpus."""

    def __init__(self, examples, importance=1):
        self.examples = examples
        self.cold = [example.evidence(None) for example in examples]
        self.views = [self.cold, self.cold]
        self.add_view(replace(example, lang="und").evidence(None) for example in examples)
        self.associated = None
        self.tokens_a_unit = np.mean([len(e.words.tokens) / len(e.words) for e in examples])
        self.share = int(np.clip(round(UNITS_A_STEP / np.mean([*map(len, self.cold)])), 1, 5))
        segments = np.mean([len(example.boundaries) + 1 for example in examples])
        self.weight = importance / self.share / max(segments, 4)

    def add_view(self, evidence):
        # The repetition table is the same in every view, and by far the largest part.
        pairs = zip(evidence, self.cold, strict=True)
        self.views.append([replace(new, repetition=old.repetition) for new, old in pairs])
        return self.views[-1]

    def add_associations(self):
        associations = WordVectors.of(Counts.of(example.words for example in self.examples))
        self.associated = self.add_view(example.evidence(associations) for example in self.examples)

    def add_cues(self, teacher):
        guesses = [teacher.chances(evidence) for evidence in self.associated]
        _, unseen = fit_cues([example.words for example in self.examples], guesses, ends=0.5)
        view = self.add_view(replace(e, units=e.units.copy()) for e in self.associated)
        for evidence, odds in zip(view, unseen, strict=True):
            evidence.add_learned_cues(odds)
        self.views.append(view)  # as often as cold

    def lessons(self, rng):
        for pick in rng.integers(len(self.examples), size=self.share):
            evidence = self.views[rng.integers(len(self.views))][pick]
            noise = rng.normal(0, SIZE_NOISE, len(evidence.document))
            noise[0], noise[-len(STYLE) :] = 0, rng.normal(0, STYLE_NOISE, len(STYLE))
            noisy = replace(evidence, document=evidence.document + noise)
            yield Lesson(noisy, self.examples[pick].boundaries, self.weight)


def batches(groups, steps, rng):
    return [[lesson for group in groups for lesson in group.lessons(rng)] for _ in range(steps)]


def fit_afresh(groups, steps, rng):
    evidence = groups[0].cold[0]
    zero = Network(
        hidden=np.zeros((evidence.units.shape[1], 3, NEURONS), np.float32),
        bias=np.zeros(NEURONS, np.float32),
        output=np.eye(NEURONS, dtype=np.float32)[0],
        scale=np.zeros((len(evidence.document), 1 + chain.SPAN_WEIGHTS), np.float32),
    )
    start = Network(*(part.copy() for part in zero))
    start.hidden[..., 1:] = rng.normal(0, 0.04, start.hidden[..., 1:].shape)
    start.hidden[COLUMNS["embeddings"]] = 0
    start.output[1:] = rng.normal(0, 0.15, NEURONS - 1)
    start.bias[0], start.scale[0, 0] = -0.01, -2
    pull = Network(*(np.full_like(part, DECAY) for part in zero))
    pull.bias[:] = pull.scale[0] = 0
    return fit(start, batches(groups, steps, rng), rate=RATE, anchor=zero, pull=pull)


def fit_network(corpora, steps=STEPS):
    """Each corpus counts the same, whatever its size."""
    rng, chooser = np.random.default_rng(0), random.Random(0)
    real = [Group(examples(corpus.train)) for corpus in corpora]
    # A few short turns of talk have no subject to tell apart.
    prose = [c for c, group in zip(corpora, real, strict=True) if group.tokens_a_unit > 16]
    made = [
        Group(examples(joined(prose, 1200, chooser)), importance=2),
        Group(examples(short(prose, 1000, chooser))),
    ]
    for group in real:
        group.add_associations()
    teacher = fit_afresh(real + made, steps // 4, rng)
    for group in real:
        group.add_cues(teacher)
    return fit_afresh(real + made, steps, rng)


def fit_encoder(network, corpora):
    """Return what embeddings change. They are slow to make, so few weights move, on a sample."""
    encoders = {True: CachedEncoder(ENGLISH), False: CachedEncoder(MULTILINGUAL)}
    groups = [Group(examples(c.sample().train, encoders[c.lang == "en"])) for c in corpora]
    for group in groups:  # without the changes that were fitted last time
        group.views = [[replace(evidence, has_embeddings=False) for evidence in group.cold]]
    free = Network(*map(np.zeros_like, network))
    for name in ("embeddings", "pieces", "tokens", "reach"):
        free.hidden[COLUMNS[name], :, 0] = 1
    free.scale[0, :2] = 1
    steps, pull = batches(groups, 240, np.random.default_rng(0)), Network(3, 0, 0, 0)
    fitted = fit(network, steps, rate=RATE, anchor=network, pull=pull, free=free)
    return Network(*map(np.subtract, fitted, network))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora")
    corpora = [corpus for corpus in load_corpora(parser.parse_args().corpora) if corpus.train]
    network = fit_network(corpora)
    np.savez_compressed(SHIPPED, **network._asdict())
    np.savez_compressed(ENCODER_CHANGES, **fit_encoder(network, corpora)._asdict())


if __name__ == "__main__":
    main()
