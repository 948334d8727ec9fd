"""From the evidence on an essay to the notes that a teacher reads."""

import json
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from math import inf, log
from statistics import fmean
from typing import NamedTuple

import numpy as np

from subtopic.describe.keywords import find_keywords
from subtopic.feedback.essays import Essay, is_customary
from subtopic.feedback.features import Features
from subtopic.feedback.relevance import Relevance
from subtopic.feedback.report import Finding, Kind, Place
from subtopic.segmenter.pipeline import Pipeline, Scored

THRESHOLDS = files("subtopic.feedback") / "thresholds.json"  # written by benchmarks/feedback.py

_KEYWORDS = 3
_LEAST_DOUBT = 1e-4
_SEVERAL_BREAKS = 2.0  # expected in a paragraph, from which each is pointed to
_FEWEST_ORDERED = 10  # sentences, among which order can be told from chance
_USUAL_LEAD, _LEAD_WEIGHT = 1.0, 0.09  # of an author's breaks over other gaps, in logits
# A paragraph's size counts as its share of the essay, as if that were within these UTF-8 bytes.
_ESSAY_SIZES = (1000, 4000)
_LONG_WEIGHT, _SHORT_WEIGHT = 3.0, 1.0  # of the log of that share, beside 1 for the logits
_END_WEIGHT = 1.5  # Openings and endings are short as a rule, so a long one says more.


class Candidate(NamedTuple):
    """A place that could get a note."""

    kind: Kind
    paragraph: int | None  # from 1, or None for the whole essay
    score: float  # comparable only within a kind


@dataclass(frozen=True)
class Evidence:
    """All that is known of one essay."""

    essay: Essay
    features: Features
    relevance: Relevance
    scored: Scored | None  # its sentences with the author's breaks hidden, unless it is too short
    pipeline: Pipeline

    def findings(self) -> list[Finding]:
        """Return those on the whole essay, and then the others in the order of the text."""
        if self.scored is None:
            return [Finding("too_short")]
        paragraphs = self.essay.paragraphs
        strengths = ((each, self._strength(each)) for each in self.candidates())
        found = [(each, strength) for each, strength in strengths if strength > 0]
        strays = sum(each.kind == "off_topic" for each, _ in found)
        # Where most paragraphs stray, the essay has no subject for them to stray from.
        if self.relevance.off_topic > 0 or 2 * strays > len(paragraphs):
            found = [(each, strength) for each, strength in found if each.kind != "off_topic"]
        if self.relevance.off_topic > 0:
            found.insert(0, (Candidate("off_topic", None, inf), self.relevance.off_topic))
        return [self._finding(*each) for each in found]

    def candidates(self) -> Iterator[Candidate]:
        """Yield each place that can be judged, in the text's order."""
        essay, logits, sentences = self.essay, self._logits, self.essay.sentences
        sizes = np.add.reduceat(essay.sentence_sizes, essay.edges[:-1])
        shares = (sizes / min(max(essay.size, _ESSAY_SIZES[0]), _ESSAY_SIZES[1])).tolist()
        if len(sentences) >= _FEWEST_ORDERED:
            yield Candidate("disordered", None, self._disorder())
        for number, (start, end) in enumerate(essay.paragraphs, 1):
            yield Candidate("off_topic", number, self.relevance.off_topic_scores[number - 1])
            if start and not (
                self.features.is_signposted[start]
                or is_customary(*sentences[start - 1 : start + 1])
            ):
                joined = log(shares[number - 2] + shares[number - 1])
                yield Candidate("needless_break", number, -logits[start] - _SHORT_WEIGHT * joined)
            if gaps := self._gaps(start, end):
                share = shares[number - 1] * (_END_WEIGHT if number in (1, len(shares)) else 1)
                # The odds of one shift against none: a clear shift counts, and so do several hints.
                odds = sum(self._odds[gap] for gap in gaps)
                yield Candidate("two_subjects", number, log(odds) + _LONG_WEIGHT * log(share))

    @cached_property
    def cuts(self) -> list[int]:
        """The sentences at which the method would start a paragraph."""
        tree = self.pipeline.search(self.scored).tree if self.scored else ()
        return [node.start for node in tree[1:]]

    def _strength(self, candidate: Candidate) -> float:
        model, lang = self.pipeline.model, self.essay.analysis.lang
        marked = model is not None and model.breaks != "none"
        reported, strong = thresholds(candidate.kind, marked=marked, lang=lang)
        return float(candidate.score - reported) / (strong - reported)

    def _finding(self, candidate: Candidate, strength: float) -> Finding:
        essay, (kind, number, _) = self.essay, candidate
        span = essay.paragraphs[number - 1] if number else (0, essay.edges[-1])
        if kind == "off_topic":
            found = find_keywords(essay.analysis, essay.prose, [span], self.pipeline.model)
            return Finding(kind, number, strength, keywords=found[span].keywords[:_KEYWORDS])
        gaps = self._breaks(*span) if kind == "two_subjects" else span[:1] if number else ()
        places = (
            Place(essay.spans[g][0], essay.sentences[g], self._probabilities[g]) for g in gaps
        )
        return Finding(kind, number, strength, tuple(places))

    def _gaps(self, start: int, end: int) -> list[int]:
        return [gap for gap in range(start + 1, end) if self.essay.sentences[gap]]

    def _breaks(self, start: int, end: int) -> Sequence[int]:
        likeliest = [max(self._gaps(start, end), key=self._probabilities.__getitem__)]
        if sum(self._probabilities[start + 1 : end]) < _SEVERAL_BREAKS:
            return likeliest
        return self.cuts[bisect(self.cuts, start) : bisect(self.cuts, end - 1)] or likeliest

    def _disorder(self) -> float:
        """Out of order, neighbours have little in common, and paragraphs open like any sentence."""
        logits, paragraphs = self._logits, self.essay.paragraphs
        at_breaks = [logits[start] for start, _ in paragraphs[1:]]
        within = [logit for start, end in paragraphs for logit in logits[start + 1 : end]]
        lead = fmean(at_breaks) - fmean(within) if at_breaks and within else _USUAL_LEAD
        # Few sentences say little.
        return -self.features.measures["flow"] - _LEAD_WEIGHT * lead - 1 / len(logits)

    @cached_property
    def _probabilities(self) -> list[float]:
        """That a new subject starts at each sentence."""
        scores = self.scored and self.scored.scores
        return [0.0, *(() if scores is None else scores.probabilities.round(4).tolist())]

    @cached_property
    def _odds(self) -> list[float]:
        return [(p + _LEAST_DOUBT) / (1 - p + _LEAST_DOUBT) for p in self._probabilities]

    @cached_property
    def _logits(self) -> list[float]:
        return list(map(log, self._odds))


def thresholds(kind: Kind, *, marked: bool, lang: str) -> list[float]:
    """Return the scores past which a candidate is reported, and called strong."""
    by_lang = _table()["marked" if marked else "corpus"]
    return by_lang.get(lang, by_lang["en"])[kind]


@cache
def _table() -> dict[str, dict[str, dict[str, list[float]]]]:
    table: dict[str, dict[str, dict[str, list[float]]]] = json.loads(THRESHOLDS.read_bytes())
    return table
