"""Printed lines back into paragraphs and headings, judged by where they stand on the page."""

import re
from collections.abc import Iterator
from itertools import accumulate, chain, pairwise
from statistics import median
from typing import NamedTuple

from subtopic.document import Document, Heading, Layout, Part, Role
from subtopic.readers import office
from subtopic.readers.documents.headings import (
    CAPTION,
    LARGE,
    Look,
    body_type,
    find_headings,
    is_numbered,
)
from subtopic.readers.documents.pdf.bookmarks import Bookmark, marked_lines
from subtopic.readers.documents.pdf.columns import from_the_top, in_reading_order
from subtopic.readers.documents.pdf.hyphens import Hyphens
from subtopic.readers.documents.pdf.letters import with_drop_caps
from subtopic.readers.documents.pdf.lines import (
    RIGHT_TO_LEFT,
    SENTENCE_END,
    UNSPACED,
    Line,
    rows,
)
from subtopic.readers.documents.pdf.margins import without_running_lines, without_watermarks
from subtopic.readers.documents.pdf.tables import with_tables
from subtopic.readers.omissions import Omissions
from subtopic.readers.tables.figures import count_header_rows

_BULLET = re.compile(r"[•●▪◦■➢❖\uf0b7\uf0a7]")


class _Body(NamedTuple):
    """How most of the text is set."""

    size: float
    pitch: float  # the step from a line to the next within a paragraph, in ems


def reflow(pages: list[list[Line]], bookmarks: list[Bookmark], name: str) -> Document:
    pages, body = _body_of(pages, name)
    pages = with_tables([from_the_top(list(rows(page))) for page in pages])
    lines = list(chain(*pages))

    marked = [
        m for m in marked_lines(pages, bookmarks) if not any(x.row for x in lines[m[0] : m[1]])
    ]
    opens = [True, *(_opens_paragraph(lines, i, body) for i in range(1, len(lines))), True]
    for first, after, _ in marked:
        opens[first : after + 1] = [True, *[False] * (after - first - 1), True]
    pieces = list(_pieces(lines, opens))
    text, starts = "".join(pieces), [0, *accumulate(map(len, pieces))]

    firsts = [index for index, is_first in enumerate(opens) if is_first]
    looks = [_look(text[starts[a] : starts[b]].rstrip(), lines, a, b) for a, b in pairwise(firsts)]
    spans = [
        (starts[i], starts[i] + len(look.text)) for i, look in zip(firsts, looks, strict=False)
    ]
    given = {first: level for first, _, level in marked}
    levels = _levels(looks, {i: given[first] for i, first in enumerate(firsts) if first in given})
    roles = [_role(lines[first]) for first in firsts[:-1]]
    parts = []
    for index, (span, role) in enumerate(zip(spans, roles, strict=True)):
        if role and index not in levels:
            parts.append(Part(*span, role))
        if role == "table":
            cells = [line.text.split("\t") for line in lines[firsts[index] : firsts[index + 1]]]
            if count := count_header_rows(cells):
                parts.append(Part(span[0], starts[firsts[index] + count] - 1, "table_header"))
    layout = Layout(
        [start for start, _ in spans],
        [Heading(*spans[i], level, " ".join(looks[i].text.split())) for i, level in levels.items()],
        [(start, end) for start, end, role in parts if role in ("table", "item")],
        [starts[index] for index in accumulate(map(len, pages[:-1]), initial=0)],
        parts=parts,
    )
    return Document(text, id=name, layout=layout)


def _body_of(pages: list[list[Line]], name: str) -> tuple[list[list[Line]], _Body]:
    """Return the pages in reading order, without what recurs on them, and how the text is set."""
    level = [Look(piece.text, piece.size) for piece in chain(*pages) if not piece.is_slanted]
    size, _ = body_type(level)
    pages, watermarks = without_watermarks(pages, size)
    if not any(pages):
        raise office.scanned()
    pages = [in_reading_order(with_drop_caps(page)) for page in pages]
    body = _Body(size, _usual_pitch(pages, size))
    pages, running = without_running_lines(pages, *body)
    left_out = Omissions()
    for code, examples in (("left_out_watermark", watermarks), ("left_out_headers", running)):
        if examples:
            left_out.add(code, *examples)
    left_out.report(name, routine=True)
    return pages, body


def _look(text: str, all_lines: list[Line], first: int, after: int) -> Look:
    lines = all_lines[first:after]
    last, below = lines[-1], all_lines[min(after, len(all_lines) - 1)]
    is_cell = below.left > last.right and -last.size < below.bottom - last.bottom < 5 * last.size
    may_head = (
        len(lines) <= 3
        and not lines[0].turns
        and not _role(lines[0])
        and text.count("\t") <= is_numbered(text)
    )
    size = max(lines, key=lambda line: len(line.text)).size
    return Look(text, size, all(line.bold for line in lines), may_head and not is_cell)


