"""The JSON that document converters write: Docling's, and MinerU's content list."""

from typing import Any

from subtopic.document import Document
from subtopic.readers import office
from subtopic.readers.converters import docling, mineru
from subtopic.readers.converters.items import assemble
from subtopic.readers.omissions import Omissions


def converted(value: Any, name: str) -> Document | None:
    """Return the document in a parsed JSON file, or None if no converter wrote it."""
    left_out = Omissions()
    if found := docling.recognised(value):
        kind, items = "Docling's JSON", docling.items(found, left_out)
    elif mineru.is_content_list(value):
        kind, items = "MinerU's content list", mineru.items(value, left_out)
    else:
        return None
    with office.reporting_damage(kind):
        document = assemble(list(items), name)
    left_out.report(name)
    return document
