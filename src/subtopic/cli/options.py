"""The flags that commands share.

A command takes one flag by its type (`output: Output = None`), or a whole group of them as one
keyword-only parameter (`reading: ReadFlags`).
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from inspect import Parameter, Signature
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from subtopic.errors import Option, UsageError
from subtopic.options import CUTS, DEFAULTS, READING, SPECS

if TYPE_CHECKING:
    from subtopic.model import Model
    from subtopic.readers import ReadOptions
    from subtopic.segmenter import Segmenter

WORK = "Workers"


def flag(panel: str | None, metavar: str, help: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, metavar=metavar, help=help, rich_help_panel=panel, **more)


def format_flag(names: str) -> Any:
    return flag(None, "NAME", names, "--format", "-f")


def option_flag(name: str) -> Any:
    """Return the flag of one of `Segmenter`'s options."""
    spec = SPECS[name]
    return flag(spec.group, spec.metavar, spec.help, Option(name).flag())


def segment_flags(model: object) -> Signature:
    """Return the flags of `SegmentFlags`. `model` is the type of --model."""
    parameters = [Parameter("model", Parameter.KEYWORD_ONLY, default=None, annotation=model)]
    for name, spec in SPECS.items():
        if name not in ("method", *DescribeFlags.__annotations__):
            kind: Any = Literal[*spec.choices] if spec.choices else spec.kind
            kind = str if name == "segments" else kind  # scoring also takes "gold"
            annotation = Annotated[kind | None, option_flag(name)]
            parameters.append(
                parameters[0].replace(name=name, default=DEFAULTS[name], annotation=annotation)
            )
    return Signature(parameters)


Output = Annotated[
    str | None, flag(None, "FILE", "Write here, not to standard output.", "--output", "-o")
]
ModelPath = Annotated[
    str | None, flag(CUTS, "FILE", "A model from subtopic train.", "--model", "-m")
]
DEFAULT_METHOD: str = DEFAULTS["method"]
Method = Annotated[str, option_flag("method")]
Params = Annotated[
    list[str] | None,
    flag(CUTS, "NAME=VALUE", "A published method's own parameter. Repeatable.", "--param"),
]
Lang = Annotated[str | None, option_flag("lang")]
Unit = Annotated[str | None, option_flag("unit")]
Encoder = Annotated[str | None, option_flag("encoder")]


@dataclass(frozen=True)
class ReadFlags:
    """The options of `subtopic.read`."""

    encoding: Annotated[
        str | None, flag(READING, "NAME", "Such as utf-8 or big5. Detected unless given.")
    ] = None
    input_format: Annotated[
        str | None, flag(READING, "NAME", "Such as text, jsonl or csv. Detected unless given.")
    ] = None
    column: Annotated[str | None, flag(READING, "NAME", "A table's column of texts.")] = None
    id_column: Annotated[str | None, flag(READING, "NAME", "A table's column of ids.")] = None
    exclude: Annotated[
        list[str] | None, flag(READING, "GLOB", "Pass over such files in a folder. Repeatable.")
    ] = None

    def options(self, *, boundaries: bool) -> "ReadOptions":
        from subtopic.readers import ReadOptions

        return ReadOptions(
            self.encoding, self.input_format, self.column, self.id_column, boundaries=boundaries
        )


@dataclass(frozen=True)
class WorkFlags:
    """Where the work is done."""

    jobs: Annotated[int, flag(WORK, "N", "Work in N processes.", "--jobs", "-j")] = 1
    scheduler: Annotated[
        str | None, flag(WORK, "ADDRESS", "Work on the Dask cluster with this scheduler.")
    ] = None


@dataclass(frozen=True)
class DescribeFlags:
    """The options of `Segmenter` that add to a segment, which scoring has no use for."""

    titles: Annotated[bool, option_flag("titles")] = False
    embed_text: Annotated[bool, option_flag("embed_text")] = False


class SegmentFlags:
    """The other options of `Segmenter`, but for the method, of which `compare` takes several."""

    __signature__ = segment_flags(ModelPath)

    def __init__(self, model: str | None = None, **options: Any) -> None:
        self.model = model
        self.given = {name: value for name, value in options.items() if value != DEFAULTS[name]}

    @property
    def gold_count(self) -> bool:
        """Whether each document is to get its true number of segments, which the caller sets."""
        return self.given.get("segments") == "gold"

    @property
    def files(self) -> list[str]:
        """The flags' values that may name files, which --output must not replace."""
        paths = (self.model, self.given.get("tokenizer"), self.given.get("chapters"))
        return [path for path in paths if path]

    def refuse_gold_count(self) -> None:
        if self.gold_count:
            template = "{--segments:gold} is for evaluate and compare. Give a number."
            raise UsageError("gold_count", template)

    def segmenter(
        self, method: str = DEFAULT_METHOD, params: list[str] | None = None, **more: Any
    ) -> "Segmenter":
        from subtopic.methods import make_method
        from subtopic.segmenter import Segmenter

        options = self.given | more
        if "segments" in options:
            with suppress(ValueError):  # What is no number is refused with the other options.
                options["segments"] = 1 if self.gold_count else int(options["segments"])
        chosen = make_method(method, parse_params(params))
        return Segmenter(self._loaded_model, method=chosen, **options)

    @cached_property
    def _loaded_model(self) -> "Model | None":
        return load_model(self.model)


def load_model(path: str | None) -> "Model | None":
    if path is None:
        return None
    from subtopic.model import load

    return load(path)


def parse_params(params: list[str] | None) -> dict[str, str]:
    pairs = [param.partition("=") for param in params or ()]
    for name, equals, _ in pairs:
        if not equals:
            template = "{--param} takes NAME=VALUE, and {name!r} has no equals sign."
            raise UsageError("wrong_parameter", template, name=name)
    return {name.strip(): value.strip() for name, _, value in pairs}
