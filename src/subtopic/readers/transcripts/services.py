"""What speech recognisers and video sites export as JSON."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from subtopic.document import Document
from subtopic.errors import InputError, Message, warn
from subtopic.readers.transcripts.captions import (
    WINDOW,
    Caption,
    Word,
    captions_of,
    lines_of,
    speaker_name,
    to_transcript,
    with_named_speakers,
    with_running_times,
)
from subtopic.readers.transcripts.language import spoken_language
from subtopic.text.characters import HAN, lazy_pattern

MILLISECOND = 0.001

# The fields that list the pieces. Where "speakers" does, it repeats "chunks" with names.
_LISTS = ("speakers", "segments", "chunks", "transcription", "utterances")
# A bare list with other fields than these is taken for the user's own records.
_PLAIN_FIELDS = {
    *("id", "text", "word", "start", "end", "duration", "timestamp", "speaker", "words"),
    *("confidence", "probability", "channel"),
}
_RECOGNISERS_FIELDS = {"avg_logprob", "no_speech_prob", "seek", "spk", "punctuated_word"}
_FAULTS = (AttributeError, LookupError, OverflowError, TypeError, ValueError)
_FUNASR_TOKEN = lazy_pattern(rf"[{HAN}]|[^\W{HAN}]+(?:'[^\W{HAN}]+)*")


def transcripts(value: Any, name: str) -> list[Document] | None:
    """Return the transcripts in a file's JSON, or None if the JSON is something else."""
    match value:
        case [{"key": _, "timestamp": list()} | {"key": _, "sentence_info": list()}, *others]:
            recordings = value  # FunASR gives a result for each
        case _:
            recordings, others = [value], []
    documents = []
    for number, recording in enumerate(recordings, 1):
        try:
            captions = _captions(recording, name)
        except InputError:
            raise
        except _FAULTS as error:
            raise _incomplete() from error
        if captions is None and others:
            raise _incomplete().at(place=Message("record", "record {record}", record=number))
        if captions is None:
            return None
        documents.append(_transcript(captions, recording, f"{name}:{number}" if others else name))
    return documents


def _captions(value: Any, name: str) -> list[Caption] | None:
    match value:
        case {"units": _}:  # Our own results have "segments" too, at offsets and not at times.
            return None
        case {"events": list(events)} if "wireMagic" in value or _have(events[:9], "tStartMs"):
            return list(_youtube(events))
        case {"body": [{"from": _, "to": _, "content": _}, *_] as body} | (
            [{"from": float() | int(), "to": float() | int(), "content": _}, *_] as body
        ):  # Bilibili
            return _pieces(body, name)
        case {"results": {"channels": list(channels)} as results}:
            return _deepgram(results.get("utterances"), channels)
        case {"results": {"transcripts": list(), "items": list()} as results}:
            return _aws(results)
        case {"sentence_info": [_, *_] as sentences} | {"stamp_sents": [_, *_] as sentences}:
            return _pieces(list(map(_funasr_sentence, sentences)), name, MILLISECOND)
        case {"key": _, "text": str(), "timestamp": list(times)}:  # FunASR, with no sentences
            return _pieces([_funasr_sentence(value)] if times else [], name, MILLISECOND)
        case dict() if pieces := _listed(value, _LISTS):
            return _pieces(pieces, name)
        case {"audio_duration": _} if pieces := _listed(value, ("sentences", "paragraphs")):
            return _pieces(pieces, name)
        case dict():
            is_silent = any(value.get(field) == [] for field in _LISTS) and not (
                str(value.get("text") or "").strip() or "sentences" in value
            )
            return [] if is_silent else _from_words(value)
        case [dict(first), *_] if _is_piece(first) and _is_recognisers(first):
            return _pieces(value, name) if "text" in first else _from_words({"words": value})
    return None


def from_pieces(pieces: list[Any], name: str) -> Document:
    """Return the transcript of pieces that have a `start`, an `end`, a `text` and a `speaker`."""
    return _transcript(_pieces(pieces, name), None, name)


def _transcript(captions: list[Caption], value: Any, name: str) -> Document:
    """Return a recogniser's captions as a transcript. `value` is its JSON, if any."""
    in_windows = all(caption.end <= WINDOW + 1 for caption in captions)
    captions = with_running_times(captions, partial(_restarts, in_windows), name)
    opening = " ".join(line.text for caption in captions[:200] for line in caption.lines)
    return to_transcript(with_named_speakers(captions), name, spoken_language(value, opening))


def _restarts(in_windows: bool, before: Caption, after: Caption) -> bool:
    """Speakers who overlap also step back in time, but not so far."""
    if in_windows:
        is_earlier = after.start <= before.start and after.start < before.end - 1
        return is_earlier or after.start < before.start - 1
    return after.start < min(WINDOW, before.start / 2, before.start - WINDOW / 2)


