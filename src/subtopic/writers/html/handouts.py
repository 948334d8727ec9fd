"""A sheet for each student, with the essay and its notes as questions.

Browsers cannot start a sheet on a new leaf, and not all can repeat a name on each page. So the
pages are made here, by counting lines as the widest usual font would fill them.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import category, east_asian_width

from subtopic.feedback.report import ClassReport, EssayReport, Passage
from subtopic.feedback.wording import WORDING, Wording
from subtopic.writers.html.page import render

# As in handouts.css: a page of these lines, with its header, fits both A4 and Letter.
_LINES, _WIDTH, _BOXED_WIDTH = 37.0, 41.0, 39.0  # the widths are in ems
_GAP = 0.5  # lines after each block
_FEWEST_LINES = 3  # of a paragraph that is split, on its first page
_SIGN = "\ue000"  # stands for a suggested break until the text is laid out

_WIDE = "\u2e80-\ud7a3\uf900-\ufaff\uff00-\uffef"
# A line can end after any of these: a word or a wide character, with the marks that cling to it.
_WORD = re.compile(
    rf"[（《「『“‘]{{0,2}}(?:[{_WIDE}]|[^\s{_WIDE}]{{1,25}})"
    r"[，。、；：？！）》」』”’…—]{0,4} ?|\s"
)
_SENTENCE_END = re.compile(r"[.!?][\"”’)]* |[。！？][”’」』）]*")
_LINE_BREAK = re.compile(rf"(?<=[{_WIDE}])\s*\n\s*(?=[{_WIDE}])")


class Block(NamedTuple):
    style: str  # "task", "notice", "aside", "text" or "question"
    text: str
    number: int | None = None  # of the paragraph that it opens


class Page(NamedTuple):
    blocks: Sequence[Block]
    free_lines: int


def handouts_page(report: ClassReport, essays: Iterable[EssayReport] | None = None) -> str:
    """Return the sheets of the class, or only of these essays."""
    wording = WORDING[report.lang]
    sheets = [
        (essay, _pages(_blocks(essay, report.prompt, wording)))
        for essay in (report.essays if essays is None else essays)
    ]
    return render("handouts.html", report.lang, words=wording.labels, sheets=sheets, sign=_SIGN)


def _blocks(essay: EssayReport, prompt: str | None, wording: Wording) -> Iterator[Block]:
    if prompt:
        yield Block("task", _plain(wording.labels["task_line"].format(prompt)))
    yield Block("notice", wording.labels["no_grade"])
    if not essay.findings:
        yield Block("question", wording.questions["unreadable" if essay.unread else "none"])
    for finding in essay.whole_findings:
        yield Block("question", wording.question(essay, finding))
    for passage in essay.passages():
        questions = [Block("question", wording.question(essay, f)) for f in passage.findings]
        if passage.number is None:
            lines = essay.text[passage.start : passage.end].splitlines()
            yield Block("aside", "\n".join(_plain(line) for line in lines if line.strip()))
        else:
            paragraph = Block("text", _signed(essay, passage), passage.number)
            yield from (
                [*questions, paragraph] if len(essay.paragraphs) == 1 else [paragraph, *questions]
            )


def _signed(essay: EssayReport, passage: Passage) -> str:
    found = (finding for finding in passage.findings if finding.kind == "two_subjects")
    cuts = [place.start for finding in found for place in finding.places]
    spans = zip([passage.start, *cuts], [*cuts, passage.end], strict=True)
    return f" {_SIGN}".join(_plain(essay.text[start:end]) for start, end in spans)


def _plain(text: str) -> str:
    return " ".join(_LINE_BREAK.sub("", text).replace(_SIGN, "\ufffd").split())


def _pages(blocks: Iterable[Block]) -> list[Page]:
    """Fill an even number of pages, so that the next student starts on a new leaf."""
    pages: list[Page] = []
    filled: list[Block] = []
    room = _LINES
    for block in blocks:
        is_boxed = block.style == "question"
        lines = _wrapped(block.text, _BOXED_WIDTH if is_boxed else _WIDTH)
        while (height := len(lines) + _GAP * is_boxed) > room:
            if not is_boxed and room >= _FEWEST_LINES:
                head = _to_sentence_end(lines[: int(room)])
                filled.append(block._replace(text=head))
                block = Block(block.style, block.text[len(head) :].lstrip())
                lines = _wrapped(block.text, _WIDTH)
            pages.append(Page(filled, 0))
            filled, room = [], _LINES
        filled.append(block)
        room -= height + _GAP
    pages.append(Page(filled, int(room)))
    return [*pages, Page([], int(_LINES))] if len(pages) % 2 else pages


def _to_sentence_end(lines: Sequence[str]) -> str:
    """Join lines, but stop at the last end of a sentence if one lies in the last two."""
    text = "".join(lines)
    ends = _SENTENCE_END.finditer(text, len("".join(lines[:-2])))
    return text[: max((match.end() for match in ends), default=len(text))]


def _wrapped(text: str, width: float) -> list[str]:
    """Return the first lines of a text: all of them, or more than a page holds."""
    lines, used = [""], 0.0
    for match in _WORD.finditer(text):
        if (used := used + _width(match[0])) > width or lines[-1].endswith("\n"):
            if len(lines) > _LINES:
                break
            lines.append("")
            used = _width(match[0])
        lines[-1] += match[0]
    return lines


@lru_cache(maxsize=1 << 14)
def _width(word: str) -> float:
    """Return about the most ems that a word takes, as in DejaVu Sans or Verdana."""
    return sum(map(_letter_width, word))


def _letter_width(letter: str) -> float:
    if letter.isascii():
        widths = {" ',.:;IJijl|": 0.33, "!()-/[]frt": 0.41, "%@MWmw": 1.0}
        usual = 0.63 if letter.islower() or letter.isdigit() else 0.78
        return next((width for letters, width in widths.items() if letter in letters), usual)
    if category(letter) in ("So", "Co"):  # emoji, and the sign
        return 1.5
    return 1.0 if east_asian_width(letter) in "WF" or letter > "\u0530" else 0.8
