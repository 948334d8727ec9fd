"""Put a person's cuts and titles into saved results, as an editor of the file would."""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import partial
from typing import Any

from rapidfuzz.distance import Levenshtein

from subtopic.errors import warn
from subtopic.readers.records import to_document
from subtopic.results import Segmentation
from subtopic.segmenter import Segmenter
from subtopic.server.jobs import Models
from subtopic.server.page.notices import Notices, page_job
from subtopic.server.page.request import Correction, CorrectRequest
from subtopic.server.page.segments import keeper
from subtopic.server.page.written import written
from subtopic.text.characters import UNSPACED

SHORTEST_MATCH = 3  # words: fewer are alike by chance
LEAST_MATCHED = 1 / 3  # of the shorter text's words: with less, it is another text

_WORD = re.compile(rf"[^\W{UNSPACED}]+|\w")


def _correct_texts(request: CorrectRequest, models: Models, _: Notices) -> dict[str, Any]:
    keeping = keeper(request.depth, models)
    results, corrected = {}, []
    for key, line in request.results.items():
        record = json.loads(line)
        correction = request.corrections.get(key)
        if correction and (titles := _titles_by_unit(correction, record)):
            # The cuts move first, so that each segment is there to take its title.
            record = _segmented(record | {"boundaries": sorted(titles)[1:]}, keeping).to_dict()
            for segment, unit in zip(record["segments"], sorted(titles), strict=True):
                segment["title"] = titles[unit]
            corrected.append(key)
        elif correction:
            warn(
                "other_text",
                "Your corrections were made on another text, so they are not applied. "
                "They come back if that text does.",
                source=record["id"],
            )
        results[key] = _segmented(record, keeping)
    return written(results) | {"corrected": corrected}


correct_texts = partial(page_job, CorrectRequest, _correct_texts)


def _segmented(record: dict[str, Any], keeping: Segmenter) -> Segmentation:
    return keeping.segment(to_document(record, default_id=""))


def _titles_by_unit(correction: Correction, record: dict[str, Any]) -> dict[int, str]:
    """Return each title under the unit that opens its chapter; none if the text is another."""
    text = "".join(segment["text"] for segment in record["segments"])
    offsets: Sequence[int] | None = [chapter.start for chapter in correction.chapters]
    if offsets and correction.text is not None:
        offsets = followed(offsets, correction.text, text)
    if not (offsets and record["units"]):
        return {}
    edges = [*(start for start, _ in record["units"]), len(text)]
    titles = {0: correction.chapters[0].title}
    for offset, chapter in zip(offsets[1:], correction.chapters[1:], strict=True):
        after = bisect_left(edges, offset, 1, len(edges) - 1)
        unit = after - (offset - edges[after - 1] <= edges[after] - offset)
        # Where two chapters meet, the text of the first was deleted.
        titles[unit] = chapter.title
    titles.pop(len(edges) - 1, None)
    return titles


def followed(offsets: Sequence[int], old: str, new: str) -> list[int] | None:
    """Return where offsets of a text lie in an edited copy, or None if it is another text.

    Only the words are compared, so spacing, punctuation and case can all change.
    """
    (old_words, old_starts), (new_words, new_starts) = _words(old), _words(new)
    blocks = Levenshtein.editops(old_words, new_words).as_matching_blocks()
    matches = [(block.a, block.b, block.size) for block in blocks if block.size >= SHORTEST_MATCH]
    if sum(size for *_, size in matches) <= LEAST_MATCHED * min(len(old_words), len(new_words)):
        return None
    matches = [(0, 0, 0), *matches, (len(old_words), len(new_words), 0)]

    def follow(offset: int) -> int:
        word = bisect_left(old_starts, offset)
        place = bisect_right(matches, word, hi=len(matches) - 1, key=lambda match: match[0])
        (a, b, size), (next_a, next_b, _) = matches[place - 1 : place + 1]
        # Between two matches, the word keeps its distance from the nearer.
        if word - (a + size) <= next_a - word:
            moved = min(b + word - a, next_b)
        else:
            moved = max(next_b - (next_a - word), b + size)
        return new_starts[moved] if moved < len(new_starts) else len(new)

    return list(map(follow, offsets))


def _words(text: str) -> tuple[list[str], list[int]]:
    found = list(_WORD.finditer(text))
    return [word[0].casefold() for word in found], [word.start() for word in found]
