"""What the model made of a stretch of text: one window's checked reply, or several joined."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from subtopic.document import Span
from subtopic.errors import Message
from subtopic.llm.failures import NoReplyError
from subtopic.llm.replies import clean_title, json_in, unusable
from subtopic.search.scores import Titled

LONGEST_FIT_TITLE = 70  # characters
FIT_TITLES = 0.75  # the share of a sound reply's titles that are that short, and not repeated
SINGLE_LINES, SINGLE_LINES_UNTITLED = 0.9, 0.5  # the most of its segments that are one line long
VAGUE_TITLES = {"introduction", "overview", "background", "body", "summary", "conclusion"}
NEARLY_ALL = 0.8  # of a text's lines


class Division(NamedTuple):
    span: Span  # in units
    cuts: Sequence[int] = ()
    titles: Sequence[Titled] = ()  # in order
    unread: Mapping[int, Message] = {}  # the places that the model did not judge, and why

    @classmethod
    def failed(cls, span: Span, cause: Message) -> "Division":
        return cls(span, unread=dict.fromkeys(range(span[0] + 1, span[1]), cause))


def read_reply(window: Span, reply: str, *, may_be_dense: bool, is_whole: bool) -> Division:
    """Check a reply, and return the window's division.

    Unless the segments `may_be_dense`, a reply that cuts at nearly every line is refused.
    """
    first, last = window
    items = (json_in(reply, "segments") or {}).get("segments")
    if not (items and isinstance(items, list) and all(isinstance(item, dict) for item in items)):
        raise unusable()
    starts = [_number(item.get("start")) for item in items]
    starts[0] = starts[0] or first  # 0 may stand for "from the start"
    titles = dict[int, str]()
    for start, item in zip(starts, items, strict=True):
        if first <= start < last:
            titles.setdefault(start, clean_title(item.get("title")))
    if (
        starts == [*range(first + 1, first + 1 + len(starts))]  # the lines, counted from one
        or _is_degenerate(starts, titles, may_be_dense=may_be_dense)
        or (is_whole and _gives_up(titles, last))
    ):
        # This is not tried again: a second reply that passed would only have been lucky.
        raise NoReplyError("llm_degenerate", "its cuts made no sense. Try a larger model")
    edges = [*sorted({first, *titles}), last]
    titled = [Titled(start, end, titles.get(start, "")) for start, end in pairwise(edges)]
    return Division(window, edges[1:-1], [each for each in titled if each.title])


def joined(parts: Sequence[Division]) -> Division:
    """Join overlapping divisions, in order. Each place is decided by just one of them."""
    first, last = parts[0].span[0], parts[-1].span[1]
    seams = [first]
    for before, after in pairwise(parts):
        seams.append(_seam(before, after, max(seams[-1], after.span[0] + 1)))
    cuts, unread = list[int](), dict[int, Message]()
    for part, (start, end) in zip(parts, pairwise([*seams, last]), strict=True):
        cuts += [cut for cut in part.cuts if start <= cut < end]
        unread |= {place: cause for place, cause in part.unread.items() if start <= place < end}
    titles = _best_titles(sorted({first, *cuts, *unread, last}), parts)
    return Division((first, last), cuts, titles, unread)


def _best_titles(edges: list[int], parts: Sequence[Division]) -> list[Titled]:
    """Give each segment the title of the window that saw it best."""
    best = dict[int, tuple[float, str]]()
    for start, end, title in (titled for part in parts for titled in part.titles):
        for place in range(bisect_right(edges, start) - 1, bisect_left(edges, end)):
            low, high = edges[place : place + 2]
            shared = min(end, high) - max(start, low)
            likeness = shared / (max(end, high) - min(start, low))
            if 2 * shared > end - start and likeness > best.get(place, (0,))[0]:
                best[place] = likeness, title
    return [Titled(edges[place], edges[place + 1], best[place][1]) for place in sorted(best)]


def _seam(before: Division, after: Division, lowest: int) -> int:
    """Return the first place that `after` decides.

    Two windows may put one change of subject a few lines apart. A seam between the two would lose
    or double that cut, so it goes near the middle of the overlap, but away from any such cut.
    """
    highest = before.span[1]
    if highest - 1 in before.unread:
        return lowest
    if lowest in after.unread:
        return highest
    middle, reach = (lowest + highest) / 2, (highest - lowest) / 4
    disputed = [cut for cut in set(before.cuts) ^ set(after.cuts) if lowest <= cut < highest]
    ours = [cut for cut in disputed if cut in before.cuts]
    pairs = [sorted((a, b)) for a in ours for b in disputed if b not in ours]
    near = [(low, high) for low, high in pairs if high - low <= max(2 * reach, 2)]
    return min(
        range(lowest, highest + 1),
        key=lambda seam: (sum(low < seam <= high for low, high in near), abs(seam - middle)),
    )


def _number(value: object) -> int:
    """Return a line's number, which a model may put in quotes or brackets, or else -1."""
    digits = str(value).strip("[] ").removesuffix(".0")
    return int(digits) if digits.isdecimal() and len(digits) < 12 else -1


def _is_degenerate(starts: list[int], titles: Mapping[int, str], *, may_be_dense: bool) -> bool:
    """Recognise a model that cannot do the task. `titles` has those of its starts that exist."""
    steps = [after - before for before, after in pairwise(starts)]
    if 3 * len(titles) < 2 * len(starts) or sum(step < 0 for step in steps) > 1:
        return True
    # Such a model counts the lines off, and retells them or repeats itself in place of titles.
    fit = {title for title in titles.values() if len(title) <= LONGEST_FIT_TITLE}
    has_titles = len(fit) > FIT_TITLES * len(titles)
    if len(steps) < 2 or may_be_dense:
        return not fit and set(steps) <= {1}
    return steps.count(1) > (SINGLE_LINES if has_titles else SINGLE_LINES_UNTITLED) * len(steps)


def _gives_up(titles: Mapping[int, str], lines: int) -> bool:
    """A weak model may stop after the first lines, and call all the rest "Overview"."""
    start = max(titles)
    return titles[start].lower() in VAGUE_TITLES and lines - start > NEARLY_ALL * lines
