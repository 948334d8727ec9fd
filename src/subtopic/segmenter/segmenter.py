"""The public face of segmenting."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from subtopic.document import Document, check_several, language_code
from subtopic.encoders import check_encoder, encoder_name
from subtopic.errors import Message, UsageError, warn
from subtopic.methods import DEFAULT, as_method
from subtopic.methods.base import Method
from subtopic.model import Model
from subtopic.options import Options, wrong_value
from subtopic.results import Segmentation
from subtopic.segmenter.pipeline import Pipeline


@dataclass(frozen=True)
class Segmenter(Options):
    """A model and options, ready for any number of texts. Immutable, thread-safe and picklable.

    Args:
        model: From `train` or `load`. The default method needs none.
        method: A method's name, an object such as `Fuzzy(k=10)`, or your own object with a `name`
            and `probabilities(units)`, which returns the probability of a boundary at each gap.
        lang: An ISO 639-1 code. Detected unless given.
        unit: What is never cut but for a maximum: "sentence", "clause", "line" or "paragraph".
            By default the model's, or else "sentence".
        scale: What a segment stands for: "paragraph", "section", or "auto" to judge from the text.
        keep_breaks: Cut only at the input's own breaks: "given", "headings" or "paragraphs".
        chapters: A file with lines of `M:SS title`, which gives the cuts and the titles.
        segments: Exactly this many segments.
        granularity: About this many times as many segments as by default.
        heading_level: Always cut before a heading of this level or above.
        depth: How many levels of segments to nest. 2 gives sections that hold paragraphs.
        min_chars: The fewest characters in a segment. It yields to a maximum or a count.
        max_chars: The most characters in a segment. It is never exceeded.
        min_tokens: As `min_chars`, in the tokens of `tokenizer`.
        max_tokens: As `max_chars`, with special tokens counted.
        tokenizer: A tiktoken or hub name, a tokenizer.json, or a function from a text to a count.
        min_seconds: The shortest that a segment of timed text lasts.
        max_seconds: The longest that it lasts. A cue is never split.
        overlap: Give each segment this many units before it, as its `context`.
        titles: Give each segment a `title`.
        llm: The address of an OpenAI-compatible server, or a function from a prompt to a reply.
            It writes the titles, and with `method="llm"` also places the cuts.
        llm_model: The name of the model that the server is to run.
        llm_context: The tokens that the model can read at once. By default 4,096.
        embed_text: Give each leaf an `embed_text`: its text with the context that helps a search
            find it. The maxima then apply to that.
        encoder: Sentence embeddings as further evidence: a sentence-transformers name or folder,
            an object with `encode`, or a function from texts to vectors.
        ignore_layout: Take no evidence from the text's paragraphs and headings.

    Raises:
        SubtopicError: An option is wrong, or two contradict each other.
    """

    model: Model | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_objects()
        self._check_model(self.pipeline.method)

    @cached_property
    def pipeline(self) -> Pipeline:
        method, llm, chapters = as_method(self.method), None, None
        if self.llm is not None:
            from subtopic.llm import connect

            llm = connect(self.llm, self.llm_model, self.llm_context, threads=method.asks_llm)
        elif method.asks_llm:
            template = "{--method:llm} needs {--llm}: the address of the model's server."
            raise UsageError("method_needs_llm", template)
        if self.chapters is not None:
            from subtopic.chapters.listed import read_chapters

            chapters = read_chapters(self.chapters)
        return Pipeline(self, method, self.model, llm, chapters or ())

    def segment(self, text: str | Document) -> Segmentation:
        """Cut one text into segments, which join back into it exactly.

        Args:
            text: A string, or a `Document`, which can also have headings, pages and times.

        Warns:
            SubtopicWarning: An option could not be met, as when a minimum yields to a maximum.
        """
        return self.pipeline.run(text)

    def segment_many(
        self, texts: Iterable[str | Document], *, jobs: int = 1, scheduler: str | None = None
    ) -> Iterator[Segmentation]:
        """Cut texts lazily and in order.

        Args:
            texts: Any iterable of strings or `Document`s, such as `subtopic.read(folder)`.
            jobs: How many processes share the work. 1 does it in this one.
            scheduler: The address of a Dask cluster's scheduler, to work there instead.
        """
        from subtopic.parallel import ordered_map

        check_several(texts, "segment_many")
        return ordered_map(stages_of(self), texts, jobs=jobs, scheduler=scheduler)

    def _check_objects(self) -> None:
        """Check the options that can hold more than a command line gives."""
        if self.lang is not None:
            language_code(self.lang, UsageError)
        is_name = isinstance(self.tokenizer, str | Path) and self.tokenizer != ""
        if not (self.tokenizer is None or is_name or callable(self.tokenizer)):
            wanted = Message("a_tokenizer", "a name, a file, or a function from a text to a count")
            raise wrong_value("tokenizer", self.tokenizer, wanted)
        if not isinstance(self.chapters, str | Path | None):
            raise wrong_value("chapters", self.chapters, Message("a_path", "a file's path"))
        check_encoder(self.encoder)
        if not isinstance(self.model, Model | None):
            raise UsageError(
                "wrong_model",
                "The model must be a Model, not a {kind}. "
                "Get one from subtopic.load(path) or subtopic.train(texts).",
                kind=type(self.model).__name__,
            )

    def _check_model(self, method: Method) -> None:
        """Warn of what is odd about the model, the method and the options together."""
        model, given = self.model, None if self.encoder is None else encoder_name(self.encoder)
        if model and self.unit not in (None, model.unit):
            template = "The model was trained on each {trained}, but {--unit} is {unit}."
            warn("other_unit", template, trained=model.unit, unit=self.unit)
        if method.needs_corpus and not model:
            warn(
                "no_model",
                "With no model, {method} trains on each document alone. "
                "Train one on similar texts and give it with {--model}.",
                method=method.name,
            )
        if self.scale != "auto" and not method.has_scales:
            warn(
                "no_scales",
                "The method {method} has no scales, and goes without {--scale}. "
                "Set its count with {--segments} or {--granularity}.",
                method=method.name,
            )
        if not method.reads_embeddings:
            if given:
                template = "Only the {users} method uses {--encoder}: {method} goes without."
                warn("idle_encoder", template, users=DEFAULT, method=method.name)
        elif model and model.encoder not in (None, given):
            if given:
                raise UsageError(
                    "other_encoder",
                    "The model was trained with the encoder {trained}, not {given}. "
                    "Give that one, or train again.",
                    trained=model.encoder,
                    given=given,
                )
            template = (
                "The model was trained with the encoder {trained}: give {--encoder} to use it."
            )
            warn("no_encoder", template, trained=model.encoder)


def stages_of(segmenter: Segmenter) -> list[Callable[[Any], Any]]:
    """Return `segment` in parts, for `ordered_map`. A subclass may have its own, which is whole."""
    return segmenter.pipeline.stages if type(segmenter) is Segmenter else [segmenter.segment]


def segment(text: str | Document, model: Model | None = None, **options: Any) -> Segmentation:
    """Cut one text into segments, which join back into it exactly.

    Args:
        text: A string, or a `Document`, which can also have headings, pages and times.
        model: From `train` or `load`. The default method needs none.
        **options: Those of `Segmenter`, such as `max_chars=1200` or `titles=True`.
    """
    return Segmenter(model, **options).segment(text)
