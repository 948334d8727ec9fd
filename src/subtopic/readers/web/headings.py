"""Headings on a page that has no tags for them, such as a filing or a word processor's export."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from subtopic.readers.documents.headings import LONGEST, Look, body_type, find_headings
from subtopic.readers.web.page import HEADINGS, classes_of, text_of
from subtopic.readers.web.pieces import BLOCKS, find_frames

_CLASS_RULE = re.compile(r"\.([\w-]++)\s*+\{([^{}]*+)\}")
_WEIGHT = re.compile(r"font(?:-weight)?\s*:[^;]{0,30}?\b(bold|normal|[1-9]00\b(?!%))")
_SIZE = re.compile(r"font(?:-size)?\s*:[^;]{0,40}?(\d{1,3}(?:\.\d+)?)(pt|px|r?em|%)")
_FONT_SIZES = {
    "1": 7.5,
    "2": 10,
    "3": 12,
    "4": 13.5,
    "5": 18,
    "6": 24,
    "7": 36,
    "+1": 13.5,
    "+2": 18,
}
_NO_HEADINGS = ("li", "pre", "table", "caption", "figcaption", "button", "dt", "summary", *HEADINGS)


class _Line(NamedTuple):
    look: Look
    span: tuple[int, int]  # counted in runs of text


def mark_headings(root: Any, page: str) -> None:
    """Turn the lines that look like headings into such elements, unless the page marks its own."""
    marked = [each.tag for each in root.iter(*HEADINGS) if text_of(each).strip()]
    if marked not in ([], ["h1"]):
        return
    elements: dict[tuple[int, int], Any] = {}
    lines = list(_lines(root, dict(_CLASS_RULE.findall(page)), elements))
    looks = [
        line.look._replace(may_head=line.look.may_head and line.span in elements) for line in lines
    ]
    for index, level in find_headings(looks).items():
        elements[lines[index].span].tag = f"h{min(level + len(marked), 6)}"


def _lines(
    root: Any, rules: dict[str, str], elements: dict[tuple[int, int], Any]
) -> Iterator[_Line]:
    """Yield each line with its look. `elements` gets the innermost element of each span."""
    from lxml import etree

    frames = find_frames(root)
    stack = [(Look("", 12), 0)]  # each open element's type, and its first run
    runs: list[Look] = []
    count, one_line = 0, None
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if event == "end":
            elements.setdefault((stack.pop()[1], count), element)
            one_line = None if element is one_line else one_line
        if element.tag in BLOCKS and one_line is None and runs:
            yield _Line(_merged(runs), (count - len(runs), count))
            runs = []
        if event == "start":
            look = _styled(element, stack[-1][0], rules)
            if element.tag == "table" and one_line is None and _is_one_line(element):
                one_line = element
            elif (element.tag in _NO_HEADINGS and element not in frames) or element.get("href"):
                look = look._replace(may_head=False)
            stack.append((look, count))
        if (text := (element.text if event == "start" else element.tail) or "").strip():
            runs.append(stack[-1][0]._replace(text=text + " " * (one_line is not None)))
            count += 1


def _merged(runs: list[Look]) -> Look:
    words = [run for run in runs if any(map(str.isalpha, run.text))] or runs
    text = " ".join("".join(run.text for run in runs).split())
    is_bold, may_head = all(run.bold for run in words), all(run.may_head for run in runs)
    return Look(text, body_type(words)[0], is_bold, may_head)


def _is_one_line(table: Any) -> bool:
    """Filings set a heading's number and its title in two cells."""
    if len(list(islice(table.iter(), 50))) == 50 or len(text_of(table).strip()) > LONGEST:
        return False
    filled = [cell for cell in table.iter("td", "th") if text_of(cell).strip()]
    return 0 < len(filled) <= 2 and filled[0].getparent() is filled[-1].getparent()


def _styled(element: Any, look: Look, rules: dict[str, str]) -> Look:
    size, bold = look.size, look.bold or element.tag in ("b", "strong")
    if element.tag == "font":
        size = _FONT_SIZES.get(element.get("size"), size)
    for style in (*(rules.get(name, "") for name in classes_of(element)), element.get("style", "")):
        if "font" in (style := style.lower()):
            if weight := _WEIGHT.search(style):
                bold = weight[1] in ("bold", "600", "700", "800", "900")
            if found := _SIZE.search(style):
                unit = {"pt": 1, "px": 0.75, "rem": 12, "em": look.size, "%": look.size / 100}
                size = float(found[1]) * unit[found[2]]
    return Look("", size, bold, look.may_head)
