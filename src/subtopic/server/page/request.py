"""What the page sends."""

from typing import Any

from pydantic import Base64Bytes, Field

from subtopic.errors import UsageError
from subtopic.readers import ReadOptions
from subtopic.server.jobs import Models, destination_of
from subtopic.server.schema import Options, Strict


class Upload(Strict):
    name: str
    data: Base64Bytes = Field(strict=False)
    is_known: bool = True  # A folder's files of unknown kind come by name alone.
    drop: int = 0  # Files that were added together share a number, and later ones have a higher.
    is_settled: bool = False  # The person has said whether it replaces an earlier file.
    left_out: list[int] = Field(default_factory=list)  # its essays, from 0, that were replaced


class PageRequest(Options):  # type: ignore[misc]
    """Files, or else pasted text."""

    language: str = "en"  # of the page
    text: str = ""
    files: list[Upload] = Field(default_factory=list)
    column: str | None = None
    id_column: str | None = None
    encoding: str | None = None
    prompt: str | None = None
    afresh: list[str] = Field(default_factory=list)  # documents whose own cuts are not wanted
    # The language model's earlier answers, so that no prompt is paid for twice.
    replies: dict[str, str] = Field(default_factory=dict)
    destination: str | None = None  # the language model that the person agreed to

    def options(self, models: Models) -> dict[str, Any]:
        options = models.options(self, self.replies)
        if self.method == "llm" and self.destination != destination_of(models.llm):
            template = "the server now has another language model. Reload the page to see which."
            raise UsageError("other_llm", template)
        return options

    def read_options(self, *, boundaries: bool = True) -> ReadOptions:
        return ReadOptions(self.encoding, None, self.column, self.id_column, boundaries)


class Chapter(Strict):
    start: int = Field(ge=0)  # an offset
    title: str  # An empty one is to be suggested.


class Correction(Strict):
    chapters: list[Chapter]
    text: str | None = None  # that they were made on, if it has been edited since


class CorrectRequest(Options):  # type: ignore[misc]
    language: str = "en"
    results: dict[str, str]  # each document's line of JSON, under its key
    corrections: dict[str, Correction]
