"""PDF files: each page's lines, and a word about what cannot be read."""

import re
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

from subtopic.document import Document
from subtopic.errors import import_extra
from subtopic.readers import limits, office
from subtopic.readers.documents.pdf.bookmarks import Bookmark
from subtopic.readers.documents.pdf.glyphs import Glyphs, usual_turns
from subtopic.readers.documents.pdf.lines import Line
from subtopic.readers.documents.pdf.reflow import reflow
from subtopic.readers.isolation import isolated
from subtopic.readers.omissions import Omissions
from subtopic.readers.source import Source

_UNMAPPED = re.compile(r"[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_STAMP = 100  # characters: a scan may carry a page number or the scanner's name as text


class _Content(NamedTuple):
    pages: list[list[Line]]
    scanned: list[int]  # the numbers of the pages that hold only pictures
    bookmarks: list[Bookmark]


def read(source: Source) -> Iterator[Document]:
    import_extra("pypdfium2", extra="formats", purpose="Reading PDF files")
    pages, scanned, bookmarks = isolated(partial(_parse, limits.DOCUMENT_SIZE), source.data())
    document = reflow(pages, bookmarks, source.name)
    left_out = Omissions()
    for number in scanned:
        left_out.add("left_out_pictures", number)
    for number, page in enumerate(pages, 1):
        if _is_garbled(page):
            left_out.add("left_out_fonts", number)
    left_out.report(source.name)
    yield document


def _parse(room: int, data: bytes) -> _Content:
    """This runs in the child process of `isolation`. The text may have `room` characters."""
    import pypdfium2 as pdfium

    try:
        with closing(pdfium.PdfDocument(data)) as pdf:
            if pdf.get_formtype() == pdfium.raw.FORMTYPE_ACRO_FORM:
                pdf.init_forms()  # which draws the fields that the file leaves to its viewer
            return _Content(*_read_pages(pdf, pdfium.raw, room), list(_bookmarks(pdf)))
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise office.encrypted() from error
        raise office.damaged("a PDF", str(error)) from error


def _read_pages(pdf: Any, raw: Any, room: int) -> tuple[list[list[Line]], list[int]]:
    pages: list[list[Line]] = []
    scanned = []
    for index in range(len(pdf)):
        with closing(_page(pdf, index, raw)) as page:
            pages.append(_pieces(page, raw))
            if (room := room - sum(len(piece.text) + 1 for piece in pages[-1])) < 0:
                raise limits.too_large("its text")
            length = sum(len(piece.text) + 1 for piece in pages[-1] if not piece.is_slanted)
            if length < _STAMP and _is_picture(page, raw, has_text=bool(pages[-1])):
                scanned.append(index + 1)
    return pages, scanned


def _page(pdf: Any, index: int, raw: Any) -> Any:
    """What is typed into a form, or onto the page, is no part of its text until flattened."""
    page, kinds = pdf[index], set()
    for number in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        annotation = raw.FPDFPage_GetAnnot(page.raw, number)
        kinds.add(raw.FPDFAnnot_GetSubtype(annotation))
        raw.FPDFPage_CloseAnnot(annotation)
    if kinds.isdisjoint((raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT)):
        return page
    with closing(page):
        raw.FPDFPage_Flatten(page.raw, raw.FLAT_NORMALDISPLAY)
    return pdf[index]


def _pieces(page: Any, raw: Any) -> list[Line]:
    """PDFium orders the text as the page is shown, so it must be shown upright."""
    with closing(page.get_textpage()) as characters:
        turns = usual_turns(characters, raw)
        if page.get_rotation() == (upright := -90 * turns % 360):
            return Glyphs(characters, raw, turns).pieces()
    page.set_rotation(upright)
    with closing(page.get_textpage()) as characters:
        return Glyphs(characters, raw, turns).pieces()


def _is_picture(page: Any, raw: Any, *, has_text: bool) -> bool:
    if not has_text:  # letters may also have been turned into outlines
        drawn = (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH)
        kinds = [each.type for each in page.get_objects(filter=drawn)]
        return raw.FPDF_PAGEOBJ_IMAGE in kinds or len(kinds) > 20
    bounds = (image.get_bounds() for image in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return bool(area > page.get_width() * page.get_height() / 2)


def _is_garbled(page: list[Line]) -> bool:
    """A bullet, or a large bracket in a formula, is often unmapped and is no loss."""
    text = "".join(piece.text[1:] for piece in page)
    return len(_UNMAPPED.findall(text)) > len(text) / 50


def _bookmarks(pdf: Any) -> Iterator[Bookmark]:
    for bookmark in pdf.get_toc():
        place = bookmark.get_dest()
        if place and (page := place.get_index()) is not None:
            yield Bookmark(bookmark.get_title(), bookmark.level + 1, page)
