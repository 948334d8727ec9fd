"""The author's own headings, as titles."""

import re
from bisect import bisect_left

from subtopic.document import Document, Heading, Span
from subtopic.text.analysis import Analysis
from subtopic.text.prose import CODE, HEADING, Prose
from subtopic.titles.wording_kernel import LONGEST_TITLE

_MARKDOWN = re.compile(r"(?m)^(#{1,6}) +(\S.*)")
_CLOSING = re.compile(r" (?:#+|\{#[^{}]*\})$")


class Headings:
    def __init__(self, document: Document, analysis: Analysis, prose: Prose) -> None:
        self._offsets, self._kinds = analysis.offsets, prose.kinds
        # A plain string has no layout, but is often Markdown.
        found = document.layout.headings or [
            Heading(*match.span(), len(match[1]), _CLOSING.sub("", match[2].strip()))
            for match in _MARKDOWN.finditer(document.text if "# " in document.text else "")
            if prose.kinds[self._unit_at(match.start())] == HEADING
        ]
        header_end = document.layout.header_end
        self._headings = [each for each in found if each.title.strip() and each.start >= header_end]
        self._units = [self._unit_at(heading.start) for heading in self._headings]

    def opening(self, span: Span) -> list[str]:
        """Return the headings that open a span of units, the aptest first.

        One that also stands over the text after the span comes last, since it is not its own.
        """
        (unit, end), titles = span, list[str]()
        first, after = bisect_left(self._units, unit), bisect_left(self._units, end)
        later = self._headings[after].level if after < len(self._headings) else 0
        wider: list[str] = []
        for place in range(first, after):
            heading = self._headings[place]
            if (self._kinds[unit : self._units[place]] > CODE).any():
                break
            (wider if heading.level < later else titles).append(shortened(heading.title))
            unit = self._unit_at(heading.end - 1) + 1
        return titles + wider[::-1]

    def above(self, span: Span) -> str:
        """Return the last heading before a span of units, or ""."""
        place = bisect_left(self._units, span[0])
        return shortened(self._headings[place - 1].title) if place else ""

    def _unit_at(self, offset: int) -> int:
        return int(self._offsets.searchsorted(offset, "right")) - 1


def shortened(title: str, longest: int = LONGEST_TITLE) -> str:
    """Return one line that fits, cut between words where there are any."""
    title = " ".join(title.split())
    if len(title) <= longest:
        return title
    space = title.rfind(" ", longest // 2, longest)
    return title[: space if space > 0 else longest - 1].rstrip(",;:，；：") + "…"
