"""Counting part of a corpus, and adding up the parts."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from subtopic.document import Document, as_document
from subtopic.model import BREAKS, Counts
from subtopic.text import analyze
from subtopic.training.breaks import find_breaks
from subtopic.training.sample import Sample


@dataclass(frozen=True)
class Tally:
    """All that training keeps of some documents."""

    counts: Counts
    samples: Mapping[str, Sample]  # for each kind of break that could still be the one taken
    languages: Counter[str]
    spellings: Counter[tuple[str, str]]  # of each term

    def merge(self, other: "Tally") -> "Tally":
        """Associative and commutative, up to the order of passages."""
        return Tally(
            counts=self.counts.merge(other.counts),
            samples=_contenders([*self.samples.items(), *other.samples.items()]),
            languages=self.languages + other.languages,
            spellings=self.spellings + other.spellings,
        )


def count(
    documents: Iterable[str | Document],
    *,
    unit: str,
    lang: str | None,
    window: int,
    keep_passages: bool,
    breaks: str,
) -> Tally:
    corpus, samples = [], []
    languages: Counter[str] = Counter()
    spellings: Counter[tuple[str, str]] = Counter()
    for document in map(as_document, documents):
        if not document.text.strip():
            continue
        analysis = analyze(document, unit=unit, lang=lang)
        corpus.append(words := analysis.words)
        languages[analysis.lang] += 1
        terms = map(words.terms.__getitem__, words.keywords.tolist())
        spellings.update(zip(terms, words.spellings, strict=True))
        for marked in find_breaks(document, analysis, breaks):
            samples.append((marked.kind, Sample.of(analysis, marked)))
    counts = Counts.of(corpus, window=window, keep_passages=keep_passages)
    return Tally(counts, _contenders(samples), languages, spellings)


def _contenders(samples: list[tuple[str, Sample]]) -> dict[str, Sample]:
    """Merge the samples of each kind, down to the first kind that has a break."""
    merged = {}
    for kind in BREAKS:
        if same := [sample for name, sample in samples if name == kind]:
            merged[kind] = Sample.merged(same)
            if merged[kind].has_breaks:
                break
    return merged
