"""A table's rows into documents: one for each row of texts, or one for a table of figures."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from subtopic.document import Document
from subtopic.errors import InputError, Message, note, warn
from subtopic.readers import limits
from subtopic.readers.builder import Builder
from subtopic.readers.source import Source
from subtopic.readers.tables.figures import count_header_rows, is_amount
from subtopic.readers.tables.header import (
    SAMPLE_ROWS,
    column_named,
    find_header,
    has_no_texts,
    listed,
)
from subtopic.readers.tables.names import student_names
from subtopic.readers.tables.numbers import Shown

Cell = str | int | float | bool | Shown | None

_LONGEST_TITLE = 80  # bytes of UTF-8
_LINKS = re.compile(r"\s*(?:https?://[!-~]++[\s,;]*+)++")
_PADDED = re.compile(r"[^\W\d]*0\d[-\d ]*")  # a number that is an identifier, such as 00042
_UNNAMED_SHEET = re.compile(r"(?i)(?:sheet|tabelle|feuil(?:le)?|hoja|工作表) ?\d*")


class Row(NamedTuple):
    cells: Sequence[Cell]
    number: int  # as a spreadsheet program shows it
    sheet: str | None = None
    lines: tuple[int, int] | None = None  # its first and last, in a text file
    fault: InputError | None = None

    @property
    def texts(self) -> list[str]:
        return list(map(_text, self.cells))

    @property
    def is_blank(self) -> bool:
        return not self.fault and not any(map(str.strip, self.texts))

    @property
    def place(self) -> Message:
        if self.sheet is not None:
            return Message(
                "sheet_row", "sheet {sheet!r}, row {row}", sheet=self.sheet, row=self.number
            )
        if self.lines is None:
            return Message("row", "row {row}", row=self.number)
        first, last = self.lines
        if first == last:
            return Message("line", "line {line}", line=first)
        return Message("lines", "lines {first} to {last}", first=first, last=last)


@dataclass(frozen=True)
class _Columns:
    text: int
    id: int | None
    names: list[str]
    headed: list[bool]

    def document(self, row: Row, default_id: str) -> Document:
        width = len(self.names)
        padding = [""] * (width - len(row.cells)) if row.sheet is not None else []
        cells = dict(enumerate([*row.cells, *padding]))
        metadata = {
            self.names[index] if index < width else f"column {index + 1}": _value(cell)
            for index, cell in cells.items()
            if index not in (self.text, self.id)
            and (self.headed[index] or cell != "" if index < width else str(cell).strip())
        }
        row_id = _as_id(None if self.id is None else _value(cells.get(self.id)))
        return Document(
            _text(cells.get(self.text)),
            id=default_id if row_id == "" else row_id,
            metadata=metadata,
        )


def documents(
    source: Source, rows: Iterable[Row], numbers: Iterator[int], *, sheet: str | None = None
) -> Iterator[Document | InputError]:
    """Yield a document for each row under the header. `numbers` counts them, for default ids.

    A sheet's row ends at its last filled cell, so it may be wider or narrower than the header.
    """
    options = source.options
    rows = (row for row in rows if not row.is_blank)
    sample = list(islice(rows, SAMPLE_ROWS))
    readable = [row for row in sample if not row.fault]
    if not readable:
        yield from _faults(source, sample)
        if more := next(rows, None):
            raise InputError(
                "no_header",
                "no header can be read, so nothing from {start} on is.",
                start=more.place,
            )
        return
    texts = [row.texts for row in readable]
    if not (options.roster or options.column or options.id_column) and has_no_texts(texts):
        yield from _whole_table(source, chain(sample, rows), sheet)
        return
    try:
        index, text_column = find_header(texts, options.column)
    except InputError:
        yield from _faults(source, sample)  # one of them may be the header
        raise
    header = readable[index]
    yield from _faults(source, sample[: sample.index(header)])
    _note_titles(source, readable[:index], header)
    columns = _columns(source, header, text_column)
    if not options.roster:
        _note_links(source, texts[index + 1 :], columns)
    yield from _records(
        source, chain(sample[sample.index(header) + 1 :], rows), header, columns, numbers
    )


def _records(
    source: Source, rows: Iterable[Row], header: Row, columns: _Columns, numbers: Iterator[int]
) -> Iterator[Document | InputError]:
    roster = source.options.roster
    textless, places = 0, list[str]()
    for row in rows:
        if row.cells == header.cells:  # repeated for printing, or where files were joined
            continue
        default_id = f"{source.name}, {row.place}" if roster else f"{source.name}:{next(numbers)}"
        if fault := row.fault or _overflow(row, len(header.cells)):
            yield source.error_at(row.place, fault)
            continue
        document = columns.document(row, default_id)
        if roster and _LINKS.fullmatch(document.text):
            named = source.options.id_column and document.id != default_id
            error = InputError(
                "link",
                "this is a link, and links are not followed. Download the file that it leads to.",
                student=str(document.id) if named else student_names([document.metadata])[0],
            )
            yield source.error_at(row.place, error)
        elif roster or document.text.strip():
            yield document
        else:  # a total, a note, or a pupil who wrote nothing
            textless, places = textless + 1, [*places, str(row.place)][:10]
    if textless:
        warn(
            "left_out_rows",
            "passed over the rows with nothing under {column!r}, {count} in all ({examples}).",
            source=source.name,
            count=textless,
            column=columns.names[columns.text],
            examples="; ".join(places) + "; ..." * (textless > len(places)),
        )


def _whole_table(
    source: Source, rows: Iterable[Row], sheet: str | None
) -> Iterator[Document | InputError]:
    """Yield one document for a sheet of figures. Empty rows may part it into several tables."""
    tables: list[list[list[str]]] = [[]]
    size = cells = last = 0
    has_amounts = False  # in the last of the tables
    for row in rows:
        if row.fault:
            yield source.error_at(row.place, row.fault)
            continue
        texts = row.texts
        if (size := size + sum(map(len, texts)) + len(texts)) > limits.DOCUMENT_SIZE:
            raise limits.too_large("its text")
        limits.check_pieces(cells := cells + len(texts), limits.MARKUP_PIECES)
        if has_amounts and row.number > last + 1 and not any(map(is_amount, texts)):
            tables.append([])
            has_amounts = False
        tables[-1].append(texts)
        has_amounts, last = has_amounts or any(map(is_amount, texts)), row.number
    builder = Builder()
    if sheet and not _UNNAMED_SHEET.fullmatch(sheet):
        builder.heading(sheet, 1)
    for table in _joined(tables):
        _write_table(table, builder)
    note(
        "read_as_table",
        "with no column of texts, it is read as one table ({--column} names such a column).",
        source=source.name,
    )
    if sheet is None:
        yield builder.document(source.name)
    else:
        yield builder.document(f"{source.name}#{sheet}", metadata={"sheet": sheet})


def _joined(tables: list[list[list[str]]]) -> list[list[list[str]]]:
    """Rows with no header of their own, such as the liabilities, go on with the table above."""
    joined = tables[:1]
    for table in tables[1:]:
        titles = _count_titles(table)
        if titles < len(table) and any(map(is_amount, table[titles])):
            joined[-1] += table
        else:
            joined.append(table)
    return joined


def _write_table(rows: list[list[str]], builder: Builder) -> None:
    titles = _count_titles(rows)
    for row in rows[:titles]:
        builder.paragraph("".join(row), "caption" if titles < len(rows) else None)
    builder.table(rows[titles:], count_header_rows(rows[titles:]))


def _count_titles(rows: list[list[str]]) -> int:
    """Count the opening rows that have only one cell."""
    wide = (i for i, row in enumerate(rows) if sum(bool(cell.strip()) for cell in row) > 1)
    return next(wide, len(rows))


def _faults(source: Source, rows: Iterable[Row]) -> Iterator[InputError]:
    return (source.error_at(row.place, row.fault) for row in rows if row.fault)


def _note_titles(source: Source, above: Sequence[Row], header: Row) -> None:
    """Rows above the header are its titles, unless they hold as much as a text."""
    if any(len(text.encode()) > _LONGEST_TITLE for row in above for text in row.texts):
        warn(
            "left_out_titles",
            "passed over the text above the header, which is at {header}. "
            "If the header is another row, name its column of texts with {--column}.",
            source=source.name,
            header=header.place,
        )


def _note_links(source: Source, rows: Sequence[Sequence[str]], columns: _Columns) -> None:
    texts = [text for row in rows for text in row[columns.text : columns.text + 1] if text.strip()]
    if texts and all(map(_LINKS.fullmatch, texts)):
        warn(
            "links",
            "the cells under {column!r} are links, and links are not followed. "
            "Download the files that they lead to.",
            source=source.name,
            column=columns.names[columns.text],
        )


def _columns(source: Source, header: Row, text: int) -> _Columns:
    id_column = column_named(header.texts, source.options.id_column or "id")
    if source.options.id_column and id_column is None:
        raise InputError(
            "no_column",
            "no column is headed {name!r}, only {columns}. Name one of those with {--id-column}.",
            name=source.options.id_column,
            columns=listed(header.texts),
        )
    names = _distinct(header.texts)
    if not source.options.column and names[text].casefold() != "text":
        note(
            "texts_under",
            "the texts are under {column!r} ({--column} overrides this).",
            source=source.name,
            column=names[text],
        )
    return _Columns(text, id_column, names, [bool(cell.strip()) for cell in header.texts])


def _overflow(row: Row, width: int) -> InputError | None:
    if row.sheet is not None or not any(text.strip() for text in row.texts[width:]):
        return None
    return InputError(
        "wide_row",
        'the row has {cells} cells and the header {width}. Put "quotes" around any text that '
        "holds the separator.",
        cells=len(row.cells),
        width=width,
    )


def _text(cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # as many digits as a spreadsheet keeps
    return "" if cell is None else str(cell)


def _value(cell: Cell) -> str | int | float | bool | None:
    if isinstance(cell, Shown):
        return cell.text if _PADDED.fullmatch(cell.text) else cell.value
    return cell


def _as_id(cell: Cell) -> str | int:
    if isinstance(cell, int) and not isinstance(cell, bool):
        return cell
    return "" if cell is None else str(cell).strip()


def _distinct(header: Sequence[str]) -> list[str]:
    """Name every column, so that no value overwrites another in the metadata."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = cell.strip() or f"column {number}"
        while name in names:
            name = f"{name} (column {number})"
        names[name] = None
    return list(names)
