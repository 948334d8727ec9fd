"""The options of segmenting. The command's flags and the server's fields are made from these."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from pathlib import Path
from sys import float_info
from typing import TYPE_CHECKING, Any, NamedTuple

from subtopic.errors import Message, Option, UsageError

if TYPE_CHECKING:  # These load numpy, which --help should not wait for.
    from subtopic.encoders import Encoder
    from subtopic.limits.tokens import Tokenizer
    from subtopic.llm import LanguageModel
    from subtopic.methods import MethodChoice

READING, CUTS, SIZES = "Reading", "Finding the cuts", "Number and size of segments"
DESCRIBING, LANGUAGE_MODEL = "Describing the segments", "Language model"

LARGEST = 10**15  # far past any text, and safe to add to in 64 bits


class Spec(NamedTuple):
    """What an option takes, and how the command and the server present it."""

    group: str
    kind: type  # as a command line or a request gives it
    metavar: str
    help: str
    choices: tuple[str, ...] = ()
    may_be_zero: bool = False
    most: int = LARGEST
    is_local: bool = False  # it names a file, a model or an address, so no request may set it

    def wanted(self, value: object) -> Message | None:
        """Return what the value should have been, or None if it is right."""
        if self.choices and value not in self.choices:
            return Message("one_of", "one of {choices}", choices=", ".join(self.choices))
        if self.kind is bool and not isinstance(value, bool):
            return Message("true_or_false", "True or False")
        number: Any = value
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        if self.kind is int:
            least = 0 if self.may_be_zero else 1
            if not (is_number and isinstance(value, Integral) and number >= least):
                return Message("whole_number", "a whole number, {least} or more", least=least)
            if number > self.most:
                return Message("at_most", "at most {most:,}", most=self.most)
        if self.kind is float:
            is_finite = is_number and 0 <= number <= float_info.max
            if self.may_be_zero and not is_finite:
                return Message("not_negative", "a number, 0 or more")
            if not (is_finite and (number or self.may_be_zero)):
                return Message("positive", "a number above 0")
        return None


def _option(*spec: Any, default: object = None, repr: bool = True, **more: Any) -> Any:
    return field(default=default, repr=repr, metadata={"spec": Spec(*spec, **more)})


@dataclass(frozen=True, kw_only=True)
class Options:
    """Each is named as its flag is, and described on `Segmenter`."""

    lang: str | None = _option(
        READING, str, "CODE", "The language, such as zh or en. Detected unless given."
    )
    unit: str | None = _option(
        READING,
        str,
        "NAME",
        "sentence (the default), clause, line or paragraph: what is never cut.",
        choices=("sentence", "clause", "line", "paragraph"),
    )
    method: "MethodChoice" = _option(
        CUTS, str, "NAME", "hybrid, llm, fuzzy, cohesion, lca, texttiling or c99.", default="hybrid"
    )
    scale: str = _option(
        CUTS,
        str,
        "NAME",
        "auto, paragraph or section: what a segment stands for.",
        default="auto",
        choices=("auto", "paragraph", "section"),
    )
    encoder: "Encoder | None" = _option(
        CUTS, str, "NAME", "Add a sentence-embedding model, by hub name or folder.", is_local=True
    )
    ignore_layout: bool = _option(
        CUTS, bool, "", "Take no evidence from paragraphs and headings.", default=False
    )
    heading_level: int | None = _option(
        CUTS, int, "N", "Always cut before a heading of level N or above."
    )
    keep_breaks: str | None = _option(
        CUTS,
        str,
        "KIND",
        "Cut only at the input's own breaks: given, headings or paragraphs.",
        choices=("given", "headings", "paragraphs"),
    )
    chapters: str | Path | None = _option(
        CUTS, str, "FILE", "Take the cuts and titles from lines of M:SS title.", is_local=True
    )
    segments: int | None = _option(SIZES, int, "K", "Exactly K segments.")
    granularity: float | None = _option(
        SIZES, float, "X", "About X times as many segments as by default."
    )
    depth: int = _option(SIZES, int, "N", "Nest subtopics N levels deep.", default=1, most=16)
    min_chars: int | None = _option(SIZES, int, "N", "At least N characters.", may_be_zero=True)
    max_chars: int | None = _option(SIZES, int, "N", "At most N characters.")
    min_tokens: int | None = _option(
        SIZES, int, "N", "At least N tokens.", may_be_zero=True, is_local=True
    )
    max_tokens: int | None = _option(SIZES, int, "N", "At most N tokens.", is_local=True)
    tokenizer: "Tokenizer | None" = _option(
        SIZES, str, "NAME", "What counts tokens: a tiktoken or hub name, or a file.", is_local=True
    )
    min_seconds: float | None = _option(SIZES, float, "S", "At least S seconds.", may_be_zero=True)
    max_seconds: float | None = _option(SIZES, float, "S", "At most S seconds.")
    overlap: int = _option(
        SIZES, int, "N", "Add the N units before each as its context.", default=0, may_be_zero=True
    )
    titles: bool = _option(
        DESCRIBING, bool, "", "Give each a title. Formats that show one imply it.", default=False
    )
    embed_text: bool = _option(
        DESCRIBING, bool, "", "Add the text to index, with its context.", default=False
    )
    llm: "str | Callable[[str], str] | LanguageModel | None" = _option(
        LANGUAGE_MODEL,
        str,
        "URL",
        "Send the text to this OpenAI-compatible server.",
        is_local=True,
        repr=False,  # it may hold a password
    )
    llm_model: str | None = _option(
        LANGUAGE_MODEL, str, "NAME", "The model that the server is to run.", is_local=True
    )
    llm_context: int | None = _option(
        LANGUAGE_MODEL, int, "N", "The tokens that the model can read at once.", is_local=True
    )

    def __post_init__(self) -> None:
        for name, spec in SPECS.items():
            value = getattr(self, name)
            if value is None and DEFAULTS[name] is None:
                continue
            if wanted := spec.wanted(value):
                raise wrong_value(name, value, wanted)
            if spec.kind in (int, float):  # numpy's narrow integers would wrap around
                object.__setattr__(self, name, spec.kind(value))
        counting = [Option(name) for name in _COUNTING if getattr(self, name) is not None]
        if len(counting) > 1:
            template = "{options} both set the count. Give only one."
            raise UsageError("two_counts", template, options=counting[:2])
        for name in ("llm_model", "llm_context"):
            if getattr(self, name) is not None and self.llm is None:
                template = "{option} needs {--llm}: the address of the model's server."
                raise UsageError("needs_llm", template, option=Option(name))
        if self.tokenizer is None and (self.min_tokens or self.max_tokens):
            raise UsageError(
                "needs_tokenizer",
                "A token limit needs {--tokenizer}. Name the one that your embedding model uses, "
                "such as cl100k_base or sentence-transformers/all-MiniLM-L6-v2.",
            )


SPECS: dict[str, Spec] = {option.name: option.metadata["spec"] for option in fields(Options)}
DEFAULTS: dict[str, Any] = {option.name: option.default for option in fields(Options)}
_COUNTING = ("chapters", "keep_breaks", "segments", "granularity")


def wrong_value(name: str, value: object, wanted: Message) -> UsageError:
    template = "{option} must be {wanted}, not {value}."
    shown = f"{value!r:.60}"
    return UsageError("wrong_value", template, option=Option(name), wanted=wanted, value=shown)
