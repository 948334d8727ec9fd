"""Results in every format, with the chapters that the editor lists."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from subtopic.errors import InputError, log
from subtopic.results import Segment, Segmentation
from subtopic.writers.chapters import chapters_of
from subtopic.writers.formats import FORMATS
from subtopic.writers.labels import clock, title

# The options that one format or another needs.
IMPLIED: dict[str, Any] = {"titles": True, "embed_text": True}
_FOR_ONE_RECORDING = ("vtt", "podcast", "ffmetadata")


def written(results: Mapping[str, Segmentation]) -> dict[str, Any]:
    """Return what `subtopic segment --titles` writes. The results were made with `IMPLIED`."""
    plain = [replace(each, segments=_unindexed(each.segments)) for each in results.values()]
    timed = [result for result in plain if _is_timed(result)]
    formats = {
        **{
            name: FORMATS[name].write(plain)
            for name in ("html", "markdown", "text", "json", "jsonl")
        },
        **{name: FORMATS[name].write(timed) for name in _FOR_ONE_RECORDING if len(timed) == 1},
        "chunks": FORMATS["chunks"].write(results.values()),
        "chapters": _youtube(timed),
    }
    return {"formats": formats, "chapters": {key: _listed(each) for key, each in results.items()}}


def _is_timed(result: Segmentation) -> bool:
    return bool(result.segments) and result.segments[0].start_time is not None


def _unindexed(segments: Sequence[Segment]) -> tuple[Segment, ...]:
    """Leave out `embed_text`, which only the chunks are to hold."""
    return tuple(replace(s, embed_text=None, children=_unindexed(s.children)) for s in segments)


def _youtube(timed: Sequence[Segmentation]) -> str:
    lists = []
    for result in timed:
        try:
            lists.append(FORMATS["chapters"].render(result))
        except InputError as error:  # The other formats can still be had.
            log.warning(error)
    return "".join(FORMATS["chapters"].join(lists))


def _listed(result: Segmentation) -> list[dict[str, Any]]:
    times = [clock(chapter.start) for chapter in chapters_of(result)] if _is_timed(result) else []
    return [
        {
            "start": segment.start,
            "title": title(segment, result.lang, place + 1),
            "time": times[place] if times else None,
        }
        for place, segment in enumerate(result.segments)
    ]
