"""One document's way from text to segments: split, analyze, score, search, describe.

`readers` come before it and `writers` after. Each stage returns a new value and runs once.
"""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from subtopic.chapters.pacing import Pacing, wants_chapters
from subtopic.chunks.context import Context
from subtopic.describe.keywords import Keywords, find_keywords
from subtopic.describe.provenance import Provenance, SavedProvenance
from subtopic.document import Document, Span, as_document
from subtopic.encoders import embed
from subtopic.errors import InputError, warn
from subtopic.limits.conflicts import conflicts, idle_options
from subtopic.limits.durations import DurationLimit, Timeline, split_at_cues
from subtopic.limits.keep_together import keeps_with_next
from subtopic.limits.sizes import LengthLimit, Size, SizeLimit, fits_all, overlap_start, sizes_of
from subtopic.limits.tokens import CountTokens, token_counter
from subtopic.methods import DEFAULT
from subtopic.methods.base import Method
from subtopic.model import Model
from subtopic.options import Options
from subtopic.results import Segment, Segmentation
from subtopic.search import SpanScores
from subtopic.search.scores import Titled
from subtopic.search.tree import Node, fold, walk
from subtopic.segmenter.breaks import opens_section, own_breaks
from subtopic.segmenter.nesting import Nesting, Section
from subtopic.segmenter.scoring import Scorer
from subtopic.text.analysis import Analysis, Units
from subtopic.text.pipeline import find_units, with_words
from subtopic.text.prose import Prose, find_prose
from subtopic.text.speakers import with_turns

if TYPE_CHECKING:
    from subtopic.chapters.listed import ListedChapter
    from subtopic.llm import LanguageModel

PROBABILITY_PLACES = 4
_NO_KEYWORDS = Keywords((), "")


class Split(NamedTuple):
    """A document in units, with the means to measure it."""

    document: Document
    units: Units
    count_tokens: CountTokens | None = None
    sizes: Sequence[Size] = ()
    context: Context | None = None  # for `embed_text`


class Analyzed(NamedTuple):
    """The same, with the units' words."""

    document: Document
    analysis: Analysis
    count_tokens: CountTokens | None
    sizes: Sequence[Size]
    context: Context | None


class Scored(NamedTuple):
    analyzed: Analyzed
    scale: str
    scores: SpanScores | None  # None if there are no two units to cut between
    sections: Sequence[Section] = ()  # if each was scored alone


class Searched(NamedTuple):
    analyzed: Analyzed
    tree: Sequence[Node]
    probabilities: tuple[float, ...] | None
    size_limits: Sequence[SizeLimit]
    model_titles: Sequence[Sequence[Titled]] | None  # if a language model placed the cuts


