"""An e-mail message: its decoded body, with its subject as the title."""

import codecs
import io
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes, policy
from typing import Any

from subtopic.document import Document
from subtopic.readers import limits, office
from subtopic.readers.builder import Builder
from subtopic.readers.omissions import Omissions
from subtopic.readers.options import ReadOptions
from subtopic.readers.source import Source
from subtopic.readers.web.headings import mark_headings
from subtopic.readers.web.page import parse_page
from subtopic.readers.web.pieces import write_page

_FIELDS = {"subject": "title", "from": "from", "to": "to", "cc": "cc", "date": "date"}
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
# Mail programs name these, and then write characters that only their supersets have.
_SUPERSETS = {
    "ascii": None,
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "euc_kr": "cp949",
    "shift_jis": "cp932",
}


def read(source: Source) -> Iterator[Document]:
    data = source.data(limits.DOCUMENT_SIZE).removeprefix(codecs.BOM_UTF8).lstrip()
    limits.check_pieces(data.count(b"\n"), limits.MARKUP_PIECES)
    left_out = Omissions()
    with office.reporting_damage("an e-mail message"):
        message = message_from_bytes(data, policy=policy.default)
        if data and not message.keys():
            raise ValueError("it has no headers")
        metadata = {name: text for key, name in _FIELDS.items() if (text := _field(message, key))}
        bodies = [
            (_decoded(p, source), p.get_content_subtype()) for p in _bodies(message, left_out)
        ]
    left_out.report(source.name)
    if all(subtype != "html" for _, subtype in bodies):
        text = "\n\n".join(body.strip("\n") for body, _ in bodies if body.strip())
        yield Document(text, id=source.name, metadata=metadata)
        return
    builder = Builder()
    for body, subtype in bodies:
        if subtype == "html":
            root, _ = parse_page(body)
            mark_headings(root, body)
            write_page(root, builder)
        else:
            builder.paragraph(body)
    yield builder.document(source.name, metadata=metadata)


def _field(message: Any, key: str) -> str:
    value = message[key]
    if moment := getattr(value, "datetime", None):
        return str(moment.isoformat())
    return " ".join(str(value or "").split())


def _bodies(part: Any, left_out: Omissions) -> Iterator[Any]:
    """Yield the parts that a mail program shows as text, in order."""
    kind = part.get_content_type()
    if transfer := part["content-transfer-encoding"]:  # With a space after it, it is not decoded.
        part.replace_header("content-transfer-encoding", transfer.strip())
    if kind in _ENCRYPTED:
        raise office.encrypted()
    if kind == "multipart/alternative" and part.is_multipart():
        choices = [list(_bodies(each, left_out)) for each in part.get_payload()]
        yield from max(choices, key=_merit, default=())
    elif part.is_multipart() and not part.is_attachment():  # a forwarded message too
        for each in part.get_payload():
            yield from _bodies(each, left_out)
    elif kind in ("text/plain", "text/html") and not part.is_attachment():
        yield part
    elif part.is_attachment() or not (kind.startswith("image/") or kind.endswith("-signature")):
        left_out.add("left_out_attachments", part.get_filename() or kind)


def _merit(parts: list[Any]) -> int:
    """Plain text is read as typed, but only HTML keeps the rows of a table."""
    content = b"".join(part.get_payload(decode=True) or b"" for part in parts)
    if not content.strip():
        return 0
    if all(part.get_content_subtype() == "plain" for part in parts):
        return 2
    return 3 if b"<table" in content.lower() else 1


def _decoded(part: Any, source: Source) -> str:
    stated = None
    with suppress(LookupError):
        stated = codecs.lookup(part.get_content_charset("ascii")).name
    encoding = source.options.encoding or _SUPERSETS.get(stated or "", stated)
    stream = io.BytesIO(part.get_payload(decode=True) or b"")
    text = Source(source.name, stream, ReadOptions(encoding, "text")).text().replace("\r\n", "\n")
    if str(part.get_param("format")).lower() == "flowed":  # A space before a line's end is soft.
        text = text.replace(" \n", "" if str(part.get_param("delsp")).lower() == "yes" else " ")
    return text
