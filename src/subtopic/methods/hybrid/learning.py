"""What the default method learns from a corpus, with or without its breaks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from subtopic.arrays import Ints, Vectors
from subtopic.methods.hybrid.associations import WordVectors
from subtopic.methods.hybrid.cue_fitting import fit_cues
from subtopic.methods.hybrid.evidence import Evidence, gather
from subtopic.methods.hybrid.fitting import Lesson, fit
from subtopic.methods.hybrid.knowledge import Knowledge
from subtopic.methods.hybrid.network import Network, shipped
from subtopic.model import Counts
from subtopic.text.words import Words

_EPOCHS = 6
_BATCH = 8
_FEWEST_STEPS = 60
_PULL = 120.0


@dataclass(frozen=True)
class Example:
    """A document, or a part of one, of at most `MOST_UNITS` units."""

    words: Words
    lang: str
    boundaries: Ints | None
    embeddings: Vectors | None

    def evidence(self, associations: WordVectors | None) -> Evidence:
        return gather(self.words, self.lang, associations, self.embeddings)


def learn(counts: Counts, examples: Sequence[Example], start: Network | None = None) -> Knowledge:
    """Learn associations from the counts, and the rest from a sample of the documents."""
    start = start or shipped()
    associations = WordVectors.of(counts)
    examples = [example for example in examples if len(example.words) > 1]
    documents = [example.words for example in examples]
    if not examples:
        return Knowledge(associations)
    if examples[0].boundaries is None:
        # With no breaks to learn from, the method's own guesses show which words go with them.
        guesses = [start.chances(example.evidence(associations)) for example in examples]
        return Knowledge(associations, fit_cues(documents, guesses, ends=0.5)[0])

    lessons = [Lesson(e.evidence(associations), np.asarray(e.boundaries)) for e in examples]
    marks = [np.isin(range(1, len(evidence)), cuts).astype(float) for evidence, cuts, _ in lessons]
    cue_weights, unseen = fit_cues(documents, marks, ends=0.0)
    for lesson, odds in zip(lessons, unseen, strict=True):
        lesson.evidence.add_learned_cues(odds)
    return Knowledge(associations, cue_weights, _adapt(start, lessons))


def _adapt(start: Network, lessons: Sequence[Lesson]) -> Network:
    """Move the network towards the lessons: the fewer they are, the nearer it stays."""
    steps = max(_FEWEST_STEPS, _EPOCHS * len(lessons) // _BATCH)
    picks = np.random.default_rng(0).integers(len(lessons), size=(steps, min(_BATCH, len(lessons))))
    batches = [[lessons[pick] for pick in batch] for batch in picks]
    strength = _PULL / np.sqrt(sum(len(lesson.boundaries) + 1 for lesson in lessons))
    pull = Network(*(np.full_like(part, strength) for part in start))
    pull.scale[0] /= 20  # the usual length of a segment shows after a few documents
    return fit(start, batches, rate=min(0.01, 0.3 / strength), anchor=start, pull=pull)
