"""The cues of TTML, which is also called DFXP, and of YouTube's own XML.

pysubs2 refuses its frames, ticks and `dur`, and silently drops nested divisions.
"""

import html
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, fromstring

from subtopic.errors import InputError
from subtopic.readers.transcripts.cues import RawCue
from subtopic.text.speakers import seconds

_OFFSET = re.compile(r"(\d{1,15}(?:\.\d+)?)(h|ms|m|s|f|t|)")
_CLOCK = re.compile(r"(\d{1,4}:\d\d?(?::\d\d?)?(?:\.\d+)?)(?::(\d{1,3})(?:\.\d+)?)?")


def ttml_cues(text: str) -> list[RawCue]:
    """Return each paragraph as a cue, with its speaker and line breaks marked as in WebVTT."""
    try:
        root = fromstring(text.lstrip())
        for element in root.iter():  # Its drafts have namespaces of their own.
            element.tag = _local(element.tag)
            element.attrib = {_local(key): value for key, value in element.items()}
        if root.tag in ("timedtext", "transcript"):
            return [_youtube_cue(each) for each in root.iter() if each.tag in ("p", "text")]
        if root.tag != "tt":
            raise ValueError(f"it opens with <{root.tag:.40}>, not <tt>")
        units = _units(root)
        names = {agent.get("id", ""): agent.findtext("name") for agent in root.iter("agent")}
        return [cue for body in root.iterfind("body") for cue in _cues(body, 0, 0, units, names)]
    except (ArithmeticError, KeyError, ParseError, RecursionError, ValueError) as error:
        raise InputError(
            "damaged", "it is not valid TTML ({cause}). Export it again.", cause=str(error)
        ) from error


def _youtube_cue(element: Element) -> RawCue:
    """Version 1 counts in seconds, and the later ones in milliseconds."""
    first, length, per = ("start", "dur", 1) if "start" in element.attrib else ("t", "d", 1000)
    start, duration = (_seconds(element.get(key, "0"), {"": 1 / per}) for key in (first, length))
    return RawCue(round(start, 3), round(start + duration, 3), "".join(element.itertext()))


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _units(root: Element) -> dict[str, float]:
    """Return the seconds in each unit of time, of which a file sets its frames and ticks."""
    times, per = map(int, re.split("[ :]+", root.get("frameRateMultiplier", "1 1").strip()))
    frame = per / (float(root.get("frameRate", 30)) * times)
    tick = 1 / float(root.get("tickRate", root.get("frameRate", 1)))
    return {"h": 3600, "m": 60, "s": 1, "": 1, "ms": 0.001, "f": frame, "t": tick}


def _seconds(time: str, units: dict[str, float]) -> float:
    if offset := _OFFSET.fullmatch(time.strip()):
        return float(offset[1]) * units[offset[2]]
    if clock := _CLOCK.fullmatch(time.strip()):
        return seconds(clock[1]) + int(clock[2] or 0) * units["f"]
    raise ValueError(f"{time!r:.40} is not a time")


def _cues(
    element: Element, zero: float, end: float, units: dict[str, float], names: dict[str, str | None]
) -> Iterator[RawCue]:
    """Times count from the parent's start, or in a sequence from the end of the one before."""
    start = zero + _seconds(element.get("begin", "0"), units)
    if "end" in element.attrib:
        end = zero + _seconds(element.attrib["end"], units)
    elif "dur" in element.attrib:
        end = start + _seconds(element.attrib["dur"], units)
    is_timed_by_spans = "begin" not in element.attrib and element.find("span[@begin]") is not None
    if element.tag in ("p", "span") and not (is_timed_by_spans and not _own_text(element)):
        agent = element.get("agent", "").lstrip("#")
        voice = f"<v {html.escape(names.get(agent) or agent)}>" if agent else ""
        yield RawCue(round(start, 3), round(end, 3), voice + "".join(_text(element)))
        return
    for child in element:
        if child.tag in ("div", "p", "span"):
            cues = list(_cues(child, start, end, units, names))
            start = cues[-1].end if cues and element.get("timeContainer") == "seq" else start
            yield from cues


def _own_text(element: Element) -> str:
    return "".join(filter(None, [element.text, *(child.tail for child in element)])).strip()


def _text(element: Element) -> Iterator[str]:
    yield _escaped(element.text)
    for child in element:
        if child.tag == "br":
            yield "\n"
        elif child.get("ruby") in ("text", "textContainer", "delimiter"):
            yield f"<rt>{''.join(_text(child))}</rt>"
        elif child.tag == "span":
            yield from _text(child)
            yield " " * (child.get("unit") == "word")  # Apple Podcasts writes no spaces
        yield _escaped(child.tail)


def _escaped(text: str | None) -> str:
    return html.escape(re.sub(r"\s+", " ", text or ""), quote=False)
