"""The model that every timed source is mapped onto, and the transcript that is made of it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from subtopic.document import Cue, Document, Layout, Pause, Turn
from subtopic.errors import warn
from subtopic.text.characters import CLOSERS, QUOTES, TERMINATORS, WIDE, lazy_pattern, utf8_size
from subtopic.text.speakers import divided, speaker_labels

# Sources give a word's start more surely than its end, so its length stands in for that.
SECONDS_PER_WORD, SECONDS_PER_LETTER = 0.2, 0.06
SHORTEST_PAUSE = 0.2
SILENCE = 1.0  # seconds between two words that end a caption
WINDOW = 30  # seconds that Whisper hears at a time

_NEW_VOICE = re.compile(r">>+ ?")  # how broadcasters and YouTube mark a speaker with no name
_DASH = re.compile(r"- ?(?=[^\W\da-z])")  # and how subtitlers do, where nobody has one
_NUMBERED = re.compile(r"(?:(?:speaker|spk) ?|spk_)?(\d+|\?)(?:\.0)?", re.IGNORECASE)
_FINISHED = lazy_pattern(rf"[{TERMINATORS}][{CLOSERS}{QUOTES}]*\Z")
_NEEDLESS_SPACE = lazy_pattern(rf"(?<=[{WIDE}]) | (?=[{WIDE}])")


class Line(NamedTuple):
    text: str
    speaker: str = ""  # "" if the speaker before goes on


class Word(NamedTuple):
    text: str
    start: float
    end: float = 0
    speaker: str = ""


class Caption(NamedTuple):
    start: float
    end: float
    lines: Sequence[Line]
    words: Sequence[Word] = ()  # its last words, where the source times them


def lines_of(text: str, speaker: str = "") -> list[Line]:
    return [Line(" ".join(words), speaker) for line in text.split("\n") if (words := line.split())]


def speaker_name(given: object) -> str:
    """Return a speaker's name. A recogniser's 0 or "spk_0" becomes "Speaker 0"."""
    name = " ".join(str(given).split()) if isinstance(given, str | int | float) else ""
    if not (numbered := _NUMBERED.fullmatch(name)):
        return name
    return "" if numbered[1] == "?" else f"Speaker {numbered[1]}"


def captions_of(words: Iterable[Word]) -> Iterator[Caption]:
    """Gather timed words into a caption for each sentence, or what is said between silences."""
    words = [word for word in words if word.text]
    starts = (
        number
        for number, (a, b) in enumerate(pairwise(words), 1)
        if a.speaker != b.speaker or b.start - a.end >= SILENCE or _FINISHED.search(a.text[-6:])
    )
    for first, end in pairwise([0, *starts, len(words)] if words else []):
        said = words[first:end]
        text = _NEEDLESS_SPACE.sub("", " ".join(word.text for word in said))
        yield Caption(said[0].start, said[-1].end, lines_of(text, said[0].speaker), said)


def with_named_speakers(captions: Sequence[Caption]) -> Sequence[Caption]:
    """Move labels such as Zoom's "Ann: " out of the text, which is then the same in any format."""
    lines = [line for caption in captions for line in caption.lines]
    if any(line.speaker for line in lines):
        return captions
    text = "".join(f"{line.text}\n" for line in lines)
    labels = {label.start: label for label in speaker_labels(text, len(captions))}
    if not labels:
        return captions
    named, start = [], 0
    for line in lines:
        label, end = labels.get(start), start + len(line.text) + 1
        named.append(Line(text[label.speech : end - 1], label.name) if label else line)
        start = end
    edges = pairwise(accumulate((len(caption.lines) for caption in captions), initial=0))
    return [c._replace(lines=named[a:b]) for c, (a, b) in zip(captions, edges, strict=True)]


def shifted(caption: Caption, seconds: float) -> Caption:
    if not seconds:
        return caption
    words = [word._replace(start=word.start + seconds) for word in caption.words]
    start, end = (round(time + seconds, 3) for time in caption[:2])
    return Caption(start, end, caption.lines, words)


def with_running_times(
    captions: Sequence[Caption], restarts: Callable[[Caption, Caption], bool], name: str
) -> list[Caption]:
    """Keep the order, and count on from the caption before wherever the clock `restarts`."""
    running: list[Caption] = []
    offset, count = 0.0, 0
    for number, caption in enumerate(captions):
        if number and restarts(before := captions[number - 1], caption):
            end = max(before.start, before.end)
            offset += WINDOW if WINDOW - 1 <= end <= WINDOW else end
            count += 1
        moved = shifted(caption, offset)
        earliest = running[-1].start if running else 0
        running.append(moved if moved.start >= earliest else moved._replace(start=earliest))
    if count:
        warn(
            "times_restart",
            "its times start again at {count} place{s}. They were counted on from the caption "
            "before, so later ones may be early.",
            source=name,
            count=count,
            s="s" * (count > 1),
        )
    return running


def to_transcript(captions: Iterable[Caption], name: str, lang: str | None = None) -> Document:
    """Set each caption on a line. Those line breaks end neither sentences nor paragraphs."""
    texts: list[str] = []
    cues: list[Cue] = []
    turns: list[Turn] = []
    pauses: list[Pause] = []
    timed: list[tuple[int, float]] = []
    length, speaker, spoken = 0, "", None
    for caption in captions:
        start, first = length, len(texts)
        for line in caption.lines:
            speaker = line.speaker or speaker
            if not line.text:
                continue
            if speaker and (not turns or turns[-1].speaker != speaker):
                turns.append(Turn(length, length, speaker))
            elif not line.speaker and (mark := _mark_of_voice(line.text, speaker)):
                turns.append(Turn(length, length + mark.end(), speaker := ""))
            texts.append(line.text)
            length += len(line.text) + 1
        if length == start:
            continue
        cues.append(Cue(start, caption.start, max(caption.start, caption.end)))
        for place, word in _placed("\n".join(texts[first:]), caption.words):
            if place >= 0:
                timed.append((start + place, word.start))
                if spoken and (silence := _silence(spoken, word)) >= SHORTEST_PAUSE:
                    pauses.append(Pause(start + place, silence))
            spoken = word
        spoken = spoken if caption.words else None
    text = "\n".join(texts)
    cues = divided(text, cues, turns, timed)
    layout = Layout(paragraphs=(), cues=cues, turns=turns, pauses=pauses)
    return Document(text, id=name, lang=lang, layout=layout)


def _mark_of_voice(text: str, speaker: str) -> re.Match[str] | None:
    return _NEW_VOICE.match(text) or (None if speaker else _DASH.match(text))


def _silence(before: Word, after: Word) -> float:
    took = SECONDS_PER_WORD + SECONDS_PER_LETTER * utf8_size(before.text)
    return round(after.start - before.start - took, 3)


def _placed(text: str, words: Sequence[Word]) -> list[tuple[int, Word]]:
    """Find each word, from the last back, or give -1: a label or a repeat may be gone."""
    placed, end, missed = [], len(text), 0
    for word in reversed(words):
        place = text.rfind(word.text, max(end - len(word.text) - 20 - missed, 0), end)
        end, missed = (end, min(missed + len(word.text) + 1, 200)) if place < 0 else (place, 0)
        placed.append((place, word))
    return placed[::-1]
