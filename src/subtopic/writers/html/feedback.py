"""The page of `check`: what to read first, the class, and each essay with its notes in place."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from subtopic.feedback.features import KEY_MEASURES, MEASURES
from subtopic.feedback.report import ClassReport, EssayReport, Finding, Passage
from subtopic.feedback.wording import WORDING
from subtopic.writers.html.page import render

_FEWEST_COMPARED = 8  # essays, among which "most" means something


class Quartiles(NamedTuple):
    lower: float
    median: float
    upper: float

    def standing(self, value: float) -> str:
        """Return the label that says how a value compares."""
        return "fewer" if value < self.lower else "more" if value > self.upper else "usual"


def feedback_page(report: ClassReport) -> str:
    """Return the teacher's report, in the report's own language."""
    checked = [essay.measures for essay in report.essays if essay.need != "no_attempt"]
    table = [[measures[name] for name in MEASURES] for measures in checked if measures]
    rows = np.percentile(table, (25, 50, 75), axis=0).T.tolist() if table else []
    return render(
        "feedback.html",
        report.lang,
        report=report,
        wording=WORDING[report.lang],
        name_order=_name_order(report.essays),
        quartiles={name: Quartiles(*row) for name, row in zip(MEASURES, rows, strict=False)},
        key_measures=KEY_MEASURES if len(table) >= _FEWEST_COMPARED else {},
        marked=_marked,
        slug=lambda name: f"{crc32(ascii(name).encode()):x}",  # for ids that outlast the order
    )


def _marked(essay: EssayReport, passage: Passage) -> list[tuple[Finding | None, str]]:
    """Return a passage in pieces, each with the finding whose sign stands before it."""
    signs = [
        (start, finding)
        for finding in passage.findings
        for start in [place.start for place in finding.places] or [passage.start]
    ]
    starts = [passage.start, *(start for start, _ in signs)]
    pieces = [essay.text[a:b] for a, b in zip(starts, [*starts[1:], passage.end], strict=True)]
    pieces[0] = pieces[0].lstrip()
    pieces[-1] = pieces[-1].rstrip()
    return list(zip([None, *(finding for _, finding in signs)], pieces, strict=True))


def _name_order(essays: Sequence[EssayReport]) -> dict[int, int]:
    """Rank the essays by name, with 2 before 10. GB 18030 has common characters by pinyin."""

    def key(index: int) -> bytes:
        name = re.sub(r"\d+", lambda digits: digits[0].zfill(12), essays[index].name)
        return name.casefold().encode("gb18030", "replace")

    return {index: rank for rank, index in enumerate(sorted(range(len(essays)), key=key))}
