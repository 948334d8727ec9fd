"""What the page sends."""

from pydantic import Base64Bytes, Field

from subtopic.readers import ReadOptions
from subtopic.server.schema import Options, Strict


class Upload(Strict):
    name: str
    data: Base64Bytes = Field(strict=False)
    is_known: bool = True  # A folder's files of unknown kind come by name alone.


class PageRequest(Options):  # type: ignore[misc]
    """Files, or else pasted text."""

    text: str = ""
    files: list[Upload] = Field(default_factory=list)
    column: str | None = None
    id_column: str | None = None
    encoding: str | None = None
    prompt: str | None = None
    language: str = "en"  # of the page
    # A person's cuts, as offsets, under each document's key. Null asks for the suggested cuts.
    cuts: dict[str, list[int] | None] = Field(default_factory=dict)

    def read_options(self, *, boundaries: bool = True) -> ReadOptions:
        return ReadOptions(self.encoding, None, self.column, self.id_column, boundaries)
