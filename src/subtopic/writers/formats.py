"""The formats that a result is written in. A writer only renders: it moves no cut."""

from collections.abc import Iterable, Mapping
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from subtopic.results import Segmentation


class Format(NamedTuple):
    """The functions are given by name, so that a run loads only its own writer."""

    suffix: str
    renderer: str  # from one result to its piece of the output, which a worker can make
    joiner: str = ""  # from the pieces to the output's text, unless they simply follow each other
    implies: Mapping[str, bool] = {}  # the options for the fields that it shows
    shows_keywords: bool = True

    def render(self, result: "Segmentation", **settings: Any) -> Any:
        return _function(self.renderer)(result, **settings)

    def join(self, pieces: Iterable[Any]) -> Iterable[str]:
        return _function(self.joiner)(pieces) if self.joiner else pieces

    def write(self, results: "Iterable[Segmentation]") -> str:
        return "".join(self.join(map(self.render, results)))


@cache
def _function(name: str) -> Any:
    return resolve_name(f"subtopic.writers.{name}")


_TITLES = {"titles": True}

FORMATS = {
    "text": Format(".txt", "text:to_text"),
    "json": Format(".json", "json:record", "json:json_array"),
    "jsonl": Format(".jsonl", "json:record_line"),
    "chunks": Format(
        ".jsonl",
        "json:chunk_lines",
        "json:distinct_chunks",
        {"embed_text": True},
        shows_keywords=False,
    ),
    "markdown": Format(".md", "markdown:markdown", implies=_TITLES),
    "html": Format(".html", "html.segments:outline", "html.segments:page", _TITLES),
    "chapters": Format(".txt", "chapters:youtube", "chapters:named_lists", _TITLES),
    "vtt": Format(".vtt", "chapters:webvtt", "chapters:only_file", _TITLES),
    "podcast": Format(".json", "chapters:podcast", "chapters:only_file", _TITLES),
    "ffmetadata": Format(".txt", "chapters:ffmetadata", "chapters:only_file", _TITLES),
}
