"""Tables of separated values, streamed."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from typing import Any

from subtopic.document import Document
from subtopic.errors import InputError
from subtopic.readers import limits
from subtopic.readers.source import BadLine, Source
from subtopic.readers.tables import table
from subtopic.readers.tables.header import SAMPLE_ROWS, named_header
from subtopic.readers.tables.table import Row

# On cells of prose `csv.Sniffer` is mostly wrong, so each of these is tried. The first wins a tie.
_DIALECTS: list[dict[str, Any]] = [
    {"delimiter": ","},
    {"delimiter": ";"},
    {"delimiter": "\t"},
    {"delimiter": "|"},
    {"delimiter": ",", "skipinitialspace": True},
    {"delimiter": ";", "skipinitialspace": True},
    {"delimiter": "\t", "quoting": csv.QUOTE_NONE},
]
_SAMPLE_LINES = 2000


def read(source: Source) -> Iterator[Document | InputError]:
    # The setting is the whole process's, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), limits.DOCUMENT_SIZE))
    lines = source.lines()
    sample = list(_first_lines(lines))
    dialect = max(_DIALECTS, key=lambda dialect: _fit(sample, dialect, source.options.column))
    rows = _rows(chain(sample, lines), dialect)
    if source.options.roster:  # A teacher opens the file in a spreadsheet program.
        rows = (row._replace(lines=None) for row in rows)
    return table.documents(source, rows, count(1))


def _first_lines(lines: Iterator[str | BadLine]) -> Iterator[str | BadLine]:
    size = 0
    for line in islice(lines, _SAMPLE_LINES):
        yield line
        size += len(str(line))
        if size > limits.MB:
            return


def _fit(
    sample: list[str | BadLine], dialect: dict[str, Any], column: str | None
) -> tuple[float, ...]:
    """Rank a dialect: it finds the header, and under it a table that is even, wide and trim."""
    filled = (row for row in _rows(sample, dialect) if not row.is_blank)
    rows = [row.texts for row in islice(filled, SAMPLE_ROWS)]
    if not rows:
        return ()
    header = named_header(rows, column)
    rows = rows[header.row if header else 0 :]
    widths = Counter(map(len, rows))
    width = len(rows[0]) if header else widths.most_common(1)[0][0]
    even = widths[width] / len(rows)
    is_table = width > 1 and (header is not None or even > 0.6)
    is_trim = not any(cell.startswith(" ") for cell in rows[0][1:])
    return header is not None, is_table, even, width, is_trim


def _rows(lines: Iterable[str | BadLine], dialect: dict[str, Any]) -> Iterator[Row]:
    faults: list[InputError] = []  # of the lines of the row that is being read

    def readable() -> Iterator[str]:
        for line in lines:
            if isinstance(line, BadLine):
                faults.append(line)
            yield line.stand_in if isinstance(line, BadLine) else line

    reader = csv.reader(readable(), strict=True, **dialect)
    number = 0
    while True:
        first = reader.line_num + 1
        cells: list[str] = []
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            is_long = "limit" in str(error)
            faults.append(limits.too_large("a cell") if is_long else _stray_quote())
        if first == 1 and re.fullmatch("sep=.?", "".join(cells)):  # which Excel does not show
            continue
        number += 1
        if faults:
            yield Row((), number, lines=(first, reader.line_num), fault=faults[0])
            faults.clear()
        else:
            yield Row(cells, number, lines=(first, first))


def _stray_quote() -> InputError:
    return InputError(
        "stray_quote",
        'a quote is out of place. Close each quoted cell, and write a " inside one as "".',
    )
