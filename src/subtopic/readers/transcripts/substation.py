"""The cues of SubStation Alpha (.ssa) and Advanced SubStation Alpha (.ass)."""

import html
import re

from subtopic.errors import InputError
from subtopic.readers.transcripts.cues import RawCue

_FIELDS = re.compile(r"^Format:(.*\bText)\s*$", re.MULTILINE)
_STYLE = re.compile(r"^\s*Style:.*", re.MULTILINE)  # of no use here, and often malformed
_DRAWING = re.compile(r"\{(?=[^{}]*\\p[1-9])[^{}]*+\}[^{]*")
_BRACES = re.compile(r"(\{[^{}]*\})")


def substation_cues(text: str) -> list[RawCue]:
    """Return the dialogue in the order of its times, with speakers marked as in WebVTT."""
    from pysubs2 import SSAFile

    text = re.sub(r"\r\n?", "\n", text)
    try:
        # pysubs2 takes these fields for granted, and would put the text of others in their place.
        if (fields := _FIELDS.search(text)) and fields[1].count(",") != 9:
            raise ValueError("its events do not have the usual ten fields")
        events = SSAFile.from_string(_STYLE.sub("", text), "ass").events
    except (TypeError, ValueError) as error:
        raise InputError(
            "damaged",
            "it is not valid SubStation Alpha ({cause:.80}). Export it again, or as .srt.",
            cause=str(error),
        ) from error
    events = sorted((e for e in events if not e.is_comment), key=lambda event: event.start)
    has_speakers = len({event.name.strip() for event in events} - {""}) > 1
    cues = []
    for event in events:
        name = event.name.strip() if has_speakers else ""
        voice = f"<v {html.escape(name)}>" if name else ""
        start, end = (max(time, 0) / 1000 for time in (event.start, event.end))
        cues.append(RawCue(start, end, voice + _marked_up(event.text)))
    return cues


def _marked_up(text: str) -> str:
    """Keep the overrides, which may highlight a word. Other braces hold an editor's comment."""
    pieces = _BRACES.split(_DRAWING.sub("", text))
    pieces[1::2] = (piece * piece.startswith("{\\") for piece in pieces[1::2])
    pieces[::2] = (
        re.sub(r"\\[Nn]", "\n", html.escape(piece, quote=False).replace(r"\h", " "))
        for piece in pieces[::2]
    )
    return "".join(pieces)
