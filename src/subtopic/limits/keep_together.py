"""What belongs together: a heading or lead-in and what follows, a caption and what it names."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from subtopic.arrays import Flags
from subtopic.document import Document, Span
from subtopic.limits.sizes import LengthLimit
from subtopic.text.analysis import Analysis

_COLONS = [re.compile(colon + r"[*_]{0,3}+\s*+") for colon in ":："]  # each is quicker alone
_POINTS_ON = re.compile(r"(?i)\b(?:following|follows|below)\b|如下|以下|下[面列表图圖]")
_CLOSES = re.compile(r"\s*(?:</|:::+[ \t]*[\r\n]|\{[{%][<% -]*(?:/|end)|\{:|\[|\.\. _[^\n]+: \S)")
_EXHIBITS = ("code", "table", "figure")


def keeps_with_next(document: Document, analysis: Analysis, limits: Sequence[LengthLimit]) -> Flags:
    """Mark each unit that should stay with the next."""
    keeps: Flags = analysis.heading_levels > 0
    layout = document.layout
    if not (layout.blocks or layout.parts or limits):
        return keeps
    text, offsets = document.text, analysis.offsets.tolist()
    for end in (colon.end() for pattern in _COLONS for colon in pattern.finditer(text)):
        if offsets[unit := bisect_left(offsets, end)] == end:
            keeps[unit - 1] = True
    roles = [
        ((bisect_right(offsets, start) - 1, bisect_left(offsets, end)), role)
        for start, end, role in layout.parts
        if role != "table_header" and 0 <= start < end <= len(text)
    ]
    for (first, last), role in roles:
        if role == "front_matter":
            keeps[first:last] = True
        elif role == "markup":  # a tag or a directive goes with what it opens or closes
            if _CLOSES.match(text, offsets[first]):
                keeps[max(first - 1, 0) : first] = True
            elif not analysis.heading_levels[last : last + 1].any():
                keeps[last - 1] = True
        elif first and _POINTS_ON.search(text, offsets[first - 1], offsets[first]):
            keeps[first - 1] = True
    for first, last in _captioned(roles):
        keeps[first : last - 1] = True
    # A list that fits a maximum stays whole. With none, it may be the whole text.
    lists = _lists(roles)
    if lists and any(limit.is_long(0, len(analysis)) for limit in limits):
        for first, last in lists:
            lead_in = first - bool(first and keeps[first - 1])
            if not any(limit.is_long(lead_in, last) for limit in limits):
                keeps[first : last - 1] = True
    return keeps


def _captioned(roles: Sequence[tuple[Span, str]]) -> Iterator[Span]:
    """Yield the units of each caption with its exhibit, which is not another caption's too."""
    opening = {first: (last, role) for (first, last), role in roles if role in _EXHIBITS}
    closing = {last: (first, role) for (first, last), role in roles if role in _EXHIBITS}
    for (first, last), role in roles:
        if role == "caption":
            above, below = closing.get(first), opening.get(last)
            # Between two, it goes by custom: below a figure, and above anything else.
            if above and (above[1] == "figure" or not below):
                yield above[0], last
            elif below:
                closing.pop(below[0], None)
                yield first, below[0]
            else:
                yield first, last


def _lists(roles: Sequence[tuple[Span, str]]) -> list[Span]:
    lists: list[Span] = []
    for first, last in (units for units, role in roles if role == "item"):
        if lists and first <= lists[-1][1]:
            lists[-1] = lists[-1][0], max(last, lists[-1][1])
        else:
            lists.append((first, last))
    return lists
