"""How a segment is named, and a time written, in chapters and Markdown."""

from subtopic.results import Segment
from subtopic.writers.safe import one_line

_TITLE_WORDS = 3


def title(segment: Segment, lang: str, number: int) -> str:
    """Return one line: the segment's best keywords, or its number if it has none."""
    separator = "、" if lang in ("zh", "ja") else ", "
    line = one_line(separator.join(segment.keywords[:_TITLE_WORDS]))
    if not line:
        return f"第{number}部分" if lang == "zh" else f"Part {number}"
    return line[0].upper() + line[1:] if line.split()[0].islower() else line


def clock(seconds: float) -> str:
    """Return M:SS, or from one hour H:MM:SS."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
