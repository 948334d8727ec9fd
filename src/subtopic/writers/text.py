"""Segments for a person to read: each under its number, and its title or keywords."""

import re
from collections.abc import Iterator, Sequence

from subtopic.results import Segment, Segmentation
from subtopic.writers.labels import clock
from subtopic.writers.safe import one_line, printable
from subtopic.writers.terminal import ACCENT, BOLD, DIM, Screen, cells

_FILE = Screen()
_INDENT = 4
_BLANK_LINES = re.compile(r"\n{3,}")


def to_text(result: Segmentation, screen: Screen = _FILE) -> str:
    """On a colour screen the key sentence is bold. A blank line ends the document."""
    facts = f"({result.lang}, {plural(len(result.segments), 'segment')})"
    lines = [*_titled(one_line(str(result.id)), f"{BOLD};4", facts, screen, "", 0), ""]
    lines += _segments(result.segments, screen, "", 0)
    return "\n".join(lines) + "\n"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _segments(
    segments: Sequence[Segment], screen: Screen, parent: str, indent: int
) -> Iterator[str]:
    for position, segment in enumerate(segments, 1):
        number = f"{parent}{position}."
        lead = " " * indent + f"{number} ".ljust(_INDENT)
        title = one_line(segment.title or ", ".join(segment.keywords))
        yield from _titled(title, ACCENT, _facts(segment), screen, lead, len(lead))
        if segment.children:
            yield ""
            yield from _segments(segment.children, screen, number, indent + _INDENT)
            continue
        if segment.context:
            for row in _rows(f"[context: {one_line(segment.context)}]", screen, len(lead)):
                yield screen.paint(row, DIM)
        for line in _lines(segment.text):
            yield from _rows(line, screen, len(lead), bold=printable(segment.key_sentence))
        yield ""


def _titled(
    title: str, style: str, facts: str, screen: Screen, lead: str, indent: int
) -> Iterator[str]:
    """Yield a title's rows, with its facts beside it if there is room, and otherwise below."""
    rows = [row.strip() for row in _rows(title, screen, indent)]
    painted = [screen.paint(f"{lead}{rows[0]}".rstrip(), style)]
    painted += [" " * indent + screen.paint(row, style) for row in rows[1:]]
    if screen.width is None or indent + cells(f"{rows[-1]}  {facts}") <= screen.width:
        painted[-1] = f"{painted[-1]}  {screen.paint(facts, DIM)}".rstrip()
    elif facts:
        painted += [screen.paint(row, DIM) for row in _rows(facts, screen, indent)]
    yield from painted


def _facts(segment: Segment) -> str:
    facts = []
    if segment.headings:
        facts.append(one_line(" > ".join(segment.headings)))
    if pages := segment.pages:
        facts.append(f"page {pages[0]}" if len(pages) == 1 else f"pages {pages[0]}-{pages[-1]}")
    if segment.start_time is not None and segment.end_time is not None:
        facts.append(f"{clock(segment.start_time)}-{clock(segment.end_time)}")
    if segment.speakers:
        facts.append(one_line(", ".join(segment.speakers)))
    if segment.tokens is not None:
        facts.append(plural(segment.tokens, "token"))
    if segment.confidence is not None:
        facts.append(f"confidence {segment.confidence:.0%}")
    return f"({'; '.join(facts)})" if facts else ""


def _lines(text: str) -> list[str]:
    lines = (printable(line).expandtabs(4).rstrip() for line in text.splitlines())
    return _BLANK_LINES.sub("\n\n", "\n".join(lines)).strip("\n").splitlines()


def _rows(line: str, screen: Screen, indent: int, bold: str = "") -> Iterator[str]:
    first = line.find(bold) if bold and screen.colour else -1
    last = first + len(bold) if first >= 0 else -1
    for start, end in screen.wrap(line, indent):
        row = line[start:end].rstrip()
        left, right = max(first - start, 0), max(last - start, 0)
        yield (
            " " * indent * bool(row)
            + row[:left]
            + screen.paint(row[left:right], BOLD)
            + row[right:]
        )
