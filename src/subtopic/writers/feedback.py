"""The report of `check`, for a terminal and for a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Iterator

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from subtopic.feedback.report import ClassReport
from subtopic.writers.safe import one_line
from subtopic.writers.wording import WORDING

_LONGEST_CELL = 32_000  # Excel spills a longer one into new rows, whose starts are not guarded


def report_tables(report: ClassReport) -> Iterator[RenderableType]:
    """Yield the class overview, then the notes on each essay that has any."""
    wording = WORDING[report.lang]
    yield Text(wording.title, "bold")
    yield Text(wording.caution + "\n", "dim")
    yield Text(wording.overview, "bold")
    yield Text(wording.summary(report) + "\n")
    table = Table(box=None, pad_edge=False)
    for number, header in enumerate(wording.columns()):
        table.add_column(header, justify="right" if number else "left", overflow="fold")
    for essay in report.essays:
        table.add_row(*(Text(one_line(str(cell))) for cell in wording.row(essay)))
    yield table

    for essay in report.essays:
        if essay.findings:
            yield Text("\n" + one_line(str(essay.id)), "bold")
        for finding in essay.findings:
            yield Text("  " + wording.claim(finding), "yellow")
            for detail in (wording.place, wording.subjects, wording.sureness):
                yield Padding(Text(one_line(detail(finding))), (0, 0, 0, 4), expand=False)


def report_csv(report: ClassReport) -> str:
    """Return a row for each essay. Without the byte-order mark Excel would garble Chinese."""
    wording = WORDING[report.lang]
    stream = io.StringIO()
    writer = csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([*wording.columns(), wording.notes])
    for essay in report.essays:
        notes = "\n".join(
            one_line(f"{wording.claim(f)} {wording.sureness(f)} {wording.place(f)}")
            for f in essay.findings
        )
        writer.writerow([*map(_inert, wording.row(essay)), notes[:_LONGEST_CELL]])
    return "\ufeff" + stream.getvalue()


def _inert(cell: str | int) -> str | int:
    """Keep a spreadsheet from running a cell as a formula, which may start with a wide sign too."""
    if isinstance(cell, int):
        return cell
    text = one_line(cell)[:_LONGEST_CELL]
    return "'" + text if unicodedata.normalize("NFKC", text[:1]) in ("=", "+", "-", "@") else text
