"""Sections of the open prose, each with the heading that its author gave it, and then lost it."""

import random
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pretraining.library import records
from subtopic.document import Document
from subtopic.text import analyze, chinese
from subtopic.text.prose import find_prose
from subtopic.titles.network import Network, Rows
from subtopic.titles.tagged import Tagged, tag

# Megabytes from each source. Titles are wanted most for speech, so it has the most.
USUAL_SHARE = 0.7
SHARES = {"bitcointranscripts": 9, "ethereum": 2, "wikipedia2015": 7, "science": 4, "openstax": 3}
SHARES |= {"digitalgov": 1.5, "18f": 1.5, "lctt": 3, "taiwanmd": 3, "voa": 2, "workreports": 1.5}
SHORTEST, LONGEST = 200, 20_000  # bytes of a section
SHIFTED = 0.25  # of the sections start a sentence or two off, as ours do

_HEADING = re.compile(r"(?m)^#{1,6} +(.+)$")
_NUMBERING = re.compile(
    r"^(?:[\d.]+\s+|[(（]?[\d一二三四五六七八九十]+[)）、.]\s*|第.{1,5}[章节]\s*)"
)


class Example(NamedTuple):
    tagged: Tagged
    edges: np.ndarray
    headings: list[str]  # lower case and Simplified; empty where a section has none to learn from


def split_prose(data: Path) -> tuple[list[dict], dict[str, list[str]]]:
    """Return the texts to fit on, and by language the headings of all the others."""
    rng, chosen, headings = random.Random(0), [], {"en": [], "zh": []}
    for path in sorted(data.glob("prose/[ez][nh]-*.xz")):
        left = 1e6 * next((mb for name, mb in SHARES.items() if name in path.name), USUAL_SHARE)
        texts = list(records(path))
        rng.shuffle(texts)
        for record in texts:
            found = _HEADING.findall(record["text"])
            if left > 0 and len(found) > 3 and not re.search("fiction|law|minguo|luxun", path.name):
                left -= len(record["text"].encode())
                chosen.append(record)
            else:
                headings[record["lang"]] += dict.fromkeys(map(_bare, found))
    rng.shuffle(chosen)
    return chosen, headings


def examples(texts: list[dict], tagger: Network, rows: Rows) -> Iterator[Example]:
    rng = random.Random(0)
    for record in texts:
        _, *parts = _HEADING.split(record["text"])
        sections = [pair for pair in zip(parts[::2], parts[1::2], strict=True) if pair[1].strip()]
        if len(sections) < 2:
            continue
        document = Document("".join(body for _, body in sections), lang=record["lang"])
        analysis = analyze(document)
        starts = list(accumulate((len(body) for _, body in sections), initial=0))
        units = analysis.offsets.searchsorted(starts)
        for place in range(1, len(units) - 1):
            moved = units[place] + rng.choice((-2, -1, 1, 2))
            if rng.random() < SHIFTED and units[place - 1] + 5 < moved < units[place + 1] - 5:
                units[place] = moved
        if not np.diff(units).all():
            continue
        tagged = tag(analysis, find_prose(document, analysis), tagger, rows)
        headings = [
            _bare(heading) if SHORTEST < len(body.encode()) < LONGEST else ""
            for heading, body in sections
        ]
        if record["text"].startswith("# ") and parts[1].strip():  # the whole text's title
            headings[0] = ""
        yield Example(tagged, tagged.starts[units], headings)


def _bare(heading: str) -> str:
    return _NUMBERING.sub("", chinese.simplify(heading).lower()).strip()
