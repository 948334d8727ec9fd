"""Find a table's header row, and the column that holds its texts."""

import re
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from subtopic.errors import InputError
from subtopic.readers.tables.figures import is_amount
from subtopic.readers.tables.names import is_about_student
from subtopic.text.characters import utf8_size

SAMPLE_ROWS = 50

_TEXT_NAMES = {
    *("answer", "article", "body", "content", "essay", "full_text", "response", "transcript"),
    *("作文", "内容", "內容", "回答", "文本", "文章", "正文", "答案", "作文内容", "作文內容"),
}
# A form's export heads the texts with its question, however long, and has such columns beside it.
_FORM_TIME = re.compile(r"time ?stamp|(start|completion) time|提交(答卷)?时间|时间戳记|時間戳記")
_PROSE = 40  # bytes of UTF-8, which weigh Chinese and English about alike
_LONGEST_LABEL = 120  # bytes, of the label of a row of figures
_STOP = re.compile(r"[!?。！？]|\w\w\.(?:\s|$)")


class Header(NamedTuple):
    row: int
    text: int


def column_named(cells: Sequence[str], name: str) -> int | None:
    """Return the column with this name. Case and spacing count only to tell two apart."""
    found = [i for i, cell in enumerate(cells) if _folded(cell) == _folded(name)]
    if len(found) > 1:
        found = [i for i in found if cells[i] == name]
        if len(found) != 1:
            raise InputError(
                "unclear_column",
                "several columns are headed {name!r}. Give each its own name.",
                name=name,
            )
    return found[0] if found else None


def named_header(rows: Sequence[Sequence[str]], column: str | None) -> Header | None:
    """Find the header by the name of its text column: the user's, or one that is usual."""
    for index in _candidates(rows):
        cells = rows[index]
        if (text := column_named(cells, column or "text")) is not None:
            # Under a header such as "kind", "text" is a value, and the rows' texts are beside it.
            prose = _prose_columns(rows[index:]) if index and not column else []
            if text in prose or not any(utf8_size(_cell(cells, c)) >= _PROSE for c in prose):
                return Header(index, text)
        usual = [i for i, cell in enumerate(cells) if _folded(cell) in _TEXT_NAMES]
        # "Answer" may head a column of letters, beside the essays.
        if not column and len(usual) == 1 and _prose_columns(rows[index + 1 :]) in (usual, []):
            return Header(index, usual[0])
    return None


def find_header(rows: Sequence[Sequence[str]], column: str | None) -> Header:
    """Find the header in a table's first rows, or say why it is in doubt."""
    if header := named_header(rows, column):
        return header
    candidates = _candidates(rows)
    prose = _prose_columns(rows[candidates[0] + 1 :])
    index = next((i for i in candidates if all(_cell(rows[i], c) for c in prose)), candidates[0])
    cells = rows[index]
    if column:
        raise InputError(
            "no_column",
            "no column is headed {name!r}, only {columns}. "
            "Name the column of texts with {--column}.",
            name=column,
            columns=listed(cells),
        )
    if len(prose) != 1:
        raise InputError(
            "unclear_column",
            "it is not clear which column holds the texts: {columns}. "
            "Name the column of texts with {--column}.",
            columns=listed([_cell(cells, c) for c in prose] or cells),
        )
    (text,) = prose
    if any(_FORM_TIME.fullmatch(_folded(cell)) or is_about_student(cell) for cell in cells):
        return Header(index, text)
    first, second, *_ = [_cell(row, text) for row in rows[index:]]
    if not _is_label(first) or _is_label(second) or any(c.strip().isdigit() for c in cells[:1]):
        raise InputError(
            "unclear_column",
            "it is not clear that {columns} is the header. Name the column of texts with "
            "{--column}. If there is no header, add a row with 'text' above the texts.",
            columns=listed(cells),
        )
    return Header(index, text)


def has_no_texts(rows: Sequence[Sequence[str]]) -> bool:
    """Whether a table's first rows hold no prose, but at most figures' labels or notes."""
    if named_header(rows, None):
        return False
    body = rows[_candidates(rows)[0] + 1 :]
    cells = [
        cell for column in _prose_columns(body) for row in body if (cell := _cell(row, column))
    ]
    if not cells:
        return True
    labels = sum(utf8_size(cell) < _LONGEST_LABEL and not _STOP.search(cell) for cell in cells)
    amounts = sum(is_amount(cell) for row in body for cell in row[1:])
    is_sparse = 2 * len(cells) < len(body)
    return (is_sparse or labels > 0.7 * len(cells)) and amounts > len(body)


def listed(cells: Sequence[str]) -> str:
    return ", ".join(repr(cell.strip()[:40]) for cell in cells[:12] if cell.strip())


def _candidates(rows: Sequence[Sequence[str]]) -> list[int]:
    """Return the rows that are filled widely enough to be a header and not a title."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    usual = sorted(filled)[len(filled) // 2]
    return [index for index, count in enumerate(filled) if count >= min(usual, 2)]


def _prose_columns(rows: Sequence[Sequence[str]]) -> list[int]:
    """Return the columns of long cells, but for those far shorter than the longest."""
    lengths = [
        median([utf8_size(cell) for row in rows if (cell := _cell(row, column))] or [0])
        for column in range(max(map(len, rows), default=0))
    ]
    least = max(_PROSE, max(lengths, default=0) / 4)
    return [column for column, length in enumerate(lengths) if length >= least]


def _is_label(cell: str) -> bool:
    return 0 < utf8_size(cell) < _PROSE and not re.search("[.!。！]", cell)


def _cell(row: Sequence[str], column: int) -> str:
    return row[column].strip() if column < len(row) else ""


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())
