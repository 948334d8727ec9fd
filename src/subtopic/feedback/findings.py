"""From the evidence on an essay to the notes that a teacher reads."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib.resources import files
from math import inf, log
from statistics import fmean
from typing import NamedTuple

from subtopic.describe.keywords import find_keywords
from subtopic.document import Span
from subtopic.feedback.essays import Essay, is_customary
from subtopic.feedback.features import Features
from subtopic.feedback.relevance import Relevance
from subtopic.feedback.report import Finding, Kind, Place
from subtopic.search.scores import Titled
from subtopic.segmenter.pipeline import PROBABILITY_PLACES, Pipeline, Scored

THRESHOLDS = files("subtopic.feedback") / "thresholds.json"  # written by benchmarks/feedback.py

_ON_BREAKS = ("two_subjects", "needless_break")
_KEYWORDS = 3
_LEAST_DOUBT = 1e-4
_UNSURE = 0.5  # the strength of a note that is never called strong
_AWKWARD = 0.03  # the factor on the odds of a break in a run-on sentence or a quotation
_MANY = 3  # needless breaks, which make one note on a habit
_FEWEST_ORDERED = 10  # sentences, among which order can be told from chance
_USUAL_LEAD, _LEAD_WEIGHT = 1.0, 0.09  # of an author's breaks over other gaps, in logits

# Sizes are in bytes of UTF-8. A paragraph's counts as its share of an essay within these sizes.
_ESSAY_SIZES = (1300, 4000)
_LONG_WEIGHT, _SHORT_WEIGHT = 3.0, 1.0  # of the log of that share, beside 1 for the logits
_END_WEIGHT = 1.3  # Openings and endings are short as a rule, so a long one says more.
_CLOSING_LEEWAY = 1.5  # in logits: a conclusion rightly goes over the same subject again
_FURTHER_LEEWAY = 1.0  # in logits, for the breaks in a paragraph after its first
_LONG = 700  # An essay of this size needs paragraphs, and a paragraph no more.
_SHORTEST_PIECE, _SHORTEST_SHARE = 170, 0.05  # of a paragraph, that a break should leave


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
        strengths = {each[:2]: self._strength(each) for each in self.candidates()}
        if self.model_titles is not None:
            strengths = {key: s for key, s in strengths.items() if key[0] not in _ON_BREAKS}
            strengths |= self._model_strengths()
        if len(self.essay.paragraphs) == 1 and self.essay.size >= _LONG:
            strengths["two_subjects", 1] = max(strengths.get(("two_subjects", 1), 0), 1)
        found = [self._finding(*key, s) for key, s in strengths.items() if s > 0]

        needless = [each for each in found if each.kind == "needless_break"]
        if len(needless) >= _MANY:
            example = max(needless, key=lambda each: each.strength)
            found = [each for each in found if each.kind != "needless_break"]
            found.append(replace(example, strength=max(example.strength, 1), is_habit=True))
        # Where most paragraphs stray, the essay has no subject for them to stray from.
        strays = sum(each.kind == "off_topic" for each in found)
        if self.relevance.off_topic > 0 or 2 * strays > len(self.essay.paragraphs):
            found = [each for each in found if each.kind != "off_topic"]
        if self.relevance.off_topic > 0:
            found.insert(0, self._finding("off_topic", None, self.relevance.off_topic))
        return sorted(found, key=lambda each: (each.paragraph or 0, each.kind == "two_subjects"))

    def candidates(self) -> Iterator[Candidate]:
        """Yield each place that can be judged."""
        essay, logits = self.essay, self._logits
        if len(logits) >= _FEWEST_ORDERED:
            yield Candidate("disordered", None, self._disorder())
        for number, (start, end) in enumerate(essay.paragraphs, 1):
            yield Candidate("off_topic", number, self.relevance.off_topic_scores[number - 1])
            if self._may_be_needless(start):
                joined = self._share(essay.edges[number - 2], end)
                leeway = _CLOSING_LEEWAY * (end == essay.edges[-1])
                score = -logits[start] - _SHORT_WEIGHT * log(joined) - leeway
                yield Candidate("needless_break", number, score)
            yield Candidate("two_subjects", number, self._need_of_break(start, end))

    @property
    def model_titles(self) -> Sequence[Titled] | None:
        """The titles of a language model's paragraphs, if one placed the cuts."""
        scores = self.scored.scores if self.scored else None
        return None if scores is None or scores.titles is None else scores.titles[0]

    def _thresholds(self, kind: Kind) -> list[float]:
        model = self.pipeline.model
        marked = model is not None and model.breaks != "none"
        return thresholds(kind, marked=marked, lang=self.essay.analysis.lang)

    def _strength(self, candidate: Candidate) -> float:
        reported, strong = self._thresholds(candidate.kind)
        strength = float(candidate.score - reported) / (strong - reported)
        return min(strength, _UNSURE) if candidate.kind == "disordered" else strength

    def _model_strengths(self) -> dict[tuple[Kind, int | None], float]:
        """Note where a language model's paragraphs differ from the author's."""
        strengths: dict[tuple[Kind, int | None], float] = {}
        essay = self.essay
        for number, (start, end) in enumerate(essay.paragraphs, 1):
            is_cut = not self._model_cuts.isdisjoint(range(start - 1, start + 2))
            if self._may_be_needless(start) and not is_cut:
                is_short = essay.size_of(essay.edges[number - 2], end) < _LONG
                strengths["needless_break", number] = _UNSURE * is_short
            if self._model_breaks(start, end):
                strengths["two_subjects", number] = essay.size_of(start, end) / _LONG
        return strengths

    def _finding(self, kind: Kind, number: int | None, strength: float) -> Finding:
        essay, probabilities = self.essay, self._probabilities
        span = essay.paragraphs[number - 1] if number else (0, essay.edges[-1])
        if kind == "off_topic":
            return Finding(kind, number, strength, keywords=self._keywords[span])
        places = tuple(
            Place(
                essay.spans[at][0],
                essay.sentences[at],
                probabilities[at] if probabilities else None,
            )
            for at in (self._breaks(*span) if kind == "two_subjects" else span[: bool(number)])
        )
        return Finding(kind, number, strength, places)

    def _share(self, start: int, end: int) -> float:
        whole = min(max(self.essay.size, _ESSAY_SIZES[0]), _ESSAY_SIZES[1])
        return self.essay.size_of(start, end) / whole

    def _need_of_break(self, start: int, end: int) -> float:
        """Weigh the odds of one shift against none: a clear one counts, and so do several hints."""
        odds, is_end = sum(self._break_odds(start, end)), start == 0 or end == self.essay.edges[-1]
        share = self._share(start, end) * (_END_WEIGHT if is_end else 1)
        return log(odds) + _LONG_WEIGHT * log(share) if odds else -inf

    def _may_be_needless(self, start: int) -> bool:
        if not start or self.features.is_signposted[start]:
            return False
        return not is_customary(*self.essay.sentences[start - 1 : start + 1])

    def _breaks(self, start: int, end: int) -> list[int]:
        """Return the sentences of a paragraph at which to suggest a new one.

        It is split at its likeliest gap, and so is each piece that would nearly get the note.
        """
        if self._probabilities is None:
            return self._model_breaks(start, end)
        least = self._thresholds("two_subjects")[0] - _FURTHER_LEEWAY
        breaks, pieces = list[int](), [(start, end)]
        while pieces:
            start, end = pieces.pop()
            if self._need_of_break(start, end) > (least if breaks else -inf):
                odds = self._break_odds(start, end)
                breaks.append(start + 1 + odds.index(max(odds)))
                pieces += [(start, breaks[-1]), (breaks[-1], end)]
        return sorted(breaks)

    def _model_breaks(self, start: int, end: int) -> list[int]:
        """Return the model's cuts in a paragraph, but not the author's own a sentence away."""
        cuts, beside = self._model_cuts, ((start, start + 1), (end, end - 1))
        moved = {cut for edge, cut in beside if edge not in cuts}
        return [cut for cut in range(start + 1, end) if cut in cuts and cut not in moved]

    def _break_odds(self, start: int, end: int) -> list[float]:
        """Return the odds of a break at each gap, less where it would leave only a fragment.

        A lone sentence counts for half of its size, unless it opens or ends the essay.
        """
        essay, gaps = self.essay, range(start + 1, end)
        whole = essay.size_of(start, end)
        shortest = max(_SHORTEST_PIECE, _SHORTEST_SHARE * whole)
        found = []
        for gap in gaps:
            size = essay.size_of(start, gap)
            before = size / (2 if start > 0 and gap == gaps[0] else 1)
            after = (whole - size) / (2 if end < essay.edges[-1] and gap == gaps[-1] else 1)
            fitness = (min(before / shortest, 1) * min(after / shortest, 1)) ** 2
            ease = 1 if essay.may_open[gap] else _AWKWARD * bool(essay.sentences[gap])
            found.append(self._odds[gap] * fitness * ease)
        return found

    def _disorder(self) -> float:
        """Out of order, neighbours have little in common, and paragraphs open like any sentence."""
        logits, paragraphs = self._logits, self.essay.paragraphs
        at_breaks = [logits[start] for start, _ in paragraphs[1:]]
        within = [logit for start, end in paragraphs for logit in logits[start + 1 : end]]
        lead = _USUAL_LEAD
        if at_breaks and within and self._probabilities:
            lead = fmean(at_breaks) - fmean(within)
        # Few sentences say little.
        return -self.features.measures["flow"] - _LEAD_WEIGHT * lead - 1 / len(logits)

    @cached_property
    def _keywords(self) -> dict[Span, tuple[str, ...]]:
        """Of the whole essay and of each paragraph, found once for all the notes."""
        essay = self.essay
        spans = [(0, essay.edges[-1]), *essay.paragraphs]
        found = find_keywords(essay.analysis, essay.prose, spans, self.pipeline.model)
        return {span: found[span].keywords[:_KEYWORDS] for span in spans}

    @cached_property
    def _model_cuts(self) -> set[int]:
        """The sentences at which a language model's paragraphs start and end."""
        tree = self.pipeline.search(self.scored).tree if self.scored else ()
        return {edge for node in tree for edge in node.span}

    @cached_property
    def _probabilities(self) -> list[float] | None:
        """That a new subject starts at each sentence. A language model gives none."""
        scores = self.scored.scores if self.scored else None
        if scores is None or scores.probabilities is None:
            return None
        return [0.0, *scores.probabilities.round(PROBABILITY_PLACES).tolist()]

    @cached_property
    def _odds(self) -> list[float]:
        probabilities = self._probabilities or [0.0] * self.essay.edges[-1]
        return [(p + _LEAST_DOUBT) / (1 - p + _LEAST_DOUBT) for p in probabilities]

    @cached_property
    def _logits(self) -> list[float]:
        return list(map(log, self._odds))


def thresholds(kind: Kind, *, marked: bool, lang: str) -> list[float]:
    """Return the scores past which a candidate is reported, and called strong."""
    by_lang = _table()["marked" if marked else "corpus"]
    # Another language is called off the task only by the higher threshold, which is the Chinese.
    return by_lang.get(lang, by_lang["zh" if kind == "off_topic" else "en"])[kind]


@cache
def _table() -> dict[str, dict[str, dict[str, list[float]]]]:
    table: dict[str, dict[str, dict[str, list[float]]]] = json.loads(THRESHOLDS.read_bytes())
    return table
