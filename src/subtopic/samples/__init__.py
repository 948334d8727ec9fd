"""The essays that `subtopic demo` trains on, and the texts that it cuts."""

from collections.abc import Iterator
from pathlib import Path

from subtopic.document import Document
from subtopic.readers import read

LANGUAGES = {"en": "English", "zh": "Chinese"}

_FOLDER = Path(__file__).parent


def corpus(lang: str) -> Iterator[Document]:
    """Yield a dozen essays about school life, in paragraphs."""
    return read(_FOLDER / lang, encoding="utf-8")


def text(lang: str) -> Document:
    """Return one more, with its paragraphs run together."""
    path = _FOLDER / f"{lang}.txt"
    return Document(path.read_text("utf-8"), id=path.name)
