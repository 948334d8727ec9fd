"""Tables among a PDF's printed lines, as one line for each row with tabs between its cells.

Nothing is reordered. A table is found only where the file draws it row by row, and the rest is left
as it is.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

from subtopic.readers.documents.headings import CAPTION, LARGE, is_numbered
from subtopic.readers.documents.pdf.lines import UNSPACED, WIDE_GAP, Line, merged
from subtopic.readers.tables.figures import AFTER_AMOUNT, BEFORE_AMOUNT, is_amount

_TALLEST_CELL = 8  # lines: more are a column of prose
_MOST_BLANKS = 30  # cells side by side
_WIDEST_STEP = 4  # in ems, from one row to the next
# What opens an item, a numbered heading or a speaker's turn, however far from its text.
_MARKER = re.compile(
    r"[^\w—–]|[(（]?\w{1,3}[.)）、]|(?:Item|Note) \d+[A-C]?\.|[\[(]?\d+:[\d:.]+[\])]?"
)
# Where amounts stand too close to have been taken apart.
_BETWEEN_AMOUNTS = re.compile(r"(?<=[\d)%—–]) (?=[$€£¥])|(?<=[,.]\d\d)\d?[)%]? (?=[(−-]?\d)")
_BROKEN_NUMBER = re.compile(r"\w-\n\d|\d,\n\d{3}(?!\d)")  # but not "May 5," over "2031"
_NIL = ("-", "—", "–", "/", "$ —", "$ –", "N/A", "n/a")
_NO_LABEL = re.compile(r"^[□☐☑☒√]|(?:[a-z]{4}\.|。)$")  # a check box, or a sentence
_UNIT = re.compile(r"[(（][^()（）]{8,}[)）]|(?:[$€£¥]|[A-Z]{3}) ?['’]?(?:000|m|million)")
_ONLY_AMOUNTS = re.compile(r"[-\d\s,.()%$€£¥−—–]+")


@dataclass
class _Row:
    """Printed lines that would make one row of a table."""

    page: int
    lines: list[Line]
    cells: list[Line]  # each with its last line's `bottom`
    top: float

    @property
    def bottom(self) -> float:
        return min(cell.bottom for cell in self.cells)

    @property
    def amounts(self) -> int:
        return sum(is_amount(cell.text) or cell.text in _NIL for cell in self.cells[1:])

    @property
    def wide_gaps(self) -> int:
        gaps = [_gap(a, b) for a, b in pairwise(self.cells)]
        is_even = len(gaps) > 1 and max(gaps) - min(gaps) < 0.3
        is_justified = is_even and any(cell.text.islower() for cell in self.cells[1:])
        return 0 if is_justified else sum(gap > WIDE_GAP for gap in gaps)

    @property
    def has_cells(self) -> bool:
        return bool(self.amounts or self.wide_gaps or self.is_sure)

    @property
    def is_sure(self) -> bool:
        return len(self.cells) > 1 and (
            self.amounts + self.wide_gaps > 1 or (len(self.cells) > 2 and len(self.lines) > 2)
        )


def with_tables(pages: list[list[list[Line]]]) -> list[list[Line]]:
    """Turn each page's rows of pieces into lines. The rows of a table are marked as such."""
    rows = [row for number, page in enumerate(pages) for row in _rows(page, number)]
    for first, after in _tables(rows):
        table = rows[first:after]
        texts = list(_aligned([row.cells for row in table]))
        for index, (row, text) in enumerate(zip(table, texts, strict=True)):
            # A header that is printed again on the next page starts a table of its own.
            is_first = not index or (text == texts[0] and row.page != table[index - 1].page)
            line = merged(row.cells)._replace(text=text, row="first" if is_first else "later")
            row.lines = [line]
    lines: list[list[Line]] = [[] for _ in pages]
    for row in rows:
        lines[row.page] += row.lines
    return lines


