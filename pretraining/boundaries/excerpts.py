"""Stretches of the library, and where their segments start at each scale."""

from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

import numpy as np

from pretraining.library import Library, Text

SHORT = 60  # units: a longer text with no headings may well have had sections
_NOTE = 10  # units


@dataclass(frozen=True)
class Excerpt:
    lang: str
    units: np.ndarray  # of the library
    opens: dict[str, np.ndarray]  # for each scale that is known, which units open a segment
    auto: str | None = None  # the scale that `auto` should choose, if that is known
    speakers: np.ndarray | None = None
    merged: np.ndarray | None = None  # which units open one of the example's, if not all do

    def parts(self, scale: str) -> list[np.ndarray]:
        starts = (np.flatnonzero(self.opens[scale][1:]) + 1).tolist()
        return [self.units[start:end] for start, end in pairwise([0, *starts, None])]

    def without(self, scale: str) -> "Excerpt":
        return replace(self, opens={s: opens for s, opens in self.opens.items() if s != scale})

    def by_paragraph(self) -> "Excerpt":
        """Make each paragraph one unit, as a turn of a meeting may be."""
        merged = np.append(True, self.opens["paragraph"][1:])
        return replace(self.without("paragraph"), merged=merged, auto="section")

    def by_turn(self) -> "Excerpt":
        merged = np.append(True, np.diff(self.speakers) != 0) | self.opens["section"]
        return replace(self, merged=merged)

    def cropped(self, scale: str, size: int, rng: Random) -> "Excerpt":
        """Keep about that many units, from one break to another."""
        if len(self.units) <= size:
            return self
        opens = self.opens.get(scale, self.opens.get("paragraph"))
        start = rng.choice([0, *np.flatnonzero(opens[: len(opens) - size // 2])])
        later = np.flatnonzero(self.opens.get("paragraph", opens)[start + size :][:30])
        kept = slice(start, start + size + (later[0] if len(later) else 30))
        return self.take(kept)

    def take(self, kept: slice | np.ndarray) -> "Excerpt":
        opens = {scale: opens[kept] for scale, opens in self.opens.items()}
        speakers = None if self.speakers is None else self.speakers[kept]
        return replace(self, units=self.units[kept], opens=opens, speakers=speakers)

    def with_auto(self) -> "Excerpt":
        """A text's subjects are its sections. In a short one that has none, its paragraphs."""
        opens, size = dict(self.opens), len(self.units)
        usual = size / (opens["paragraph"][1:].sum() + 1)
        if not 1.9 < usual < 14:  # paragraphs of one sentence, or of a page, are a house style
            del opens["paragraph"]
        if "section" in opens and opens["section"][1:].any():
            return replace(self, opens=opens, auto="section")
        if size > SHORT:
            return replace(self, opens=opens)
        if _NOTE < size < SHORT / 2:  # whoever asks for such a text's sections expects some
            opens.pop("section", None)
        return replace(self, opens=opens, auto="paragraph")


def whole(library: Library, text: Text, with_headings: bool = False) -> Excerpt:
    units = np.arange(text.start, text.end)
    levels = library.heading_levels[units]
    is_heading = levels > 0
    under_heading = np.append(False, is_heading[:-1]) & with_headings
    kept = ~is_heading | with_headings
    opens = {"paragraph": (library.opens[units] & ~under_heading)[kept]}
    # Sections are the highest level of heading that leaves them a length to read at once.
    for level in np.unique(levels[is_heading]):
        starts = np.flatnonzero(is_heading & (levels <= level) & ~under_heading)
        sections = _flags(kept.sum(), (kept.cumsum() - kept)[starts])
        if count := sections[1:].sum():
            opens["section"] = sections
            if count > 1 and kept.sum() / (count + 1) < 50:
                break
    if "section" in opens and not 3 < kept.sum() / (opens["section"][1:].sum() + 1) < 150:
        del opens["section"]
    return Excerpt(text.lang, units[kept], opens)


def as_given(library: Library, text: Text, scale: str) -> Excerpt:
    """Return a text of a corpus whose boundaries are all of one scale."""
    units = np.arange(text.start, text.end)
    speakers = library.speakers[units] if library.speakers[text.start] >= 0 else None
    return Excerpt(text.lang, units, {scale: library.opens[units]}, scale, speakers)


def joined(library: Library, lang: str, parts: list[np.ndarray], is_dialogue=False) -> Excerpt:
    units = np.concatenate(parts)
    joins = _flags(len(units), np.cumsum([0, *map(len, parts)]))
    paragraphs = joins if is_dialogue else joins | library.opens[units]
    speakers = np.arange(len(units)) % 2 if is_dialogue else None
    return Excerpt(lang, units, {"paragraph": paragraphs, "section": joins}, "section", speakers)


def as_paragraphs(library: Library, lang: str, parts: list[np.ndarray]) -> Excerpt:
    return replace(joined(library, lang, parts).without("section"), auto="paragraph")


def _flags(size: int, starts: np.ndarray) -> np.ndarray:
    return np.bincount(starts, minlength=size)[:size] > 0
