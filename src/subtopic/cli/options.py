"""The flags that commands share, alone or in groups."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import click

from subtopic.cli.command import Flag
from subtopic.errors import Option, UsageError
from subtopic.options import CUTS, DEFAULTS, READING, SPECS

if TYPE_CHECKING:
    from subtopic.model import Model
    from subtopic.readers import ReadOptions
    from subtopic.segmenter import Segmenter

DEFAULT_METHOD: str = DEFAULTS["method"]


def format_flag(*names: str) -> Flag:
    """Return --format, with the first of these names as its default."""
    help = f"{', '.join(names[:-1])} or {names[-1]}."
    return Flag("--format -f", "NAME", help, type=click.Choice(names), default=names[0])


def option_flag(name: str) -> Flag:
    """Return the flag of one of `Segmenter`'s options."""
    spec = SPECS[name]
    kind: object = click.Choice(spec.choices) if spec.choices else spec.kind
    kind = str if name == "segments" else kind  # scoring also takes "gold"
    flag = Option(name).flag()
    return Flag(flag, spec.metavar, spec.help, spec.group, type=kind, default=DEFAULTS[name])


OUTPUT = Flag("--output -o", "FILE", "Write here, not to standard output.")
MODEL = Flag("--model -m", "FILE", "A model from subtopic train.", CUTS)
METHOD = option_flag("method")
PARAMS = Flag(
    "--param params",
    "NAME=VALUE",
    "A published method's own parameter. Repeatable.",
    CUTS,
    multiple=True,
)
LLM_FLAGS = tuple(map(option_flag, ("llm", "llm_model", "llm_context")))


@dataclass(frozen=True)
class ReadFlags:
    """The options of `subtopic.read`."""

    FLAGS: ClassVar[Sequence[Flag]] = (
        Flag("--encoding", "NAME", "Such as utf-8 or big5. Detected unless given.", READING),
        Flag(
            "--input-format", "NAME", "Such as text, jsonl or csv. Detected unless given.", READING
        ),
        Flag("--column", "NAME", "A table's column of texts.", READING),
        Flag("--id-column", "NAME", "A table's column of ids.", READING),
        Flag(
            "--exclude", "GLOB", "Skip such files in a folder. Repeatable.", READING, multiple=True
        ),
    )
    encoding: str | None
    input_format: str | None
    column: str | None
    id_column: str | None
    exclude: Sequence[str]

    def options(self, *, boundaries: bool) -> "ReadOptions":
        from subtopic.readers import ReadOptions

        return ReadOptions(
            self.encoding, self.input_format, self.column, self.id_column, boundaries=boundaries
        )


@dataclass(frozen=True)
class WorkFlags:
    """Where the work is done."""

    FLAGS: ClassVar[Sequence[Flag]] = (
        Flag("--jobs -j", "N", "Work in N processes.", "Workers", default=1),
        Flag("--scheduler", "ADDRESS", "Work on the Dask cluster with this scheduler.", "Workers"),
    )
    jobs: int
    scheduler: str | None


class SegmentFlags:
    """A model and the options of `Segmenter`, less the method and what only describes a segment."""

    FLAGS: ClassVar[Sequence[Flag]] = (
        MODEL,
        *(option_flag(name) for name in SPECS if name not in ("method", "titles", "embed_text")),
    )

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
        self, method: str = DEFAULT_METHOD, params: Sequence[str] = (), **more: Any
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


def parse_params(params: Sequence[str]) -> dict[str, str]:
    pairs = [param.partition("=") for param in params]
    for name, equals, _ in pairs:
        if not equals:
            template = "{--param} takes NAME=VALUE, and {name!r} has no equals sign."
            raise UsageError("wrong_parameter", template, name=name)
    return {name.strip(): value.strip() for name, _, value in pairs}