def _rows(page: list[list[Line]], number: int) -> list[_Row]:
    """Gather a row that is drawn cell by cell, where a cell may have several lines."""
    rows: list[_Row] = []
    for pieces in page:
        row = _Row(number, [merged(pieces)], _cells(pieces), max(p.bottom for p in pieces))
        beside = 0
        for above in reversed(rows[-_TALLEST_CELL - 1 :]):
            is_level = above.bottom < row.top + 0.8 * row.cells[0].size
            if not is_level or above.cells[-1].right > row.cells[0].left or pieces[0].turns:
                break
            beside += 1
        if 0 < beside <= _TALLEST_CELL and row.top < rows[-beside].top + 6 * row.cells[0].size:
            first, *others = [*rows[-beside:], row]
            rows[-beside:] = [first]
            for other in others:
                _extend(first, other)
        else:
            rows.append(row)
    return _unwrapped(rows)


def _unwrapped(rows: list[_Row]) -> list[_Row]:
    """Give a row the other lines of its last cell, and of a label that starts above its figures."""
    joined = rows[:1]
    for row in rows[1:]:
        above = joined[-1]
        last, cell = above.cells[-1], row.cells[0]
        is_under = 0 < last.bottom - row.top < 1.5 * cell.size and _overlap(last, cell) > 0
        if len(above.cells) > 1:
            is_figure = is_amount(last.text) and is_amount(cell.text)
            wraps = len(row.cells) == 1 and cell.left > above.cells[-2].right and not is_figure
        else:
            is_open = not last.text.endswith((":", ".")) and last.bold == cell.bold
            wraps = is_open and row.amounts > 0 and cell.text[0].islower()
            wraps = wraps and last.right < row.cells[1].left
        if is_under and wraps and len(above.lines) < 4 * _TALLEST_CELL:
            _extend(above, row)
        else:
            joined.append(row)
    return joined


def _extend(row: _Row, more: _Row) -> None:
    last, cell = row.cells[-1], more.cells[0]
    if cell.size < 0.7 * last.size:  # a note's mark
        row.cells[-1:] = [_spanning(last, cell, last.text + cell.text), *more.cells[1:]]
    elif _overlap(last, cell) > 0:
        is_unspaced = UNSPACED.match(last.text[-1]) or UNSPACED.match(cell.text)
        is_broken = _BROKEN_NUMBER.match(f"{last.text[-2:]}\n{cell.text}")
        text = last.text + " " * (not is_unspaced and not is_broken) + cell.text
        row.cells[-1:] = [_spanning(last, cell, text)._replace(bottom=cell.bottom), *more.cells[1:]]
    else:
        row.cells += more.cells
    row.lines += more.lines
    row.top = max(row.top, more.top)


def _cells(pieces: list[Line]) -> list[Line]:
    """Return a printed line's cells. A currency sign or a note's mark is no cell of its own."""
    cells: list[Line] = []
    for piece in chain.from_iterable(map(_amounts_apart, pieces)):
        last = cells[-1] if cells else None
        if last is None:
            cells.append(piece)
        elif BEFORE_AMOUNT.fullmatch(last.text) or (len(cells) == 1 and _is_marker(last, pieces)):
            cells[-1] = _spanning(piece, last, f"{last.text} {piece.text}")
        elif AFTER_AMOUNT.fullmatch(piece.text) or piece.size < 0.7 * last.size:
            cells[-1] = _spanning(last, piece, last.text + piece.text)
        elif _gap(last, piece) < 0.3 and not _ONLY_AMOUNTS.fullmatch(piece.text):
            cells[-1] = merged([last, piece])
        else:
            cells.append(piece)
    return cells


def _is_marker(cell: Line, pieces: list[Line]) -> bool:
    is_speaker = cell.text.endswith((":", "：")) and not is_amount(pieces[-1].text)
    return is_speaker or bool(_MARKER.fullmatch(cell.text))


def _amounts_apart(piece: Line) -> list[Line]:
    if " " not in piece.text or not _ONLY_AMOUNTS.fullmatch(piece.text):
        return [piece]
    ends = [0, *(found.end() for found in _BETWEEN_AMOUNTS.finditer(piece.text)), len(piece.text)]
    width = (piece.right - piece.left) / len(piece.text)
    return [
        piece._replace(
            text=piece.text[a:b].strip(), left=piece.left + a * width, right=piece.left + b * width
        )
        for a, b in pairwise(ends)
    ]