def _role(line: Line) -> Role | None:
    """Return the role of the paragraph that opens with this line."""
    if line.row:
        return "table"
    if _BULLET.match(line.text):
        return "item"
    return "caption" if CAPTION.match(line.text) else None


def _levels(looks: list[Look], bookmarked: dict[int, int]) -> dict[int, int]:
    """Bookmarks often leave out the title, the lowest headings and the references."""
    found = find_headings(looks)
    if len(bookmarked) < max(2, len(found) // 10):
        return dict(sorted((bookmarked | found).items()))
    alike = {(looks[i].size, looks[i].bold): level for i, level in bookmarked.items()}
    largest = max(size for size, _ in alike)
    levels, above = {}, 0
    for index in sorted({*found, *bookmarked}):
        look = looks[index]
        if index in bookmarked:
            levels[index] = above = bookmarked[index]
        elif (look.size, look.bold) in alike:
            depth = len(re.findall(r"\.\d", look.text.split()[0])) + 1
            levels[index] = max(alike[look.size, look.bold], min(depth, above + 1, 6))
        elif above and is_numbered(look.text):
            levels[index] = min(above + 1, 6)
        elif not above and look.size > largest:
            levels[index] = 1
    return levels


def _usual_pitch(pages: list[list[Line]], size: float) -> float:
    """Only a long line that stops within a sentence is sure to be followed by its own paragraph."""
    steps = sorted(
        (above.bottom - below.bottom) / size
        for page in pages
        for above, below in pairwise(page)
        if above.size == below.size == size and above.bottom - below.bottom > 0.8 * size
        if above.right - above.left > 8 * size and not SENTENCE_END.search(above.text)
    )
    return min(steps[len(steps) // 4], 3) if steps else 1.2


def _opens_paragraph(lines: list[Line], index: int, body: _Body) -> bool:
    above, line = lines[index - 1], lines[index]
    size, step = max(above.size, line.size), above.bottom - line.bottom
    is_large = size > LARGE * body.size
    if above.row or line.row:
        return line.row != "later"
    if above.turns != line.turns or _BULLET.match(line.text):
        return True
    if abs(above.size - line.size) > 0.1 * size and (is_large or abs(step) > 2 * size):
        return True
    if step > 1.25 * body.pitch * size:
        return True
    has_ended = SENTENCE_END.search(above.text)
    runs_on = line.text[0].islower()
    if "\t" in line.text and not runs_on:  # perhaps a row of a table that was not recognised
        return True
    column = [
        other
        for other in lines[max(index - 8, 0) : index + 8]
        if other.left < above.right and other.right > above.left
    ] or [above]
    if RIGHT_TO_LEFT.search(above.text):
        above, line, *column = (_mirrored(each) for each in (above, line, *column))
    margin = median(sorted(other.right for other in column)[-3:])
    room = margin - above.right
    word = 2 if UNSPACED.match(line.text) else len(line.text.split()[0]) + 6
    would_have_fitted = room > word * (line.right - line.left) / len(line.text)
    if above.bold != line.bold and not runs_on and (would_have_fitted or (has_ended and line.bold)):
        return True
    if not has_ended:
        if is_numbered(line.text) and (would_have_fitted or (above.bold and line.bold)):
            return True
        if (
            is_numbered(above.text)
            and would_have_fitted
            and not (runs_on or above.bold or is_large)
        ):
            return True
        return room > 0.5 * (margin - above.left) and not is_large and not runs_on
    in_next_column = line.left > above.right or line.right < above.left
    flush = lines[min(index + 1, len(lines) - 1)] if in_next_column else above
    return would_have_fitted or 0.7 * size < line.left - flush.left < 5 * size


def _mirrored(line: Line) -> Line:
    return line._replace(left=-line.right, right=-line.left)


def _pieces(lines: list[Line], opens: list[bool]) -> Iterator[str]:
    """Yield each line with what joins it to the next."""
    hyphens = Hyphens(line.text for line in lines)
    for (line, below), opens_below in zip(pairwise(lines), opens[1:], strict=False):
        if opens_below:
            yield line.text + "\n\n"
        elif line.row:
            yield line.text + "\n"
        elif line.text.endswith("\xad"):
            yield line.text[:-1]
        elif re.search(r"\w[-‐]$", line.text[-2:]):
            yield line.text if hyphens.is_kept(line.text[:-1], below.text) else line.text[:-1]
        elif UNSPACED.match(line.text[-1]) or UNSPACED.match(below.text):
            yield line.text
        else:
            yield line.text + " "
    yield lines[-1].text
