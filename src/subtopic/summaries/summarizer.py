"""The public face of summarizing."""

import warnings
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from subtopic.document import Document, as_document
from subtopic.errors import SubtopicWarning, UsageError
from subtopic.llm import Writer, excerpt
from subtopic.model import Model
from subtopic.segmenter import Segmenter
from subtopic.summaries.extract import Extract
from subtopic.summaries.summary import Summary, Topic
from subtopic.text.speakers import with_turns

# The default length, in bytes of UTF-8, since a Chinese character says what three letters do.
SHARE, SHORTEST, LONGEST = 0.1, 400, 3000


@dataclass(frozen=True)
class Summarizer:
    """`segmenter` finds and titles the topics. If it has a language model, that writes."""

    segmenter: Segmenter
    chars: int | None = None

    def __post_init__(self) -> None:
        chars, segmenter = self.chars, self.segmenter
        is_whole = isinstance(chars, Integral) and not isinstance(chars, bool)
        if chars is not None and not (is_whole and int(chars) > 0):
            raise UsageError(f"--chars must be a whole number, 1 or more, not {chars!r:.60}.")
        if segmenter.depth > 1:
            raise UsageError("An outline has one level. Leave --depth out.")

    def summarize(self, text: str | Document) -> Summary:
        document = with_turns(as_document(text))
        result = self.segmenter.segment(document)
        if not result.segments:
            return Summary(result.id, result.lang, "", ())
        extract = Extract(document, result)
        chars = int(self.chars or _usual_length(document.text))
        chosen = extract.sentences(chars)
        summary = self._written(extract, document, result.lang, chars) or extract.joined(chosen)
        if not summary and document.text.strip():
            name = "Text" if document.id == "" else document.id
            cause = f"no whole sentence fits in {chars} characters. Raise --chars"
            cause = cause if extract.has_prose else "it has no sentences of prose"
            warnings.warn(f"{name}: the summary is empty: {cause}.", SubtopicWarning, stacklevel=3)
        outline = tuple(
            Topic(s.title or "", s.start, s.end, tuple(own), s.start_time, s.end_time)
            for s, own in zip(result.segments, chosen, strict=True)
        )
        return Summary(result.id, result.lang, summary, outline)

    def _written(self, extract: Extract, document: Document, lang: str, chars: int) -> str | None:
        """The model reads as long an extract as its context holds."""
        if not (self.segmenter.pipeline.llm and extract.has_prose):
            return None

        def source(room: int) -> str:
            text = extract.joined(extract.sentences(int(room / _width(document.text))))
            return excerpt([text or document.text], room)

        writer = Writer(self.segmenter.pipeline.llm, document, lang)
        summary = writer.summary(source, chars)
        writer.warn()
        return summary


def _width(text: str) -> float:
    """Return the bytes in its average character."""
    return len(text.encode(errors="replace")) / len(text)


def _usual_length(text: str) -> float:
    return min(max(SHARE * len(text), SHORTEST / _width(text)), LONGEST / _width(text))


def summarize(
    text: str | Document, model: Model | None = None, *, chars: int | None = None, **options: Any
) -> Summary:
    """Outline one text, and summarize it in its own sentences.

    Args:
        text: A string, or a `Document`, which can also have headings and times.
        model: From `train` or `load`, to find the topics. None is needed.
        chars: The most characters in the summary. By default a tenth of the text, within 400 to
            3,000 letters, or a third as many Chinese characters.
        **options: Those of `Segmenter`, such as `segments=5`. With `llm`, a language model writes
            the titles and the summary.

    Warns:
        SubtopicWarning: No sentence fits, or the language model gave nothing to use.
    """
    options["titles"] = True
    return Summarizer(Segmenter(model, **options), chars).summarize(text)