def _tables(rows: list[_Row]) -> Iterator[tuple[int, int]]:
    """Yield each table's first row, and the one after its last."""
    runs: list[list[int]] = []
    left = 0.0  # of the last run
    for index, row in enumerate(rows):
        if row.has_cells and not row.cells[0].turns:
            if runs and _goes_on(rows[runs[-1][-1] : index + 1], left):
                runs[-1].append(index)
                left = min(left, row.cells[0].left)
            else:
                runs.append([index])
                left = row.cells[0].left
    reached = 0
    for run in runs:
        if len(run) > 1 and any(rows[index].is_sure for index in run):
            above = rows[max(reached, run[0] - 3) : run[0]]
            yield run[0] - _count_heads(above, [rows[index] for index in run]), run[-1] + 1
            reached = run[-1] + 1


def _goes_on(rows: list[_Row], left: float) -> bool:
    """Whether the last row is in the first one's table. Between them stand rows of one cell."""
    first, *between, last = rows
    if last.page > first.page + 1 or not all(map(_is_near, rows, rows[1:])):
        return False
    if not last.amounts:
        # After figures, words over the same columns are the header of another table.
        is_apart = first.page != last.page or first.bottom - last.top > 2 * last.cells[0].size
        return not (first.amounts and is_apart) and all(len(row.cells) > 1 for row in between)
    return all(_is_label(row, last, left) for row in between)


def _is_near(above: _Row, below: _Row) -> bool:
    if above.page != below.page:
        return below.page == above.page + 1
    size = max(above.cells[0].size, below.cells[0].size)
    return (
        below.top < above.top + _WIDEST_STEP * size
        and above.bottom - below.top < _WIDEST_STEP * size
    )


def _is_label(row: _Row, figures: _Row, left: float) -> bool:
    """Whether a line of one cell, such as "Current assets:", is no prose, heading or caption."""
    line, label = merged(row.cells), figures.cells[0]
    is_heading = line.bold and is_numbered(line.text) and line.left < min(left, label.left) - 2
    is_heading = is_heading and not line.text.endswith((":", "："))
    is_narrow = line.right < figures.cells[-1].left or line.left > label.right
    is_small = line.size < LARGE * label.size
    return (
        is_narrow
        and is_small
        and not (is_heading or CAPTION.match(line.text) or _NO_LABEL.search(line.text))
    )


def _count_heads(above: list[_Row], table: list[_Row]) -> int:
    """Count the lines over a table that are part of it, as "December 31," or "(In millions)"."""
    left, right = min(r.cells[0].left for r in table), max(r.cells[-1].right for r in table)
    count, below = 0, table[0]
    for passed, row in enumerate(reversed(above), 1):
        line = merged(row.cells)
        if row.page != below.page or not 0 < row.bottom - below.top < 2.8 * line.size:
            break
        if line.size > LARGE * table[0].cells[0].size or line.right > right + 3 * line.size:
            break
        is_over_figures = line.left - left > max(right - line.right, 0) + 0.15 * (right - left)
        if is_over_figures or _UNIT.fullmatch(line.text):
            count = passed
        elif not (table[0].amounts and _is_label(row, table[0], left)):
            break
        below = row
    return count


def _aligned(rows: list[list[Line]]) -> Iterator[str]:
    """Yield each row's text, with an empty cell under each column that it leaves blank."""
    columns = max(reversed(rows), key=len)
    left = min(row[0].left for row in rows)
    if is_amount(columns[0].text) and columns[0].left > left + 10 * columns[0].size:  # no label
        columns = [columns[0]._replace(left=left, right=left + 5 * columns[0].size), *columns]
    for cells in rows:
        texts: list[str] = []
        for index, cell in enumerate(cells):
            last = min(len(columns) - len(cells) + index, len(texts) + _MOST_BLANKS)
            free = range(len(texts), last + 1)
            column = max(free, key=lambda column: _overlap(cell, columns[column]))
            texts += [""] * (column - len(texts)) + [cell.text]
        yield "\t".join(texts)


def _spanning(cell: Line, other: Line, text: str) -> Line:
    left, right = min(cell.left, other.left), max(cell.right, other.right)
    return cell._replace(text=text, left=left, right=right)


def _overlap(a: Line, b: Line) -> float:
    """In points. It is negative for the gap between them."""
    return min(a.right, b.right) - max(a.left, b.left)


def _gap(a: Line, b: Line) -> float:
    return -_overlap(a, b) / b.size
