"""A text and what its source knows about it. All positions are offsets into the text."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import accumulate, pairwise
from numbers import Integral
from operator import index
from os import PathLike
from typing import Any, Literal, NamedTuple

from subtopic.errors import InputError, SubtopicError, UsageError

Span = tuple[int, int]

_ISO_639_1 = """
    aa ab ae af ak am an ar as av ay az ba be bg bh bi bm bn bo br bs ca ce ch co cr cs cu cv cy da
    de dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz
    ia id ie ig ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln
    lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi
    pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te tg th ti
    tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu
"""
_LANGUAGE_CODES = frozenset(_ISO_639_1.split())


class Heading(NamedTuple):
    start: int
    end: int
    level: int  # 1 is the top
    title: str


class Cue(NamedTuple):
    """A timed piece of a transcript, which runs up to the next cue's start."""

    start: int
    start_time: float
    end_time: float


class Turn(NamedTuple):
    """What one person says, up to the next turn's start."""

    start: int
    speech: int  # where the words begin: past the speaker's label, if the text holds one
    speaker: str
    goes_on: bool = False  # the label is only a time, within the speech of the turn before


class Pause(NamedTuple):
    """A silence before the word at `start`, where the source times its words."""

    start: int
    seconds: float


class Anchor(NamedTuple):
    """A place that a link can lead to, such as a heading's id."""

    start: int
    name: str


# "markup" is source that no reader sees, such as a line of tags or a link's definition.
Role = Literal[
    "code", "table", "table_header", "item", "figure", "caption", "front_matter", "markup"
]


class Part(NamedTuple):
    """A stretch that is not running prose. A table holds its header, which comes after it here."""

    start: int
    end: int
    role: Role


@dataclass(frozen=True)
class Layout:
    """The author's own structure, each field in the order of the text."""

    paragraphs: Sequence[int] | None = None  # their starts; None reads them from the line breaks
    headings: Sequence[Heading] = ()
    blocks: Sequence[Span] = ()  # code, tables and list items: each is one unit
    pages: Sequence[int] = ()  # their starts
    cues: Sequence[Cue] = ()
    turns: Sequence[Turn] = ()
    anchors: Sequence[Anchor] = ()
    parts: Sequence[Part] = ()
    pauses: Sequence[Pause] = ()

    @property
    def header_end(self) -> int:
        """Where a timed transcript's header ends, or 0. It is shown, but never analysed."""
        end = self.turns[0].start if self.turns and self.cues else 0
        return end if end and any(part[1:] == (end, "front_matter") for part in self.parts) else 0

    def to_dict(self) -> dict[str, Any]:
        """Return the fields that hold anything, in JSON's own types. Plain text has none."""
        record = {
            name: [list(item) if isinstance(item, tuple) else item for item in items]
            for name, items in vars(self).items()
            if items
        }
        if record and self.paragraphs is not None:
            record.setdefault("paragraphs", [])
        return record


class SavedSegment(NamedTuple):
    start: int
    end: int
    title: str | None
    fields: Mapping[str, Any]  # its headings, pages, times, speakers and anchor
    children: Sequence["SavedSegment"]


class Saved(NamedTuple):
    """The rest of a result that was saved and read again, and that a person may have edited."""

    method: str
    probabilities: tuple[float, ...] | None
    segments: Sequence[SavedSegment]
    has_layout: bool


@dataclass(frozen=True)
class Document:
    """A text to segment, train on or score against.

    Args:
        text: The text itself. Results are offsets into it.
        id: A string or a whole number, passed through.
        lang: An ISO 639-1 code. Detected unless given.
        metadata: Any mapping, passed through.
        units: Your own (start, end) pairs, in place of the sentences that would be found.
        boundaries: Known breaks: the units, from 0, at which a segment starts, but for the first.
        words: Your own keywords, a list for each of your units.
        layout: Its headings, pages and times, as `subtopic.read` finds them.
        saved: Its titles and subtopics, where `subtopic.read` found it in a saved result.
    """

    text: str
    _: KW_ONLY
    id: str | int = ""
    lang: str | None = None
    metadata: Mapping[str, Any] = field(default_factory=dict)
    units: Sequence[Span] | None = None
    boundaries: Sequence[int] | None = None
    words: Sequence[Sequence[str]] | None = None
    layout: Layout = Layout()
    saved: Saved | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            remedies = (remedy for kind, remedy in _REMEDIES.items() if isinstance(self.text, kind))
            remedy = next(remedies, "Pass the text itself.")
            template = "a text must be a string, not {kind}. {remedy}"
            raise InputError("wrong_text", template, kind=_kind(self.text), remedy=remedy)
        if type(self.text) is not str:
            object.__setattr__(self, "text", _plain(self.text))
        if not isinstance(self.id, str):
            if not isinstance(self.id, Integral) or isinstance(self.id, bool):
                raise _wrong("id", f"a string or a whole number, not {_kind(self.id)}")
            object.__setattr__(self, "id", index(self.id))
        if not isinstance(self.metadata, Mapping):
            raise _wrong("metadata", 'a mapping of names to values, such as {"class": "7B"}')
        if not isinstance(self.layout, Layout):
            raise _wrong("layout", f"a Layout, not {_kind(self.layout)}")
        if self.lang is not None:
            object.__setattr__(self, "lang", language_code(self.lang, InputError))
        if self.units is not None:
            object.__setattr__(self, "units", _checked_units(self.units, self.text))
        if self.boundaries is not None:
            object.__setattr__(self, "boundaries", _checked_boundaries(self.boundaries, self.units))
        if self.words is not None:
            object.__setattr__(self, "words", _checked_words(self.words, self.units))

    @classmethod
    def from_sentences(cls, sentences: Iterable[str], **fields: Any) -> "Document":
        """Join sentences with newlines, which do not count as paragraph breaks.

        Args:
            sentences: The units, in order.
            **fields: Those of `Document`, such as `id` or `boundaries`.
        """
        sentences = _strings(sentences, _wrong("sentences", "a list of strings"))
        text = "\n".join(sentences)
        ends = [min(end, len(text)) for end in accumulate(len(s) + 1 for s in sentences)]
        fields.setdefault("layout", Layout(paragraphs=()))
        return cls(text, units=list(pairwise([0, *ends])), **fields)


