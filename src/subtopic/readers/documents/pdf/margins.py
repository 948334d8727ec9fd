"""What is printed again on many pages: running headers and footers, page numbers, watermarks."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise, takewhile

from subtopic.readers.documents.headings import CAPTION
from subtopic.readers.documents.numerals import roman
from subtopic.readers.documents.pdf.lines import SENTENCE_END, Line, merged
from subtopic.readers.tables.figures import is_amount

# A number that stands alone, or is called a page's. That of "Question 2" is neither.
_PAGE_NUMBER = re.compile(
    r"""(?:^|(?<=[|·•–—]\s)|(?<=\s-\s)|(?=\b(?:page|p\.|pg|seite|p[aá]g(?:ina)?|стр|страница)|第))
    [-–—\[(\s]*(?:(?:page|p|pg|seite|p[aá]g(?:ina)?|стр|страница)\.?[\s|]*|第\s*(?=\d+\s*[页頁]))?
    (?P<number>(?!19\d\d|20\d\d)\d{1,5}|\b[ivx]{1,6}\b)\s*(?:[页頁쪽]|ページ)?
    (?:\s*(?:of|von|de|sur|из|/|[,，/]?\s*共)\s*\d+\s*[页頁]?)?
    (?:[-–—\])\s]*$|(?=\s[|·•]\s))""",
    re.VERBOSE | re.IGNORECASE,
)
# In small type, a number at either end of a title is a page's too.
_BESIDE_A_TITLE = re.compile(r"(?P<number>^\d{1,5}(?=(?: \S+){4})|(?<= )\d{1,5}$)")
_ROMAN = {roman(number).lower(): number for number in range(1, 40)}

_Cell = tuple[Line, ...]
_Sign = tuple[int, str, int | None]  # its height, its words, and how far its number runs ahead


def without_watermarks(pages: list[list[Line]], size: float) -> tuple[list[list[Line]], list[str]]:
    """Return the pages without them, and their words. A chart's slanted labels are kept."""

    def is_faint(piece: Line) -> bool:
        return piece.is_slanted or (piece.is_pale and piece.size > 1.3 * size)

    faint = [[piece for piece in page if is_faint(piece)] for page in pages]
    copies = Counter(piece.text for piece in chain(*faint))
    pages_with = Counter(text for page in faint for text in {piece.text for piece in page})

    def is_watermark(piece: Line) -> bool:
        if not is_faint(piece):
            return False
        is_large = piece.is_slanted and piece.size > 2 * size
        is_tiled = copies[piece.text] > 3 * pages_with[piece.text]
        return is_large or is_tiled or pages_with[piece.text] >= max(2, len(pages) / 2)

    words = dict.fromkeys(piece.text for piece in chain(*faint) if is_watermark(piece))
    return [[piece for piece in page if not is_watermark(piece)] for page in pages], list(words)


