"""EPUB 2 and 3: a book's pages in reading order. EbookLib is not used, as it is under the AGPL."""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import unquote

from subtopic.document import Document
from subtopic.errors import InputError, import_extra
from subtopic.readers import limits, office
from subtopic.readers.builder import Builder
from subtopic.readers.omissions import Omissions
from subtopic.readers.options import ReadOptions
from subtopic.readers.source import Source
from subtopic.readers.web.page import HEADINGS, parse_page, text_of
from subtopic.readers.web.pieces import write_page

_FIELDS = {"title": "title", "creator": "author", "language": "language", "date": "date"}


def read(source: Source) -> Iterator[Document]:
    import_extra("lxml.etree", extra="formats", purpose="Reading e-books")
    builder, left_out = Builder(), Omissions()
    with office.reporting_damage("an EPUB book"):
        office.check_markup(archive := office.open_package(source), limits.UNPACKED_SIZE)
        book = _Book(archive, source)
        titles = book.titles()
        for path in book.pages:
            if path in book.files:
                _write_chapter(book.page(path), book.link(path), titles.get(path, ""), builder)
            else:
                left_out.add("left_out_missing_pages", path)
    document = builder.document(source.name, metadata=book.metadata())
    if not document.text:
        raise InputError(
            "scanned", "the book has no text. If its pages are pictures, run OCR first."
        )
    left_out.report(source.name)
    yield document


def _write_chapter(root: Any, link: str, title: str, builder: Builder) -> None:
    """Where a page has no heading, the line that the table of contents repeats is one."""
    if title and next(root.iter(*HEADINGS), None) is None:
        lines = (each for each in root.iter("p", "div") if each.find(".//p") is None)
        opening = next((each for each in lines if text_of(each).strip()), None)
        if opening is not None and "".join(text_of(opening).split()) in "".join(title.split()):
            opening.tag = "h1"
    builder.anchor(link)
    write_page(root, builder, partial("{}#{}".format, link))


class _Book:
    def __init__(self, archive: zipfile.ZipFile, source: Source) -> None:
        self._archive, self._source = archive, source
        self.files = set(archive.namelist())
        path = self._xml("META-INF/container.xml").find(".//{*}rootfile").get("full-path")
        self._path, self._package = path, self._xml(path)
        self._items = {item.get("id"): item for item in self._package.iterfind(".//{*}item")}
        names = (each.get("idref") for each in self._package.iterfind(".//{*}itemref"))
        spine = [self._items[name] for name in names if name in self._items]
        pages = (each for each in spine if "ml" in each.get("media-type", "html"))
        self.pages = list(dict.fromkeys(_resolve(path, each.get("href")) for each in pages))
        if "META-INF/encryption.xml" in self.files:  # which may only cover fonts
            locked = self._xml("META-INF/encryption.xml").iterfind(".//{*}CipherReference")
            if {unquote(each.get("URI", "")) for each in locked} & set(self.pages):
                raise InputError("encrypted", "the book is locked by DRM. Get a copy without it.")

    def page(self, path: str) -> Any:
        if self._archive.getinfo(path).file_size > limits.DOCUMENT_SIZE:
            raise limits.too_large(path)
        stream = io.BytesIO(self._archive.read(path))
        options = ReadOptions(self._source.options.encoding, "html")
        page = Source(f"{self._source.name}, {path}", stream, options).text()
        return parse_page(page, is_xml=True)[0]

    def link(self, path: str) -> str:
        """Return a page's address as the book's own links give it."""
        return posixpath.relpath(f"/{path}", f"/{posixpath.dirname(self._path)}")

    def metadata(self) -> dict[str, str]:
        fields = {}
        for tag, name in _FIELDS.items():
            found = self._package.iterfind(f"{{*}}metadata//{{*}}{tag}")
            if values := [" ".join(each.text.split()) for each in found if each.text]:
                fields[name] = ", ".join(values) if tag == "creator" else values[0]
        return fields

    def titles(self) -> dict[str, str]:
        """Return the first title that the table of contents gives to each page."""
        titles: dict[str, str] = {}
        for item in self._items.values():
            path = _resolve(self._path, item.get("href", ""))
            if path in self.files and "nav" in item.get("properties", "").split():
                for link in self.page(path).iter("a"):
                    titles.setdefault(_resolve(path, link.get("href", "")), text_of(link))
            elif path in self.files and path.endswith(".ncx"):
                for point in self._xml(path).iterfind(".//{*}navPoint/{*}content"):
                    title = point.getparent().findtext("{*}navLabel/{*}text", "")
                    titles.setdefault(_resolve(path, point.get("src", "")), title)
        return titles

    def _xml(self, path: str) -> Any:
        from lxml import etree

        parser = etree.XMLParser(resolve_entities=False, recover=True)
        return etree.fromstring(self._archive.read(path).lstrip(), parser)


def _resolve(base: str, href: str) -> str:
    path = unquote(href.partition("#")[0])
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), path))
