"""A workbook's filled rows. This runs in the child process of `isolation`.

Calamine is quick and reads every format. But it knows no number formats, and it holds a sheet as
a full grid, which one stray cell makes gigabytes large. Where either matters in an .xlsx file,
openpyxl reads it a row at a time.
"""

import datetime
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from subtopic.errors import InputError
from subtopic.readers import limits, office
from subtopic.readers.tables.numbers import Shown, shown

Rows = list[tuple[int, list[Any]]]  # each with its number, and up to its last filled cell
Sheet = tuple[str, Rows]
_Grid = tuple[str, Iterable[Sequence[Any]]]  # a sheet's name, and its rows from A1

_FILLED_CELL = re.compile(
    rb"""<(?:\w+:)?c (?=[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9}))[^<>]*+(?<!/)>"""
)
# Built-in formats of amounts and percentages, and custom ones with digits.
_NUMBER_FORMAT = re.compile(rb'<(?:\w+:)?xf [^<>]*numFmtId="(?:[1-9]|10|3[7-9]|4[0-4])"')
_CUSTOM_FORMAT = re.compile(rb'formatCode="(?:\[[^\]"]*\]|[^"\[])*?[#0]')
_ODS_NUMBER = re.compile(
    rb"""office:value-type=["'](?:float|percentage|currency)["']|office:value=["'][^"']*["']"""
)
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")
_SMALL_GRID = 1_000_000  # cells
_GRID_PER_FILLED_CELL = 10


def visible_sheets(data: bytes) -> list[Sheet]:
    room = max(limits.DOCUMENT_SIZE, limits.SHEET_TEXT_PER_BYTE * len(data))
    with office.reporting_damage("a spreadsheet"):
        if not data.startswith(office.ZIP):
            office.check_compound_file(data)
            return _filled(_by_calamine(data), room)
        office.check_package(archive := zipfile.ZipFile(io.BytesIO(data)))
        if "content.xml" in archive.namelist():
            return _opendocument(data, archive, room)
        if _has_number_formats(archive) or _is_sparse(archive):
            try:
                if sheets := _filled(_by_openpyxl(data), room):  # none in a Strict workbook
                    return sheets
            except (InputError, MemoryError):
                raise
            except Exception:  # It refuses styles that Excel and calamine accept.
                pass
        return _filled(_by_calamine(data), room)


def _by_calamine(data: bytes) -> Iterator[_Grid]:
    import python_calamine as calamine

    try:
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    except calamine.PasswordError as error:
        raise office.encrypted() from error
    for about in workbook.sheets_metadata:
        is_table = about.typ == calamine.SheetTypeEnum.WorkSheet
        if is_table and about.visible == calamine.SheetVisibleEnum.Visible:
            sheet = workbook.get_sheet_by_name(about.name)
            if sheet.start:
                margin: list[Any] = [""] * sheet.start[1]
                yield about.name, map(margin.__add__, sheet.iter_rows())


def _opendocument(data: bytes, archive: zipfile.ZipFile, room: int) -> list[Sheet]:
    """Each number is stored with its shown text, which calamine gives for a cell typed as text."""
    sheets = _filled(_by_calamine(data), room)
    copy = office.without_media(archive, partial(_ODS_NUMBER.sub, _typed_as_text))
    copies = dict(_filled(_by_calamine(copy.getvalue()), room))
    for name, rows in sheets:
        texts = dict(copies.get(name, ()))
        for number, row in rows:
            for column, (value, text) in enumerate(zip(row, texts.get(number, ()), strict=False)):
                if type(value) in (int, float) and isinstance(text, str) and text:
                    row[column] = Shown(value, text)
    return sheets


def _typed_as_text(attribute: re.Match[bytes]) -> bytes:
    return b'office:value-type="string"' if b"-type" in attribute[0] else b""


def _by_openpyxl(data: bytes) -> Iterator[_Grid]:
    import openpyxl

    workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    for sheet in workbook.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # or else every row is as wide as the widest
            yield sheet.title, (list(map(_value, row)) for row in sheet.iter_rows())


def _value(cell: Any) -> Any:
    """Return an openpyxl cell's value as calamine would, but with a number's format."""
    match value := cell.value:
        case None:
            return ""
        case str() if cell.data_type == "e":
            return ""
        case str() if "_x" in value:
            return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), value)
        case datetime.datetime() if value.time() == datetime.time():
            return value.date()
        case int() | float() if not isinstance(value, bool):
            return shown(value, cell.number_format)
    return value


def _filled(grids: Iterable[_Grid], room: int) -> list[Sheet]:
    """Keep the rows that hold something. All their text must fit in `room` characters."""
    sheets: list[Sheet] = []
    length = 0
    for name, rows in grids:
        filled: Rows = []
        size = 0
        for number, row in enumerate(rows, 1):
            size += len(row) or 1
            if size > limits.SHEET_CELLS:
                raise limits.too_many_cells()
            if row.count("") < len(row):
                cells = list(row)
                while cells[-1] == "":
                    cells.pop()
                length += sum(len(cell) if isinstance(cell, str) else 1 for cell in cells)
                if length > room:
                    raise limits.too_large("its text", room)
                filled.append((number, cells))
        if filled:
            sheets.append((name, filled))
    return sheets


def _has_number_formats(archive: zipfile.ZipFile) -> bool:
    styles = archive.read("xl/styles.xml") if "xl/styles.xml" in archive.namelist() else b""
    in_cells = styles.partition(b"cellXfs")[2]
    return bool(_NUMBER_FORMAT.search(in_cells) or _CUSTOM_FORMAT.search(styles))


def _is_sparse(archive: zipfile.ZipFile) -> bool:
    for name in archive.namelist():
        if name.startswith("xl/worksheets/"):
            filled, grid = _cell_counts(archive.read(name))
            if grid > min(max(_SMALL_GRID, filled * _GRID_PER_FILLED_CELL), limits.SHEET_CELLS):
                return True
    return False


def _cell_counts(sheet: bytes) -> tuple[int, int]:
    """Count the filled cells, and those of the grid from A1 that holds them."""
    filled, rows, letters = 0, 0, b""
    for cell in _FILLED_CELL.finditer(sheet):
        filled += 1
        rows, letters = max(rows, int(cell[2])), max(letters, cell[1].rjust(3, b"@"))
    columns = sum((letter - ord("@")) * 26**place for place, letter in enumerate(letters[::-1]))
    return filled, rows * columns