def without_running_lines(
    pages: list[list[Line]], size: float, pitch: float
) -> tuple[list[list[Line]], list[str]]:
    """Return the pages without them, and the words that were left out."""
    edges = [
        [
            [{cell: _sign(cell, number, size) for cell in _cells(row)} for row in edge]
            for edge in _edges(page, pitch)
        ]
        for number, page in enumerate(pages)
    ]
    counts = Counter(
        sign for page in edges for sign in {s for row in chain(*page) for s in row.values()}
    )
    often = max(2, len(pages) // 3)  # left and right pages may differ
    largest = size * (1.4 if len(pages) > 5 else 1.15)

    def repeats(sign: _Sign) -> int:
        return sum(counts[sign[0] + step, sign[1], sign[2]] for step in (-1, 0, 1))

    def running(row: dict[_Cell, _Sign]) -> list[_Cell]:
        cells = [
            cell for cell, sign in row.items() if repeats(sign) > 1 and cell[0].size <= largest
        ]
        if any(row[cell][2] is not None for cell in cells):
            return cells  # beside a page number, even the name of a short chapter
        is_sentence = any(SENTENCE_END.search(p.text) and p.size >= size for p in chain(*row))
        is_usual = len(cells) == len(row) and min(map(repeats, row.values())) >= often
        return cells if is_usual and not is_sentence else []

    dropped: list[set[Line]] = [set() for _ in pages]
    words: dict[str, None] = {}
    sizes: dict[str, float] = {}  # of the lines that are on many pages
    for its_dropped, its_edges in zip(dropped, edges, strict=True):
        for edge in its_edges:
            for row in takewhile(running, edge):
                for cell in running(row):
                    its_dropped.update(cell)
                    words[row[cell][1]] = None
                    if repeats(row[cell]) >= often:
                        sizes[row[cell][1]] = cell[0].size
    # A cover or a turned page has other margins. A title with the same words is set larger.
    for page, its_dropped in zip(pages, dropped, strict=True):
        rows = _rows(page)
        for cell in chain(*map(_cells, rows[:1] + rows[-1:])):
            line = merged(list(cell))
            if line.size <= min(1.3 * sizes.get(line.text, 0), 1.1 * size):
                its_dropped.update(cell)
    kept = [
        [piece for piece in page if piece not in its_dropped] or page
        for page, its_dropped in zip(pages, dropped, strict=True)
    ]
    return kept, [text for text in words if text]


def _rows(page: list[Line]) -> list[list[Line]]:
    """Return the level rows of a page, from its foot."""
    rows: list[list[Line]] = []
    for piece in sorted((p for p in page if not p.turns), key=lambda piece: piece.bottom):
        if not rows or piece.bottom - rows[-1][0].bottom > piece.size / 2:
            rows.append([])
        rows[-1].append(piece)
    return rows


def _edges(page: list[Line], pitch: float) -> Iterator[list[list[Line]]]:
    """Yield the first and the last few rows, outermost first, where a gap sets them apart."""
    rows = _rows(page)
    for inward in (rows[:4], rows[:-5:-1]):
        for count, (row, inner) in enumerate(pairwise(inward), 1):
            step = abs(row[0].bottom - inner[0].bottom) / row[0].size
            if step < 3.5 and _heads_table(row, inward[count:]):
                break
            if step > 1.3 * pitch:
                yield inward[:count]
                break
    yield from ([[piece]] for piece in page if piece.turns)  # as the folio of a vertical page


def _heads_table(row: list[Line], inner: list[list[Line]]) -> bool:
    """A table's header may be printed at the top of every page, but is no running header."""
    if len(row) < 2 or row[0].bottom < inner[0][0].bottom:
        return False
    has_number = any(_PAGE_NUMBER.search(piece.text) for piece in row)
    return not has_number and sum(is_amount(p.text) for p in chain(*inner)) >= len(row) - 1


def _cells(row: list[Line]) -> list[_Cell]:
    """Group a row's pieces into what stands at its left, in its middle and at its right."""
    cells: list[list[Line]] = []
    for piece in sorted(row, key=lambda piece: piece.left):
        if not cells or piece.left - cells[-1][-1].right > (3 if piece.bold else 1.5) * piece.size:
            cells.append([])
        cells[-1].append(piece)
    return list(map(tuple, cells))


def _sign(cell: _Cell, page: int, size: float) -> _Sign:
    line = merged(list(cell))
    height = round(line.bottom / 4)
    found = _PAGE_NUMBER.search(line.text) if len(line.text) < 200 else None
    if not found and line.size < size and line.text.count(" ") > 3 and not CAPTION.match(line.text):
        found = _BESIDE_A_TITLE.search(line.text)
    if not found or not (found["number"].isdecimal() or found["number"] in _ROMAN):
        return height, line.text, None
    number = _ROMAN.get(found["number"]) or int(found["number"])
    words = line.text[: found.start()] + line.text[found.end() :]
    return height, words.strip(" |·•–—-"), number - page
