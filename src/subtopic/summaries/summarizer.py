"""The public face of summarizing."""

from dataclasses import dataclass
from itertools import chain
from numbers import Integral
from typing import Any

from subtopic.document import Document, as_document
from subtopic.errors import Message, UsageError, warn
from subtopic.model import Model
from subtopic.options import wrong_value
from subtopic.segmenter import Segmenter
from subtopic.summaries.extract import Extract, bytes_per_character, joined
from subtopic.summaries.summary import Summary, Topic
from subtopic.text.speakers import with_turns

SHARE, SHORTEST, LONGEST = 0.1, 400, 3000  # the default length: of the text, and in bytes


@dataclass(frozen=True)
class Summarizer:
    """`segmenter` finds and titles the topics. If it has a language model, that writes."""

    segmenter: Segmenter
    chars: int | None = None
    minutes: bool = False

    def __post_init__(self) -> None:
        chars, segmenter = self.chars, self.segmenter
        is_whole = isinstance(chars, Integral) and not isinstance(chars, bool)
        if chars is not None and not (is_whole and int(chars) > 0):
            wanted = Message("whole_number", "a whole number, {least} or more", least=1)
            raise wrong_value("chars", chars, wanted)
        if not isinstance(self.minutes, bool):
            raise wrong_value("minutes", self.minutes, Message("true_or_false", "True or False"))
        if segmenter.depth > 1:
            raise UsageError("nested_outline", "An outline has one level. Leave {--depth} out.")
        if self.minutes and segmenter.llm is None:
            template = "{--minutes} needs {--llm}: the address of a language model's server."
            raise UsageError("minutes_need_llm", template)

    def summarize(self, text: str | Document) -> Summary:
        document = with_turns(as_document(text))
        result = self.segmenter.segment(document)
        if not result.segments:
            return Summary(result.id, result.lang, "", ())
        extract = Extract(document, result)
        chars = int(self.chars or _usual_length(document.text))
        chosen = extract.sentences(chars)
        outline = tuple(
            Topic(s.title or "", s.start, s.end, tuple(own), s.start_time, s.end_time)
            for s, own in zip(result.segments, chosen, strict=True)
        )
        summary = Summary(result.id, result.lang, joined(chain(*chosen)), outline)
        if llm := self.segmenter.pipeline.llm:
            from subtopic.summaries.written import written

            summary = written(llm, document, summary, chars, minutes=self.minutes)
        if summary.summary or not document.text.strip():
            return summary
        if extract.has_prose:
            template = (
                "the summary is empty: no whole sentence fits in {chars} characters. "
                "Raise {--chars}."
            )
            warn("short_summary", template, source=document.id, chars=chars)
        else:
            template = "the summary is empty: it has no sentences of prose."
            warn("no_prose", template, source=document.id)
        return summary


def _usual_length(text: str) -> float:
    width = bytes_per_character(text)
    return min(max(SHARE * len(text), SHORTEST / width), LONGEST / width)


def summarize(
    text: str | Document,
    model: Model | None = None,
    *,
    chars: int | None = None,
    minutes: bool = False,
    **options: Any,
) -> Summary:
    """Outline one text, and summarize it in its own sentences or with a language model.

    Args:
        text: A string, or a `Document`, which can also have headings and times.
        model: From `train` or `load`, to find the topics. None is needed.
        chars: The most characters in the summary. By default a tenth of the text, within 400 to
            3,000 letters, or a third as many Chinese characters.
        minutes: Add each topic's decisions and actions, with the words that support them. It
            needs `llm`.
        **options: Those of `Segmenter`, such as `segments=5`. With `llm`, a language model reads
            all of the text, and writes the titles and the summaries.

    Warns:
        SubtopicWarning: No sentence fits, or some of the language model's replies were not used.
    """
    options["titles"] = True
    return Summarizer(Segmenter(model, **options), chars, minutes).summarize(text)