_REMEDIES: dict[type, str] = {
    bytes: "Decode it, or read the file with subtopic.read.",
    PathLike: "Read the file with subtopic.read.",
    list: "For sentences use Document.from_sentences, and for several texts segment_many.",
}


def as_document(text: str | Document) -> Document:
    return text if isinstance(text, Document) else Document(text)


def check_several(texts: object, function: str) -> None:
    """Refuse one text, path or mapping, whose letters or keys would pass for texts."""
    if isinstance(texts, str | bytes | Mapping) or not isinstance(texts, Iterable):
        raise UsageError(
            "one_text",
            "{function} needs several texts or Documents, not one {kind}. "
            "Pass a list, or subtopic.read(path).",
            function=function,
            kind=_kind(texts),
        )


def language_code(lang: object, error: type[SubtopicError]) -> str:
    """Return the ISO 639-1 code in a tag such as "zh", "EN" or "zh-TW", or raise `error`."""
    code = lang.strip().lower().replace("_", "-").partition("-")[0] if isinstance(lang, str) else ""
    if code not in _LANGUAGE_CODES:
        raise error(
            "wrong_language",
            "{lang} is not a language code. Give lang as two letters of ISO 639-1, "
            "such as en, zh, ja or de, or leave it out to have it detected.",
            lang=f"{lang!r:.40}",
        )
    return code


def _checked_units(units: Iterable[Span], text: str) -> list[Span]:
    wrong = _wrong("units", "(start, end) pairs of whole numbers, such as [(0, 44), (44, 118)]")
    try:
        spans = [(index(start), index(end)) for start, end in _items(units, wrong)]
    except (TypeError, ValueError):
        raise wrong from None
    reached = 0
    for start, end in spans:
        if not reached <= start <= end <= len(text):
            raise InputError(
                "misplaced_unit",
                "the unit {unit} is out of place. Give units in order, with no overlap, "
                "within the text's {length} characters.",
                unit=(start, end),
                length=len(text),
            )
        reached = end
    if not spans and text.strip():
        template = '"units" is empty but the text is not. Leave it out to have them found.'
        raise InputError("no_units", template)
    return spans


def _checked_boundaries(boundaries: Iterable[int], units: Sequence[Span] | None) -> list[int]:
    wrong = _wrong("boundaries", "a list of whole numbers: the units at which segments start")
    items = _items(boundaries, wrong)
    if any(isinstance(item, bool) or not hasattr(item, "__index__") for item in items):
        raise wrong
    numbers = sorted({index(item) for item in items})
    for boundary in numbers:
        if boundary < 1 or (units is not None and boundary >= len(units)):
            raise InputError(
                "boundary_out_of_range",
                "the boundary {boundary} is out of range. A boundary is the unit, counted from 0, "
                "at which a later segment starts: above 0 and below the {count} units.",
                boundary=boundary,
                count="number of" if units is None else len(units),
            )
    return numbers


def _checked_words(words: Iterable[Iterable[str]], units: Sequence[Span] | None) -> list[list[str]]:
    wanted = "a list of strings for each sentence"
    wrong = _wrong("words", wanted)
    lists = [_strings(unit, wrong) for unit in _items(words, wrong)]
    if units is None:
        template = '"words" needs the sentences that they belong to. Give "sentences" too.'
        raise InputError("words_alone", template)
    if len(lists) != len(units):
        raise _wrong("words", f"{wanted}. It has {len(lists)} lists for {len(units)} sentences")
    return lists


def _wrong(name: str, wanted: str) -> InputError:
    return InputError("wrong_field", '"{name}" must be {wanted}.', name=name, wanted=wanted)


def _items(value: object, wrong: InputError) -> list[Any]:
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise wrong
    return list(value)


def _strings(value: object, wrong: InputError) -> list[str]:
    items = _items(value, wrong)
    if not all(isinstance(item, str) for item in items):
        raise wrong
    return list(map(_plain, items))


def _plain(text: str) -> str:
    """Return a subclass's text, such as numpy's or lxml's, as a str: the kernels take no other."""
    return str.__str__(text)


def _kind(value: object) -> str:
    return type(value).__name__