def _incomplete() -> InputError:
    return InputError(
        "damaged",
        "the transcript lacks a text or a time. Correct it, or transcribe the audio again.",
    )


# Each service's own shape


def _youtube(events: list[Any]) -> Iterator[Caption]:
    """json3. Automatic captions stay on the screen while the next is said."""
    shown = [e for e in events if any(seg.get("utf8", "").strip() for seg in e.get("segs") or ())]
    starts = [_time(event.get("tStartMs", 0), MILLISECOND) for event in shown]
    for event, start, following in zip(shown, starts, [*starts[1:], math.inf], strict=False):
        end = start + _time(event.get("dDurationMs", 0), MILLISECOND)
        said = [(seg.get("utf8", ""), seg.get("tOffsetMs", 0)) for seg in event["segs"]]
        words = [Word(text.strip(), start + _time(at, MILLISECOND)) for text, at in said]
        is_timed = any(at for _, at in said)
        lines = lines_of("".join(text for text, _ in said))
        yield Caption(start, round(min(end, following), 3), lines, words if is_timed else ())


def _deepgram(utterances: list[Any] | None, channels: list[Any]) -> list[Caption]:
    lists = [channel["alternatives"][0]["words"] for channel in channels]
    if utterances and not any(lists):
        lists = [[word for utterance in utterances for word in utterance["words"]]]
    timed = [list(_words(words, 1)) for words in lists]
    has_text = any(each["alternatives"][0].get("transcript") for each in channels)
    if sum(map(len, timed)) < max(sum(map(len, lists)), has_text):
        raise _incomplete()
    return _interleaved(timed)


def _aws(results: dict[str, Any]) -> list[Caption]:
    """Older results list the speakers apart from the words, and punctuation has no time."""
    segments = (results.get("speaker_labels") or {}).get("segments", ())
    speakers = {i["start_time"]: i["speaker_label"] for s in segments for i in s["items"]}
    channels = (results.get("channel_labels") or {}).get("channels") or [results]
    lists: list[list[Word]] = []
    for channel in channels:
        words: list[Word] = []
        for item in channel["items"]:
            text = "" + item["alternatives"][0]["content"]
            if "start_time" in item:
                speaker = item.get("speaker_label") or speakers.get(item["start_time"])
                times = _time(item["start_time"], 1), _time(item["end_time"], 1)
                words.append(Word(text, *times, speaker_name(speaker)))
            elif words:
                words[-1] = words[-1]._replace(text=words[-1].text + text)
        lists.append(words)
    if not any(lists) and any(each.get("transcript") for each in results["transcripts"]):
        raise _incomplete()
    return _interleaved(lists)


def _interleaved(channels: list[list[Word]]) -> list[Caption]:
    """Each channel of a call holds one side of it."""
    if len(channels) > 1:
        channels = [
            [word._replace(speaker=f"Channel {number}") for word in words]
            for number, words in enumerate(channels)
        ]
    captions = [caption for words in channels for caption in captions_of(words)]
    return sorted(captions, key=lambda caption: caption.start) if len(channels) > 1 else captions


def _funasr_sentence(sentence: dict[str, Any]) -> dict[str, Any]:
    """Its times are for each Chinese character or other word, and are surer than its `start`."""
    text = sentence.get("text") or sentence.get("sentence")
    text = text or sentence.get("text_seg", "") + sentence.get("punc", "")
    times = sentence.get("timestamp") or sentence.get("ts_list") or ()
    tokens = _FUNASR_TOKEN.findall(text)
    pairs = zip(tokens, times, strict=True) if len(tokens) == len(times) else ()
    start, end = (times[0][0], times[-1][1]) if times else (sentence["start"], sentence["end"])
    return {
        "text": re.sub(rf"(?<=[{HAN}]) (?=[{HAN}，。？])", "", text),
        "start": start,
        "end": end,
        "spk": sentence.get("spk"),
        "words": [{"word": token, "start": time[0]} for token, time in pairs],
    }


def _from_words(value: dict[str, Any]) -> list[Caption] | None:
    """OpenAI's words lack the punctuation of its text, so they only give that text its times."""
    listed = _listed(value, ("words",))
    if not (words := list(_words(listed, _unit(listed)))):
        return None
    text = value.get("text")
    if len(words) < len(listed) and not isinstance(text, str):
        raise _incomplete()
    if isinstance(text, str) and not (words[0].speaker and len(words) == len(listed)):
        return [Caption(words[0].start, words[-1].end, lines_of(text), words)]
    return list(captions_of(words))


# The shape that most of them share: pieces, each with a text, times, and perhaps words


class _Piece(NamedTuple):
    start: float
    end: float
    text: str
    speaker: str
    words: list[Word]


def _listed(value: dict[str, Any], fields: Iterable[str]) -> list[Any]:
    lists = (value[field] for field in fields if isinstance(value.get(field), list))
    return next((pieces for pieces in lists if pieces and _is_piece(pieces[0])), [])


