"""The report of `check`, for a terminal, a spreadsheet or a program."""

import csv
import io
from collections.abc import Iterator

from subtopic.feedback.features import MEASURES
from subtopic.feedback.records import records
from subtopic.feedback.report import ClassReport, EssayReport
from subtopic.feedback.wording import WORDING, Wording
from subtopic.writers.cells import LONGEST_CELL, inert
from subtopic.writers.json import json_array, to_json
from subtopic.writers.safe import one_line
from subtopic.writers.terminal import ACCENT, BOLD, DIM, Screen, cells

_NOTES_COLUMN = 5  # Scripts may count on the columns' places, so new ones go at the end.

_Line = tuple[int, str, str]  # its indent, text and style


def report_text(report: ClassReport, screen: Screen | None = None) -> str:
    """Return the essays to read first, the class, and then each essay's outline and notes."""
    screen, rows = screen or Screen(), []
    for indent, text, style in _lines(report, WORDING[report.lang]):
        parts = (text[start:end].rstrip() for start, end in screen.wrap(text, indent))
        rows += [" " * indent + (screen.paint(part, style) if style else part) for part in parts]
    return "\n".join(rows) + "\n"


def report_json(report: ClassReport) -> str:
    return "".join(json_array(map(to_json, records(report))))


def report_csv(report: ClassReport) -> str:
    """Return a row for each essay. Without the byte-order mark Excel would garble Chinese."""
    wording = WORDING[report.lang]
    header = [*wording.columns(), *MEASURES, wording.labels["outline"], "attention"]
    header.insert(_NOTES_COLUMN, wording.labels["notes"])
    essays = zip(report.essays, report.attention, strict=True)
    stream = io.StringIO()
    writer = csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([header, *([*_cells(essay, wording), place] for essay, place in essays)])
    return "\ufeff" + stream.getvalue()


def _lines(report: ClassReport, wording: Wording) -> Iterator[_Line]:
    labels, gap = wording.labels, (0, "", "")
    yield from [(0, labels["title"], BOLD), (0, wording.summary(report), "")]
    yield from [(0, labels["caution"], DIM), gap, (0, labels["read_first"], BOLD)]
    groups = [[report.essays[index] for index in group] for group in report.read_first()]
    for group in groups:
        names = one_line(labels["comma"].join(essay.name for essay in group))
        yield from [(2, names, ACCENT), (4, wording.reason(group[0]), "")]
    if not groups:
        yield 2, labels["nothing_first"], ""

    essays = [report.essays[index] for index in report.reading_order]
    yield from [gap, (0, labels["overview"], BOLD), *_table(essays, wording)]
    if report.passed_over:
        yield from [gap, (0, labels["passed_over"], BOLD)]
    for file in report.passed_over:
        yield 2, one_line(f"{file.name}: {wording.cause(file)}"), ""
    for essay in essays:
        yield from [gap, (0, one_line(essay.name), BOLD)]
        yield from ((2, one_line(line), DIM) for line in _outline(essay))
        yield from ((2, one_line(line), "") for line in _notes(essay, wording))


def _table(essays: list[EssayReport], wording: Wording) -> Iterator[_Line]:
    """The counts of notes are added up, so that the table fits a terminal."""
    rows = [[*wording.columns()[:3], wording.labels["notes"]]]
    for essay in essays:
        state, figures = wording.state(essay), [*wording.row(essay)[1:3], len(essay.findings)]
        rows.append([one_line(essay.name), *(["", "", state] if state else map(str, figures))])
    widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
    for name, *others in rows:
        padded = (" " * (w + 2 - cells(f)) + f for f, w in zip(others, widths[1:], strict=True))
        yield 2, name + " " * (widths[0] - cells(name)) + "".join(padded), ""


def _outline(essay: EssayReport) -> list[str]:
    return [f"{number}. {title}" for number, title in enumerate(essay.titles, 1)]


def _notes(essay: EssayReport, wording: Wording) -> list[str]:
    if essay.unread:
        return [f"{wording.state(essay)}. {wording.cause(essay.unread)}"]
    return [" ".join([wording.claim(essay, f), *wording.details(essay, f)]) for f in essay.findings]


def _cells(essay: EssayReport, wording: Wording) -> list[str | float]:
    name, *counts = wording.row(essay)
    if essay.unread:  # Noughts would say that the student wrote nothing.
        counts = [""] * len(counts)
    measures = [essay.measures.get(measure, "") for measure in MEASURES]
    row = [inert(name), *counts, *measures, _cell(_outline(essay))]
    row.insert(_NOTES_COLUMN, _cell(_notes(essay, wording)))
    return row


def _cell(lines: list[str]) -> str:
    return "\n".join(map(one_line, lines))[:LONGEST_CELL]
