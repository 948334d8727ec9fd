"""Stretches of the library, and where their segments start at each scale."""

from dataclasses import dataclass, replace
from random import Random

import numpy as np

from pretraining.library import Library, Text


@dataclass(frozen=True)
class Excerpt:
    lang: str
    units: np.ndarray  # of the library
    opens: dict[str, np.ndarray]  # for each scale that is known, which units open a segment
    merged: np.ndarray | None = None  # which units open one of the example's, if not all do

    def parts(self, scale: str) -> list[np.ndarray]:
        return np.split(self.units, np.flatnonzero(self.opens[scale][1:]) + 1)

    def without(self, scale: str) -> "Excerpt":
        return replace(self, opens={s: opens for s, opens in self.opens.items() if s != scale})

    def by_paragraph(self) -> "Excerpt":
        """Make each paragraph one unit, as a turn of a meeting may be."""
        merged = np.append(True, self.opens["paragraph"][1:])
        sections = self.opens["section"]
        return replace(self, merged=merged, opens={"section": sections, "auto": sections})

    def cropped(self, scale: str, size: int, rng: Random) -> "Excerpt":
        """Keep about that many units, from one break to another."""
        if len(self.units) <= size:
            return self
        opens = self.opens.get(scale, self.opens.get("paragraph"))
        start = rng.choice([0, *np.flatnonzero(opens[: len(opens) - size // 2])])
        later = np.flatnonzero(self.opens.get("paragraph", opens)[start + size :][:30])
        kept = slice(start, start + size + (later[0] if len(later) else 30))
        return Excerpt(self.lang, self.units[kept], {s: o[kept] for s, o in self.opens.items()})

    def with_auto(self, rng: Random) -> "Excerpt":
        """A short text's subjects are its paragraphs, and a long one's its sections."""
        opens, size = dict(self.opens), len(self.units)
        usual = size / (opens["paragraph"][1:].sum() + 1)
        if not 1.9 < usual < 14:  # paragraphs of one sentence, or of a page, are a house style
            del opens["paragraph"]
        if size > rng.randint(35, 60):
            if "section" in opens:
                opens["auto"] = opens["section"]
        elif "paragraph" in opens and usual > 2.4:
            opens["auto"] = opens["paragraph"]
        return replace(self, opens=opens)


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
        sections = np.isin(np.arange(kept.sum()), (kept.cumsum() - kept)[starts])
        if count := sections[1:].sum():
            opens["section"] = sections
            if count > 1 and kept.sum() / (count + 1) < 50:
                break
    if "section" in opens and not 4 < kept.sum() / (opens["section"][1:].sum() + 1) < 150:
        del opens["section"]
    return Excerpt(text.lang, units[kept], opens)


def as_given(library: Library, text: Text, scale: str) -> Excerpt:
    """Return a text of a corpus whose boundaries are all of one scale."""
    units = np.arange(text.start, text.end)
    return Excerpt(text.lang, units, dict.fromkeys((scale, "auto"), library.opens[units]))


def joined(library: Library, lang: str, parts: list[np.ndarray], is_dialogue=False) -> Excerpt:
    units = np.concatenate(parts)
    joins = np.isin(np.arange(len(units)), np.cumsum([0, *map(len, parts)]))
    paragraphs = joins if is_dialogue else joins | library.opens[units]
    return Excerpt(lang, units, {"paragraph": paragraphs, "section": joins, "auto": joins})