def _have(items: list[Any], field: str) -> bool:
    return any(isinstance(item, dict) and field in item for item in items)


def _is_piece(value: Any) -> bool:
    try:
        _times(value)
    except _FAULTS:
        return False
    return "text" in value or "word" in value or ("body" in value and "startTime" in value)


def _is_recognisers(piece: dict[str, Any]) -> bool:
    is_plain = set(piece) <= _PLAIN_FIELDS and not isinstance(_times(piece)[0], str)
    return is_plain or not _RECOGNISERS_FIELDS.isdisjoint(piece)


def _times(piece: Any) -> tuple[Any, Any]:
    match piece:
        case {"start": start, "end": end} | {"timestamp": [start, end]}:
            return start, end
        case {"from": start, "to": end, "content": _}:
            return start, end
        case {"offsets": {"from": start, "to": end}}:
            return start / 1e3, end / 1e3
        case {"start": start, "duration": duration}:
            return start, start + duration
        case {"startTime": start}:  # Podcasting 2.0
            return start, piece.get("endTime")
    raise KeyError("no times")


def _time(value: Any, unit: float) -> float:
    if not 0 <= (time := float(value) * unit) < 1e12:
        raise ValueError("not a time")
    return round(time, 3)


def _pieces(listed: list[Any], name: str, unit: float | None = None) -> list[Caption]:
    unit = unit or _unit(listed)
    pieces: list[_Piece] = []
    for number, piece in enumerate(listed, 1):
        try:
            start, end = _times(piece)
            # Transformers leaves out a time when the audio stops within a word.
            start = (pieces[-1].end if pieces else 0) if start is None else _time(start, unit)
            end = start if end is None else _time(end, unit)
            text = "" + piece.get("text", piece.get("body", piece.get("content")))
            words = list(_words(piece.get("words") or (), unit))
        except _FAULTS as error:
            raise _incomplete().at(place=Message("piece", "piece {piece}", piece=number)) from error
        pieces.append(_Piece(start, end, text, _speaker(piece), words))
    return [
        Caption(piece.start, piece.end, lines_of(piece.text, piece.speaker), piece.words)
        for piece in _decoded(list(_whole_words(pieces)), name)
    ]


def _unit(pieces: list[Any]) -> float:
    """AssemblyAI and tables count in milliseconds. As seconds, a letter would take over ten."""
    time, letters = 0.0, 0
    for piece in pieces[:200]:
        with suppress(*_FAULTS):
            time += float(piece["end"]) - float(piece["start"])
            letters += len(piece.get("text", piece.get("word"))) or 1
    return MILLISECOND if time > 10 * letters > 0 else 1


def _speaker(piece: dict[str, Any]) -> str:
    name = speaker_name(piece.get("speaker", piece.get("speaker_id", piece.get("spk"))))
    return f"Speaker {name}" if re.fullmatch("[A-Z]", name) else name


def _words(listed: Iterable[Any], unit: float) -> Iterator[Word]:
    """WhisperX gives no time to a word that it cannot align, such as a number."""
    for word in listed:
        try:
            times = _time(word["start"], unit), _time(word.get("end") or word["start"], unit)
        except _FAULTS:
            continue
        text = word.get("punctuated_word") or word.get("word") or word.get("text") or ""
        yield Word(text.strip(), *times, _speaker(word))


def _whole_words(pieces: list[_Piece]) -> Iterator[_Piece]:
    """Join the pieces that whisper.cpp cut inside a word, or even inside a character."""
    opens_with_space = 3 * sum(piece.text.startswith(" ") for piece in pieces) > len(pieces)
    first = 0
    for end in range(1, len(pieces) + 1):
        before, after = pieces[end - 1], pieces[min(end, len(pieces) - 1)]
        edge = before.text[-1:] + after.text[:1]
        in_word = opens_with_space and len(edge) == 2 and edge.isascii() and " " not in edge
        in_word &= before.speaker == after.speaker and len(after.text.split()) == 1
        if end == len(pieces) or not (in_word or "\udc80" <= after.text[:1] <= "\udcbf"):
            text = "".join(piece.text for piece in pieces[first:end])
            yield pieces[first]._replace(end=before.end, text=text)
            first = end


def _decoded(pieces: list[_Piece], name: str) -> list[_Piece]:
    """Bytes that were not UTF-8 by themselves arrive as surrogates."""
    texts = [_mended(piece.text) for piece in pieces]
    if lost := sum(text.count("\ufffd") for text in texts):
        warn(
            "incomplete_characters",
            "{count} of its characters are incomplete, and were read as U+FFFD.",
            source=name,
            count=lost,
        )
    return [piece._replace(text=text) for piece, text in zip(pieces, texts, strict=True)]


def _mended(text: str) -> str:
    try:
        return text.encode(errors="surrogateescape").decode(errors="replace")
    except UnicodeEncodeError:  # half of a pair, written as an escape
        return text
