"""Excel and OpenDocument spreadsheets: every visible sheet."""

import datetime
import math
from collections.abc import Iterator
from itertools import count
from typing import Any

from subtopic.document import Document
from subtopic.errors import InputError, Message, import_extra, warn
from subtopic.readers.isolation import isolated
from subtopic.readers.source import Source
from subtopic.readers.tables import table
from subtopic.readers.tables.numbers import Shown
from subtopic.readers.tables.sheets import visible_sheets
from subtopic.readers.tables.table import Cell, Row


def read(source: Source) -> Iterator[Document | InputError]:
    import_extra("python_calamine", extra="formats", purpose="Reading spreadsheets")
    numbers = count(1)
    failures = []
    any_read = False
    for name, cells in isolated(visible_sheets, source.data()):
        rows = (Row([_plain(cell) for cell in row], number, sheet=name) for number, row in cells)
        try:
            for document in table.documents(source, rows, numbers, sheet=name):
                any_read = True
                yield document
        except InputError as error:
            failures.append(error.at(place=Message("sheet", "sheet {sheet!r}", sheet=name)))
    for failure in failures:
        if any_read:  # a sheet of marks or instructions, beside the texts
            warn("left_out_sheet", "passed over {cause}", source=source.name, cause=failure)
        else:
            yield failure.at(source=source.name)


def _plain(cell: Any) -> Cell:
    """Return a cell as a JSON value, or as shown. Spreadsheets hold whole numbers as floats."""
    match cell:
        case Shown(value, text):
            return Shown(int(value) if _is_whole(value) else value, text)
        case float() if not math.isfinite(cell):
            return None
        case float() if _is_whole(cell):
            return int(cell)
        case str() | int() | float():
            return cell
        case datetime.date() | datetime.time():
            return cell.isoformat()
        case _:
            return str(cell)


def _is_whole(number: float) -> bool:
    return abs(number) < 2**53 and number == int(number)
