"""What summarizing returns. The fields are those of the output record."""

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Item:
    """A decision or an action in the minutes.

    Attributes:
        text: What was decided or is to be done, in the language model's words.
        start: The offset in the document's text of the words that support it.
        end: The offset just past them.
        quote: Those words, with wrapped lines joined and the name of any later speaker.
        start_time: When they are said, in seconds. None, and not in the record, for untimed text.
        speaker: Who says the first of them, if the text names its speakers.
    """

    text: str
    start: int
    end: int
    quote: str
    start_time: float | None = None
    speaker: str | None = None


@dataclass(frozen=True, slots=True)
class Topic:
    """An entry of an outline.

    Attributes:
        title: A phrase of at most 60 characters.
        start: Its offset in the document's text, in code points.
        end: The offset just past it.
        sentences: Those chosen from it, in order, with wrapped lines joined and no speaker's
            label. A light topic in a short summary has none.
        start_time: When it starts, in seconds. None, and not in the record, for untimed text.
        end_time: When it ends.
        summary: What a language model wrote about it, with `llm`.
        decisions: What was decided in it, with `minutes`.
        actions: What someone is to do, with `minutes`.
    """

    title: str
    start: int
    end: int
    sentences: tuple[str, ...]
    start_time: float | None = None
    end_time: float | None = None
    summary: str | None = None
    decisions: tuple[Item, ...] | None = None
    actions: tuple[Item, ...] | None = None

    def to_dict(self) -> dict[str, Any]:
        """Return the topic's record, in JSON's own types."""
        return asdict(self, dict_factory=_record)


@dataclass(frozen=True, slots=True)
class Summary:
    """One document, summarized.

    Attributes:
        id: The document's.
        lang: The language that it was read in, as an ISO 639-1 code.
        summary: The outline's sentences joined, or what the language model wrote.
        outline: Its topics, which tile the text.
    """

    id: str | int
    lang: str
    summary: str
    outline: tuple[Topic, ...]

    def to_dict(self) -> dict[str, Any]:
        """Return the output record, in JSON's own types."""
        outline = [topic.to_dict() for topic in self.outline]
        return {"id": self.id, "lang": self.lang, "summary": self.summary, "outline": outline}


def _record(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in fields
        if value is not None
    }