@dataclass(frozen=True)
class Pipeline:
    options: Options
    method: Method
    model: Model | None
    llm: "LanguageModel | None"
    chapters: "Sequence[ListedChapter]"
    finds_keywords: bool = True  # and key sentences

    @property
    def stages(self) -> list[Callable[[Any], Any]]:
        if self.llm:  # each document is finished before the next is paid for
            return [self.run]
        return [self.split, self.analyze, self.score, self.search, self.describe]

    def run(self, text: str | Document) -> Segmentation:
        return self.describe(self.search(self.score(self.analyze(self.split(text)))))

    def split(self, text: str | Document) -> Split:
        """Find the speakers and the units. A unit over a maximum is split."""
        options, document = self.options, with_turns(as_document(text))
        if options.heading_level and isinstance(text, str):
            warn(
                "plain_string",
                "A plain string has no headings for {--heading-level} to cut at. "
                "Read a Markdown, Word or HTML file with subtopic.read.",
            )
        # Counts are remembered for this text alone: the stages ask about the same spans.
        count_tokens = cache(token_counter(options.tokenizer)) if options.tokenizer else None
        sizes = sizes_of(options, count_tokens)
        context = Context(document, sizes) if options.embed_text else None
        units_of = partial(
            find_units,
            unit=self._unit,
            lang=options.lang,
            fits=fits_all(sizes) if options.max_chars or options.max_tokens else None,
            piece_fits=context.piece_fits if context else None,
        )
        units = units_of(document)
        if options.max_seconds and document.layout.cues and len(units):
            finer = split_at_cues(document, units.offsets.tolist(), options.max_seconds)
            units = units_of(finer) if finer else units
        return Split(document, units, count_tokens, sizes, context)

    def analyze(self, split: Split) -> Analyzed:
        """Find the words, and add the encoder's embeddings if the method has a use for them."""
        analysis = with_words(split.units, split.document)
        if self.options.encoder is not None and self.method.reads_embeddings:
            analysis = embed(self.options.encoder, analysis)
        return Analyzed(split.document, analysis, split.count_tokens, split.sizes, split.context)

    def score(self, analyzed: Analyzed) -> Scored:
        """Have the method score every span of units."""
        document, analysis, scorer = analyzed.document, analyzed.analysis, self._scorer
        edges = scorer.sections(document, analysis)
        scale = scorer.scale(document, analysis, edges)
        if len(analysis) < 2:
            scores = None
        elif self.llm and self._asks_for_cuts:
            scores = scorer.by_language_model(self.llm, document, analysis, scale)
        elif edges:
            return Scored(analyzed, scale, *scorer.by_section(analysis, scale, edges))
        else:
            scores = scorer.whole(analysis, scale)
        return Scored(analyzed, scale, scores)

    def search(self, scored: Scored) -> Searched:
        """Choose the cuts with the best scores that the limits allow, or keep the given ones."""
        analyzed, scale, scores, sections = scored
        document, analysis, _, sizes, context = analyzed
        options, offsets = self.options, analysis.offsets.tolist()

        size_limits = [SizeLimit(size, document.text, offsets) for size in sizes]
        durations = []
        if document.layout.cues and document.text and (options.min_seconds or options.max_seconds):
            timeline = Timeline.of(document, offsets)
            durations = [DurationLimit(timeline, options.min_seconds, options.max_seconds)]
        together = np.zeros(len(analysis), np.bool_)
        if not options.ignore_layout:
            together = keeps_with_next(document, analysis, [*size_limits, *durations])
        if context:
            size_limits = [context.budget(size, offsets, together) for size in sizes]
        limits: list[LengthLimit] = [*size_limits, *durations]

        kept = self._kept(analyzed, scores)
        if scores is None:
            fuzzy_score = (0.0, 0.0, 0.0) if self.method.gives_fuzzy_scores else None
            tree = [node._replace(fuzzy_score=fuzzy_score) for node in kept or [Node(0, 1)]]
            tree = tree[: len(analysis)]
        else:
            subtopic_scores = partial(self._scorer.subtopics, analysis, scores)
            nesting = Nesting(options, limits, together, scores, subtopic_scores)
            if kept:
                tree = list(nesting.kept(kept))
            elif sections:
                tree = list(nesting.sections(sections))
            else:
                must_open = opens_section(analysis, options)
                tree = nesting.topics(self._pacing(analyzed, scale, scores), must_open)

        unmet = conflicts(tree, analysis, options, limits) if limits or options.segments else ()
        for warning in (*idle_options(document, options), *unmet):
            warnings.warn(warning.at(source=document.id), stacklevel=4)
        titles = scores.titles if scores else None
        return Searched(analyzed, tree, self._probabilities(scores), size_limits, titles)

    def describe(self, searched: Searched) -> Segmentation:
        """Give each segment its text, keywords, title, context and place in the source."""
        analyzed, tree, probabilities, limits, model_titles = searched
        document, analysis, count_tokens, _, context = analyzed
        text, offsets, nodes = document.text, analysis.offsets.tolist(), list(walk(tree))
        method, saved = self.method.name, document.saved
        if self.method.asks_llm and model_titles is None and len(analysis) > 1:
            method = DEFAULT
        # What placed the cuts of a saved result still says how sure it was.
        if saved and self.options.keep_breaks == "given":
            method = saved.method
            is_alike = len(analysis) == len(document.units or ())
            probabilities = saved.probabilities if is_alike else probabilities

        prose = find_prose(document, analysis)
        keywords = {}
        if self.finds_keywords:
            keywords = find_keywords(analysis, prose, [node.span for node in nodes], self.model)
        titles = self._titles(document, analysis, prose, tree, model_titles or ())
        provenance = SavedProvenance(saved) if saved and not saved.has_layout else None
        fields_of = (provenance or Provenance(document)).fields
        overlaps = self._overlaps(analysis, nodes, limits) if self.options.overlap else {}
        leaves = [node.span for node in nodes if not node.children]
        embed_texts = context.embed_texts(analysis, prose, leaves, overlaps) if context else {}

        def segment(node: Node, children: tuple[Segment, ...]) -> Segment:
            span, start, end = node.span, offsets[node.start], offsets[node.end]
            own, overlap, embed_text = text[start:end], overlaps.get(span), embed_texts.get(span)
            return Segment(
                start,
                end,
                own,
                probabilities[node.start - 1] if probabilities and node.start else None,
                *keywords.get(span, _NO_KEYWORDS),
                children=children,
                fuzzy_score=node.fuzzy_score,
                tokens=count_tokens(embed_text or (overlap or "") + own) if count_tokens else None,
                context=overlap,
                title=titles.get(span),
                embed_text=embed_text,
                **fields_of(start, end),
            )

        return Segmentation(
            id=document.id,
            lang=analysis.lang,
            method=method,
            metadata=dict(document.metadata),
            units=tuple(pairwise(offsets)),
            boundaries=tuple(node.start for node in tree[1:]),
            probabilities=probabilities,
            segments=fold(tree, segment),
            layout=document.layout,
        )

    @property
    def _unit(self) -> str:
        return self.options.unit or (self.model.unit if self.model else "sentence")

    @property
    def _asks_for_cuts(self) -> bool:
        return self.method.asks_llm and not (self.chapters or self.options.keep_breaks)

    @cached_property
    def _scorer(self) -> Scorer:
        return Scorer(self.options, self.method, self.model)

    def _overlaps(
        self, analysis: Analysis, nodes: Sequence[Node], limits: Sequence[SizeLimit]
    ) -> dict[Span, str]:
        """Return the text before each node that `overlap` asks for, within the node's section."""
        opens, offsets = opens_section(analysis, self.options), analysis.offsets
        units = np.arange(len(analysis))
        room = np.minimum(units - np.maximum.accumulate(units * opens), self.options.overlap)
        starts = (overlap_start(node, room.item(node.start), limits) for node in nodes)
        return {
            node.span: analysis.text[offsets[start] : offsets[node.start]]
            for node, start in zip(nodes, starts, strict=True)
        }

    def _probabilities(self, scores: SpanScores | None) -> tuple[float, ...] | None:
        if scores is None:
            return () if self.method.gives_probabilities else None
        if scores.probabilities is None:
            return None
        return tuple(scores.probabilities.round(PROBABILITY_PLACES).tolist())

    def _kept(self, analyzed: Analyzed, scores: SpanScores | None) -> list[Node]:
        """Return the segments that the user gave, if any."""
        document, analysis = analyzed.document, analyzed.analysis
        if self.chapters:
            from subtopic.chapters.listed import place_chapters

            if not (document.layout.cues and len(analysis)):
                raise InputError(
                    "untimed",
                    "{--chapters} needs timed text, and this has none. "
                    "Give subtitles or a transcript with times.",
                    source=document.id,
                )
            timeline = Timeline.of(document, analysis.offsets.tolist())
            return place_chapters(self.chapters, timeline, scores.probabilities if scores else None)
        if self.options.keep_breaks and len(analysis):
            return own_breaks(document, analysis, self.options, self._unit)
        return []

    def _pacing(self, analyzed: Analyzed, scale: str, scores: SpanScores) -> Pacing:
        document, analysis = analyzed.document, analyzed.analysis
        if not wants_chapters(document, analysis):
            return Pacing()
        if scores.titles is not None:  # a language model's count stands
            return replace(Pacing.of(document, analysis, self.options, evens=False), counts=False)
        evens = self.method.has_scales and scale == "section"
        return Pacing.of(document, analysis, self.options, evens=evens)

    def _titles(
        self,
        document: Document,
        analysis: Analysis,
        prose: Prose,
        tree: Sequence[Node],
        model_titles: Sequence[Sequence[Titled]],
    ) -> dict[Span, str]:
        if not (self.options.titles or self.llm or self.chapters or any(n.title for n in tree)):
            return {}
        from subtopic.titles import find_titles

        has_answered = self._asks_for_cuts and len(analysis) > 1  # with its cuts, or not at all
        llm = None if has_answered else self.llm
        return find_titles(document, analysis, prose, tree, llm, model_titles)
