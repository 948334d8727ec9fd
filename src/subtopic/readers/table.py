"""A table's rows into documents, whatever file they came from."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from subtopic.document import Document
from subtopic.errors import InputError
from subtopic.readers.header import SAMPLE_ROWS, column_named, find_header, listed
from subtopic.readers.source import Source, log

Cell = str | int | float | bool | None


class Row(NamedTuple):
    place: str  # as the user would look for it: "line 7"
    cells: Sequence[Cell]
    fault: InputError | None = None

    @property
    def texts(self) -> list[str]:
        return ["" if cell is None else str(cell) for cell in self.cells]

    @property
    def is_blank(self) -> bool:
        return not self.fault and not any(text.strip() for text in self.texts)


def documents(
    source: Source, rows: Iterable[Row], numbers: Iterator[int]
) -> Iterator[Document | InputError]:
    """Yield a document for each row under the header. `numbers` counts them, for default ids."""
    rows = (row for row in rows if not row.is_blank)
    sample = list(islice(rows, SAMPLE_ROWS))
    readable = [row for row in sample if not row.fault]
    if not readable:
        yield from (source.error_at(row.place, row.fault) for row in sample if row.fault)
        return
    index, text_column = find_header([row.texts for row in readable], source.column)
    header = readable[index]
    id_column = column_named(header.texts, source.id_column or "id")
    if source.id_column and id_column is None:
        raise InputError(
            f"no column is headed {source.id_column!r}, only {listed(header.texts)}. "
            "Name one of those with --id-column."
        )
    names = _distinct(header.texts)
    if not source.column and names[text_column].casefold() != "text":
        log.info(
            "%s: the texts are in %r (--column overrides this).", source.name, names[text_column]
        )

    for row in chain(sample[sample.index(header) + 1 :], rows):
        if row.cells == header.cells:  # repeated for printing, or where files were joined
            continue
        default_id = f"{source.name}:{next(numbers)}"
        if fault := row.fault or _overflow(row, len(names)):
            yield source.error_at(row.place, fault)
            continue
        cells = dict(enumerate(row.cells))
        text = cells.get(text_column)
        metadata = {
            name: cells.get(i)
            for i, name in enumerate(names)
            if i not in (text_column, id_column) and (header.cells[i] or cells.get(i))
        }
        row_id = _as_id(None if id_column is None else cells.get(id_column))
        yield Document(
            "" if text is None else str(text),
            id=default_id if row_id == "" else row_id,
            metadata=metadata,
        )


def _overflow(row: Row, width: int) -> InputError | None:
    if not any(text.strip() for text in row.texts[width:]):
        return None
    return InputError(
        f"the row has {len(row.cells)} cells and the header {width}. "
        'Put "quotes" around any text that holds the separator.'
    )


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
