"""Captions that show the same words again: as they roll up, or with each word highlighted."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from subtopic.readers.transcripts.captions import Caption, Line, Word
from subtopic.text.characters import UNSPACED, lazy_pattern

SCREEN = 120  # no screen holds more words, or more lines
FLASH = 0.05  # seconds: YouTube shows a finished line this briefly, and adds nothing

_WORD = lazy_pattern(rf"[{UNSPACED}]|[^\s{UNSPACED}]+")


class Highlight(NamedTuple):
    end: int  # in the caption's text
    word: str


def without_highlights(shown: Sequence[tuple[Caption, Highlight | None]]) -> list[Caption]:
    """Make one caption with timed words of those that differ only in the word they highlight."""
    moves = sum(
        bool(x and y and x.end < y.end) and a.lines == b.lines for (a, x), (b, y) in pairwise(shown)
    )
    if not moves:
        return [caption for caption, _ in shown]
    captions: list[Caption] = []
    words: list[Word] = []
    reached = 0
    for caption, highlight in shown:
        is_onward = highlight.end > reached if highlight else reached > 0
        if captions and is_onward and caption.lines == captions[-1].lines:
            captions[-1] = captions[-1]._replace(end=caption.end)
        else:
            words, reached = list(caption.words), 0
            captions.append(caption._replace(words=words))
        if highlight:
            words.append(Word(highlight.word, caption.start))
            reached = highlight.end
    return captions


def unrolled(captions: Sequence[Caption]) -> Sequence[Caption]:
    """Return each caption without what it carries over from the one before.

    In ordinary subtitles a repeat is rare, and was really said twice.
    """
    captions = _with_whole_lines(captions)
    lines = [[line.text for line in caption.lines] for caption in captions]
    by_line = [_overlap(before, after) for before, after in pairwise([[], *lines])]
    words = [_WORD.findall("\n".join(texts)) for texts in lines]
    by_word = _carried_words(words)
    scrolls = sum(0 < count < len(shown) for count, shown in zip(by_line, lines, strict=True))
    slides = sum(0 < count < len(shown) for count, shown in zip(by_word, words, strict=True))
    carries = sum(map(bool, by_line))
    changes = sum(before != after for before, after in pairwise(filter(None, words)))
    drop: Callable[[Sequence[Line], int], Sequence[Line]] = _without_lines
    if slides > 1.2 * scrolls and slides >= max(changes / 2, 2):
        counts, drop = by_word, _without_words
    elif (scrolls and carries >= max(changes / 4, 2) and 2 * scrolls >= carries) or (
        scrolls >= max(changes / 4, 2) or _has_flashes(captions, by_line)
    ):
        counts = by_line
    else:
        return captions
    return [c._replace(lines=drop(c.lines, n)) for c, n in zip(captions, counts, strict=True)]


def _has_flashes(captions: Sequence[Caption], carried: Sequence[int]) -> bool:
    """YouTube shows a line again once it is finished: briefly, or without its words' times."""
    return any(
        count and (after.end - after.start < FLASH or (len(before.words) > 1 and not after.words))
        for count, (before, after) in zip(carried[1:], pairwise(captions), strict=True)
    )


def _with_whole_lines(captions: Sequence[Caption]) -> Sequence[Caption]:
    """Complete the last line of each live caption, which grows under lines that stay the same."""
    whole, is_live = list(captions), False
    for number in reversed(range(len(whole) - 1)):
        before, after = whole[number].lines, whole[number + 1].lines
        for size in range(min(len(before), len(after), SCREEN), 0, -1):
            last, grown = before[-1].text, after[size - 1].text
            if last and grown.startswith(last) and before[-size:-1] == after[: size - 1]:
                is_live |= size > 1 and grown != last
                lines = [*before[:-1], before[-1]._replace(text=grown)]
                whole[number] = whole[number]._replace(lines=lines)
                break
    return whole if is_live else captions


def _carried_words(screens: Sequence[list[str]]) -> list[int]:
    """One word in common is chance, unless it is all that the caption before added."""
    counts, added = [], 0
    for before, after in pairwise([[], *screens]):
        count = _overlap(before, after)
        is_phrase = count > 1 and len("".join(after[:count])) > 2
        counts.append(count if is_phrase or count >= added else 0)
        added = len(after) - counts[-1]
    return counts


def _overlap(before: list[str], after: list[str]) -> int:
    most = min(len(before), len(after), SCREEN)
    sizes = (size for size in range(most, 0, -1) if before[-size] == after[0])
    return next((size for size in sizes if before[-size:] == after[:size]), 0)


def _without_lines(lines: Sequence[Line], count: int) -> Sequence[Line]:
    return lines[count:]


def _without_words(lines: Sequence[Line], count: int) -> Sequence[Line]:
    for number, line in enumerate(lines):
        starts = [word.start() for word in _WORD.finditer(line.text)]
        if count < len(starts):
            return [line._replace(text=line.text[starts[count] :]), *lines[number + 1 :]]
        count -= len(starts)
    return []
